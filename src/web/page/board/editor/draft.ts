import type { Peg, Rules } from '../../api/game-operations.ts';
import { hasTwoAttributes } from '../rules.ts';

/** The row being built. It is immutable: each edit returns a new draft. */
export interface Draft {
  readonly pegs: readonly Partial<Peg>[];
  readonly cursor: number;
  /**
   * Whether the colour or the letter was just chosen at the cursor. The cursor moves on once both
   * are.
   */
  readonly chosen?: keyof Peg;
  /**
   * How many rows back the last `recall` copied from, so that repeating it copies from an earlier
   * row.
   */
  readonly recalled?: number;
}

export function emptyDraft({ codeLength }: Rules): Draft {
  return draftOf(Array.from({ length: codeLength }, () => ({})));
}

/** A code that the rules allow, drawn at random. */
export function randomDraft({ colors, letters, codeLength, allowRepeats }: Rules): Draft {
  const pool = colors.flatMap((color) =>
    (letters.length > 0 ? letters : [null]).map((letter): Peg => ({ color, letter })),
  );
  const pegs = [...crypto.getRandomValues(new Uint32Array(codeLength))].map((random) => {
    const at = random % pool.length;
    return allowRepeats ? pool[at]! : pool.splice(at, 1)[0]!;
  });
  return draftOf(pegs);
}

export function draftOf(pegs: Draft['pegs']): Draft {
  return { pegs, cursor: 0 };
}

function isComplete(peg: Partial<Peg>): peg is Peg {
  return peg.color !== undefined && peg.letter !== undefined;
}

function isBlank(peg: Partial<Peg>): boolean {
  return !peg.color && !peg.letter;
}

export function isEmpty({ pegs }: Draft): boolean {
  return pegs.every(isBlank);
}

export function sameCode(one: Draft['pegs'], other: Draft['pegs']): boolean {
  return one.every((peg, at) => samePeg(peg, other[at]));
}

function samePeg(one: Partial<Peg>, other: Partial<Peg> | undefined): boolean {
  return one.color === other?.color && one.letter === other?.letter;
}

export function moveTo({ pegs }: Draft, place: number): Draft {
  return { pegs, cursor: Math.max(0, Math.min(pegs.length - 1, place)) };
}

/**
 * Sets a peg, and moves the cursor to the next unfinished place. In a full row it moves one to the
 * right.
 */
export function place(draft: Draft, at: number, peg: Peg): Draft {
  const pegs = draft.pegs.with(at, peg);
  const open = pegs.flatMap((each, index) => (isComplete(each) ? [] : [index]));
  return moveTo(draftOf(pegs), open.find((index) => index > at) ?? open[0] ?? at + 1);
}

/** Gives the peg at the cursor a colour or a letter, in either order. */
export function choose(rules: Rules, draft: Draft, choice: Partial<Peg>): Draft {
  const { pegs, cursor } = draft;
  const before = pegs[cursor]!;
  if (!hasTwoAttributes(rules)) {
    return place(draft, cursor, { color: rules.colors[0]!, letter: null, ...choice });
  }
  const peg = { ...before, ...choice };
  const chosen = choice.color ? 'color' : 'letter';
  const choseBoth = draft.chosen !== undefined && draft.chosen !== chosen;
  if (isComplete(peg) && (choseBoth || !isComplete(before))) return place(draft, cursor, peg);
  return { pegs: pegs.with(cursor, peg), cursor, chosen };
}

/**
 * Clears the peg at the cursor. If that place is empty, it clears the one before, as Backspace
 * does.
 */
export function clear({ pegs, cursor }: Draft): Draft {
  const at = isBlank(pegs[cursor]!) ? Math.max(0, cursor - 1) : cursor;
  return { pegs: pegs.with(at, {}), cursor: at };
}

/** Copies from the last row played, and from one further back each time, like a shell's history. */
export function recall(
  draft: Draft,
  rows: readonly (readonly Peg[])[],
  what: 'peg' | 'row',
): Draft {
  if (rows.length === 0) return draft;
  const recalled = ((draft.recalled ?? 0) % rows.length) + 1;
  const row = rows.at(-recalled)!;
  const { cursor } = draft;
  return { pegs: what === 'row' ? row : draft.pegs.with(cursor, row[cursor]!), cursor, recalled };
}

/** The finished code, or why it cannot be played yet. */
export function finish(rules: Rules, { pegs }: Draft): Peg[] | 'incomplete' | 'repeated' {
  if (!pegs.every(isComplete)) return 'incomplete';
  const repeats = pegs.some((peg, at) => pegs.findIndex((other) => samePeg(peg, other)) < at);
  return repeats && !rules.allowRepeats ? 'repeated' : [...pegs];
}
