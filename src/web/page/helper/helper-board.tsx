import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { type Peg, type Rules, Solve } from '../api/game-operations.ts';
import { useQuery } from '../api/hooks.ts';
import { Board, Rows } from '../board/board.tsx';
import { AdviceView } from '../board/editor/advice.tsx';
import { draftOf, emptyDraft, moveTo } from '../board/editor/draft.ts';
import { useShortcut } from '../board/editor/keys.ts';
import { Palette } from '../board/editor/palette.tsx';
import { useEditor } from '../board/editor/use-editor.ts';
import type { Row, RowEditing } from '../board/rows.tsx';
import { settingsOf } from '../board/rules.ts';
import { Loading } from '../ui/notice.tsx';
import { words as commonWords } from '../ui/words.ts';
import { Contradiction, suspectsOf } from './contradiction.tsx';
import { type Original, type RowsChange, replaceRow } from './helper-state.ts';
import { MarksDialog } from './marks-dialog.tsx';
import type { Entry } from './use-entry.ts';
import { words } from './words.ts';

const NO_MARKS = { black: 0, white: 0, purple: 0 };

interface Props {
  readonly rules: Rules;
  readonly rows: readonly Row[];
  readonly entry: Entry;
  onEntry(change: Entry): void;
  onChange(change: RowsChange): void;
}

export function HelperBoard({ rules, rows, entry, onEntry, onChange }: Props): VNode {
  const { draft = emptyDraft(rules), opened: reopened } = entry;
  const [scoring, setScoring] = useState<Original & { isNew: boolean }>();
  const turns = rows.map(({ pegs, feedback }) => ({ code: { pegs: [...pegs] }, feedback }));
  const { data, failure, loading, retry } = useQuery(Solve, { rules: settingsOf(rules), turns });
  const isSolved = rows.some(({ feedback }) => feedback.black === rules.codeLength);
  const hasRoom = !isSolved && rows.length < rules.maxGuesses;
  const isEditing = hasRoom || reopened !== undefined;

  const editor = useEditor({
    rules,
    draft: reopened?.draft ?? draft,
    earlier: rows.slice(0, reopened?.index).map(({ pegs }) => pegs),
    locked: !isEditing,
    onChange: (next) =>
      onEntry(reopened ? { opened: { ...reopened, draft: next } } : { draft: next }),
    onConfirm: confirmPegs,
  });

  function confirmPegs(pegs: Peg[]): void {
    if (reopened) {
      onChange(replaceRow(reopened, { ...reopened.row, pegs }));
      closeRow();
    } else setScoring({ index: rows.length, row: { pegs, feedback: NO_MARKS }, isNew: true });
  }

  function closeRow(): void {
    if (!reopened) return;
    onEntry({ opened: undefined });
    editor.focus();
  }
  useShortcut('Escape', closeRow);

  function addRow(row: Row): void {
    editor.editAndFocus(() => emptyDraft(rules));
    onChange((current) => [...current, row]);
  }

  const editing: RowEditing = {
    openRow: reopened?.index,
    suspectTurns: suspectsOf(failure, rows),
    editPeg(index, place): void {
      const row = rows[index]!;
      onEntry({ opened: { index, row, draft: moveTo(draftOf(row.pegs), place) } });
      editor.focus();
    },
    editMarks(index): void {
      onEntry({ opened: undefined });
      setScoring({ index, row: rows[index]!, isNew: false });
    },
  };

  const contradiction = (
    <Contradiction
      rules={rules}
      rows={rows}
      failure={failure}
      retry={retry}
      onChange={onChange}
      onEditPegs={(index) => editing.editPeg(index, 0)}
    />
  );
  const advice = loading ? (
    <Loading />
  ) : (
    data?.solve && <AdviceView advice={data.solve} editor={editor} />
  );
  const cancelButton = (
    <button type="button" class="button" aria-keyshortcuts="Escape" onClick={closeRow}>
      {commonWords.cancel}
    </button>
  );

  return (
    <Board rules={rules}>
      <Rows
        rules={rules}
        rows={rows}
        free={hasRoom ? 1 : 0}
        editor={isEditing ? editor : undefined}
        editing={editing}
      />
      {isEditing ? (
        <Palette
          editor={editor}
          confirmLabel={reopened ? words.save : words.enterMarks}
          extraButton={reopened && cancelButton}
        >
          {!reopened && contradiction}
          {!reopened && advice}
        </Palette>
      ) : (
        <div class="control-panel outcome" role="status">
          {contradiction}
          {!loading && !failure && <h2>{isSolved ? words.solved : words.full}</h2>}
        </div>
      )}
      {scoring && (
        <MarksDialog
          rules={rules}
          number={scoring.index + 1}
          row={scoring.row}
          onSave={(row) => (scoring.isNew ? addRow(row) : onChange(replaceRow(scoring, row)))}
          onClose={() => setScoring(undefined)}
          otherChanges={
            scoring.isNew
              ? []
              : [
                  { label: words.changePegs, run: () => editing.editPeg(scoring.index, 0) },
                  { label: words.removeRow, run: () => onChange(replaceRow(scoring)) },
                ]
          }
        />
      )}
    </Board>
  );
}
