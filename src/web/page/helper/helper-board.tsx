import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Failure } from '../api/failure.ts';
import { type Rules, Solve } from '../api/game-operations.ts';
import { useQuery } from '../api/hooks.ts';
import { AdviceView } from '../board/advice.tsx';
import { Rows, Tray } from '../board/board.tsx';
import { emptyDraft } from '../board/draft.ts';
import { Palette } from '../board/palette.tsx';
import type { Row } from '../board/rows.tsx';
import { settingsOf } from '../board/rules.ts';
import { useEditor } from '../board/use-editor.ts';
import { FailureNotice, Loading, Notice } from '../ui/notice.tsx';
import { MarksDialog } from './marks-dialog.tsx';
import { words } from './words.ts';

interface Props {
  readonly rules: Rules;
  readonly rows: Row[];
  onChange(rows: Row[]): void;
}

export function HelperBoard({ rules, rows, onChange }: Props): VNode {
  const [draft, setDraft] = useState(emptyDraft(rules));
  const [scoring, setScoring] = useState<{ index: number; row: Row }>();
  const turns = rows.map(({ pegs, feedback }) => ({ code: { pegs: [...pegs] }, feedback }));
  const { data, failure, loading } = useQuery(Solve, { rules: settingsOf(rules), turns });
  const isSolved = rows.some(({ feedback }) => feedback.black === rules.codeLength);
  const free = isSolved ? 0 : Math.max(0, rules.maxGuesses - rows.length);

  const editor = useEditor({
    rules,
    draft,
    earlier: rows.map(({ pegs }) => pegs),
    locked: free === 0,
    onChange: setDraft,
    onConfirm: (pegs) =>
      setScoring({
        index: rows.length,
        row: { pegs, feedback: { black: 0, white: 0, purple: 0 } },
      }),
  });

  function saveRow(index: number, row: Row): void {
    if (index === rows.length) editor.editAndFocus(() => emptyDraft(rules));
    onChange(rows.toSpliced(index, 1, row));
  }

  return (
    <Tray rules={rules}>
      <Rows
        rules={rules}
        rows={rows}
        free={Math.min(free, 1)}
        editor={free > 0 ? editor : undefined}
        suspects={failure?.details.suspectTurns}
        onEditMarks={(number) => setScoring({ index: number - 1, row: rows[number - 1]! })}
      />
      {free > 0 ? (
        <Palette editor={editor} confirmLabel={words.enterMarks}>
          <Contradiction failure={failure} />
          {loading ? (
            <Loading />
          ) : (
            data?.solve && <AdviceView advice={data.solve} editor={editor} />
          )}
        </Palette>
      ) : (
        <div class="dock outcome" role="status">
          <Contradiction failure={failure} />
          {!loading && !failure && <h2>{isSolved ? words.solved : words.full}</h2>}
        </div>
      )}
      {scoring && (
        <MarksDialog
          rules={rules}
          number={scoring.index + 1}
          row={scoring.row}
          onSave={(row) => saveRow(scoring.index, row)}
          onRemove={
            scoring.index < rows.length ? () => onChange(rows.toSpliced(scoring.index, 1)) : null
          }
          onClose={() => setScoring(undefined)}
        />
      )}
    </Tray>
  );
}

function Contradiction({ failure }: { failure?: Failure }): VNode {
  if (failure?.details.code !== 'INCONSISTENT_FEEDBACK') return <FailureNotice failure={failure} />;
  return <Notice>{words.misScored(failure.details.suspectTurns ?? [])}</Notice>;
}
