import type { VNode } from 'preact';
import type { Feedback, Peg, Rules } from '../api/game-operations.ts';
import { draftOf, emptyDraft, moveTo, place } from './draft.ts';
import { Marks } from './marks.tsx';
import { CodeView, PegView } from './peg.tsx';
import type { Editor } from './use-editor.ts';
import { describeCode, describeFeedback, describePeg, words } from './words.ts';

export interface Row {
  readonly pegs: readonly Peg[];
  readonly feedback: Feedback;
}

export function describeRow(rules: Rules, number: number, { pegs, feedback }: Row): string {
  return `${words.row(number)}: ${describeCode(pegs)}. ${describeFeedback(rules, feedback)}.`;
}

/** For onMouseDown: a click leaves the focus where it is, so that Enter still confirms the row. */
export function keepFocus(event: MouseEvent): void {
  event.preventDefault();
}

interface PlayedProps {
  readonly rules: Rules;
  readonly number: number;
  readonly row: Row;
  readonly editor?: Editor;
  readonly suspect?: boolean;
  onEditMarks?(number: number): void;
}

export function PlayedRow({
  rules,
  number,
  row,
  editor,
  suspect,
  onEditMarks,
}: PlayedProps): VNode {
  const marks = <Marks rules={rules} feedback={row.feedback} />;
  const name = describeRow(rules, number, row) + (suspect ? ` (${words.suspect})` : '');
  return (
    <li class={suspect ? 'row played suspect' : 'row played'} aria-label={name}>
      {editor ? (
        <Copyable number={number} pegs={row.pegs} editor={editor} />
      ) : (
        <>
          <span class="row-number">{number}</span>
          <CodeView pegs={row.pegs} />
        </>
      )}
      {onEditMarks ? (
        <button
          type="button"
          class="edit-marks"
          aria-label={words.editMarks(number)}
          onClick={() => onEditMarks(number)}
        >
          {marks}
        </button>
      ) : (
        marks
      )}
    </li>
  );
}

interface CopyableProps {
  readonly number: number;
  readonly pegs: readonly Peg[];
  readonly editor: Editor;
}

/** These would be hundreds of tab stops, so a keyboard copies with the up arrow instead. */
function Copyable({ number, pegs, editor }: CopyableProps): VNode {
  return (
    <>
      <button
        type="button"
        class="row-number"
        tabIndex={-1}
        title={words.copyRow(number)}
        aria-label={words.copyRow(number)}
        onMouseDown={keepFocus}
        onClick={() => editor.edit(() => draftOf(pegs))}
      >
        {number}
      </button>
      <span class="pegs">
        {pegs.map((peg, at) => (
          <button
            key={at}
            type="button"
            tabIndex={-1}
            aria-label={words.copyPeg(describePeg(peg))}
            onMouseDown={keepFocus}
            onClick={() => editor.edit((draft) => place(draft, at, peg))}
          >
            <PegView peg={peg} />
          </button>
        ))}
      </span>
    </>
  );
}

/** The row being built. Without a number it is a secret. */
export function DraftRow({ number, editor }: { number?: number; editor: Editor }): VNode {
  const { rules, draft, locked, cursorButton } = editor;
  return (
    <li class="row draft" aria-label={number ? words.row(number) : words.secret} aria-busy={locked}>
      <span class="row-number">{number}</span>
      <span class="pegs">
        {draft.pegs.map((peg, at) => (
          <button
            key={at}
            ref={at === draft.cursor ? cursorButton : undefined}
            type="button"
            class="slot"
            tabIndex={at === draft.cursor ? 0 : -1}
            aria-current={at === draft.cursor}
            aria-label={`${words.peg(at + 1)}: ${describePeg(peg)}`}
            onClick={() => editor.edit((current) => moveTo(current, at))}
          >
            <PegView peg={peg} tile={rules.letterCount > 1} />
          </button>
        ))}
      </span>
    </li>
  );
}

export function EmptyRow({ rules, number }: { rules: Rules; number: number }): VNode {
  return (
    <li class="row empty" aria-hidden="true">
      <span class="row-number">{number}</span>
      <span class="pegs">
        {emptyDraft(rules).pegs.map((_, at) => (
          <span key={at} class="hole" />
        ))}
      </span>
    </li>
  );
}
