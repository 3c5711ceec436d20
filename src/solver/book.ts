import { type Code, sameCode } from '../mastermind/code.ts';
import type { Feedback } from '../mastermind/score.ts';
import { CLASSIC_BOOK } from './books/classic.ts';
import { SUPER_BOOK } from './books/super.ts';
import { boardOf } from './lazy.ts';
import type { Position } from './position.ts';

/** The guesses that a deep search chose, where the quick one would choose worse. */
export interface Book {
  readonly board: string;
  /** The most rows that a game by this book takes. */
  readonly longestGame: number;
  /**
   * The opening, and then a line for each reply: indented by the rows played, the last row's
   * blacks and whites, a space, and the guess as colour numbers.
   */
  readonly outline: string;
}

const BOOKS = [CLASSIC_BOOK, SUPER_BOOK];

/** How the line begins that answers `feedback` on row `turn`. */
export function lineStart(turn: number, { black, white }: Feedback): string {
  return `\n${' '.repeat(turn)}${black}${white} `;
}

/** The book's guess, as long as every row so far was the book's. */
export function bookGuess({ rules, rows }: Position): Code | null {
  const book = BOOKS.find(({ board }) => board === boardOf(rules));
  if (book === undefined || rules.maxGuesses < book.longestGame) return null;
  let branch = book.outline;
  const firstGuess = (): Code => [...branch.slice(0, rules.codeLength)].map((digit) => +digit - 1);
  for (const [index, row] of rows.entries()) {
    const start = lineStart(index + 1, row.feedback);
    const found = branch.indexOf(start);
    if (found < 0 || !sameCode(row.code, firstGuess())) return null;
    const nextSibling = new RegExp(`\\n {${index + 1}}\\d`);
    branch = branch.slice(found + start.length).split(nextSibling, 1)[0]!;
  }
  return firstGuess();
}
