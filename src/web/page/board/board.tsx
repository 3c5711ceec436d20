import type { ComponentChildren, VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import type { Peg, Rules } from '../api/game-operations.ts';
import { Icon } from '../ui/icon.tsx';
import { emptyDraft } from './editor/draft.ts';
import type { Editor } from './editor/use-editor.ts';
import { CodeView } from './peg.tsx';
import { DraftRow, EmptyRow, PendingRow, PlayedRow, type Row, type RowEditing } from './rows.tsx';
import { words } from './words.ts';

/**
 * The board draws up to this many rows. A longer game shows `ROWS_AHEAD` empty rows after the
 * current one.
 */
const USUAL_ROWS = 12;
const ROWS_AHEAD = 2;

const ROW_CLEARANCE_PX = 12;

/**
 * Scrolls until both the newest row and the control panel are visible. The panel floats over the
 * rows, or is beside them on a phone in landscape.
 */
function scrollToNewestRow(board: Element): void {
  const row = [...board.querySelectorAll('.played, .pending')].at(-1);
  const newest = (board.querySelector('.draft') ?? row)?.getBoundingClientRect();
  const panel = board.querySelector('.control-panel')?.getBoundingClientRect();
  if (!newest || !panel) return;
  const isBeside = panel.left >= newest.right;
  const floor = isBeside ? innerHeight : Math.min(panel.top, innerHeight);
  const covered = Math.max(newest.bottom - floor, isBeside ? panel.bottom - innerHeight : 0);
  if (covered > 0) scrollBy(0, covered + ROW_CLEARANCE_PX);
}

interface BoardProps {
  readonly rules: Rules;
  /** The accessible name, which distinguishes two boards on one screen. */
  readonly label?: string;
  readonly children: ComponentChildren;
}

/**
 * The board's container. It sets CSS variables for the number of pegs and marks that must fit in a
 * row.
 */
export function Board({ rules, label = words.board, children }: BoardProps): VNode {
  const sizes = { '--pegs': rules.codeLength, '--mark-columns': Math.ceil(rules.codeLength / 2) };
  const board = useRef<HTMLElement>(null);
  useEffect(() => {
    const growth = new ResizeObserver(([entry]) => scrollToNewestRow(entry!.target));
    growth.observe(board.current!);
    return () => growth.disconnect();
  }, []);
  return (
    <section ref={board} class="board" aria-label={label} style={sizes}>
      {children}
    </section>
  );
}

/** The board's top row, which shows the secret, or covers in its place while it is hidden. */
export function SecretRow({ rules, secret }: { rules: Rules; secret?: readonly Peg[] }): VNode {
  return (
    <div class={secret ? 'row secret-row open' : 'row secret-row'}>
      <span class="row-number">
        <Icon name={secret ? 'unlocked' : 'lock'} />
      </span>
      {secret ? (
        <CodeView pegs={secret} label={words.secret} />
      ) : (
        <span class="pegs" role="img" aria-label={words.hiddenSecret}>
          {emptyDraft(rules).pegs.map((_, at) => (
            <span key={at} class="cover" data-tile={rules.letterCount > 1 ? '' : undefined} />
          ))}
        </span>
      )}
    </div>
  );
}

interface RowsProps {
  readonly rules: Rules;
  readonly rows: readonly Row[];
  /** Confirmed rows that await their marks. */
  readonly pending?: readonly (readonly Peg[])[];
  /** How many rows have no marks yet, the pending ones and the one being built included. */
  readonly free: number;
  readonly editor?: Editor;
  readonly editing?: RowEditing;
}

export function Rows({ rules, rows, pending = [], free, editor, editing }: RowsProps): VNode {
  const buildsNewRow = editor !== undefined && editing?.openRow === undefined;
  const used = rows.length + pending.length + (buildsNewRow ? 1 : 0);
  const total = rows.length + free;
  const drawn = Math.min(total, Math.max(USUAL_ROWS, used + ROWS_AHEAD));
  return (
    <>
      <ol class="rows">
        {rows.map((row, index) =>
          editor && index === editing?.openRow ? (
            <DraftRow key={index} number={index + 1} editor={editor} />
          ) : (
            <PlayedRow
              key={index}
              rules={rules}
              number={index + 1}
              row={row}
              editor={editor}
              editing={editing}
            />
          ),
        )}
        {pending.map((pegs, index) => (
          <PendingRow key={index} number={rows.length + index + 1} pegs={pegs} />
        ))}
        {buildsNewRow && <DraftRow number={used} editor={editor} />}
        {Array.from({ length: drawn - used }, (_, index) => (
          <EmptyRow key={index} rules={rules} number={used + index + 1} />
        ))}
      </ol>
      {total > drawn && <p class="more-rows">{words.moreRows(total - drawn)}</p>}
    </>
  );
}
