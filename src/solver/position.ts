import { type Code, sameCode } from '../mastermind/code.ts';
import type { Rules } from '../mastermind/rules.ts';
import { type Row, score } from '../mastermind/score.ts';

/** All that the solver ever sees of a game. */
export interface Position {
  readonly rules: Rules;
  readonly rows: readonly Row[];
}

export function rowsLeft({ rules, rows }: Position): number {
  return rules.maxGuesses - rows.length;
}

export function wasPlayed({ rows }: Position, code: Code): boolean {
  return rows.some((row) => sameCode(row.code, code));
}

/** By how many marks the feedback would differ if `code` were the secret. At 0 it could win. */
export function misfit({ rules, rows }: Position, code: Code): number {
  let marks = 0;
  for (const { code: guess, feedback } of rows) {
    const { black, white, purple } = score(rules, code, guess);
    marks += Math.abs(black - feedback.black) + Math.abs(purple - feedback.purple);
    marks += Math.abs(black + white - feedback.black - feedback.white);
  }
  return marks;
}
