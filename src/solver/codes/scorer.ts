// A faster version of mastermind/score.ts that allocates nothing. The blacks, whites and purples
// are each a bit set with one bit for each place.
import type { Code } from '../../mastermind/code.ts';
import { COLORS, colorOf, LETTERS, letterOf, makePeg } from '../../mastermind/peg.ts';
import { hasPurple, type Rules } from '../../mastermind/rules.ts';
import type { Feedback, Row } from '../../mastermind/score.ts';
import { PLACE_COUNT } from './bits.ts';

/**
 * A feedback encoded as an array index. Its digits, in base `codeLength + 1`, are the purples,
 * whites and blacks. With 4 pegs, 2 whites and 1 black are 2 × 5 + 1.
 */
export type FeedbackKey = number;

const NO_KEY = -1;

export function keyCount(rules: Rules): number {
  return (rules.codeLength + 1) ** (hasPurple(rules) ? 3 : 2);
}

/** The key of the feedback in which every mark is black. */
export function winningKey(rules: Rules): FeedbackKey {
  return rules.codeLength;
}

/** False for marks that no guess can earn, whatever its pegs. */
export function isWellFormed(rules: Rules, { black, white, purple }: Feedback): boolean {
  if (Math.min(black, white, purple) < 0 || black + white + purple > rules.codeLength) return false;
  // If all other places are black, the last peg has nowhere else to go, so it cannot be white.
  if (black === rules.codeLength - 1 && white === 1) return false;
  return purple === 0 || hasPurple(rules);
}

export function keyOf(rules: Rules, feedback: Feedback): FeedbackKey {
  if (!isWellFormed(rules, feedback)) return NO_KEY;
  const base = rules.codeLength + 1;
  return (feedback.purple * base + feedback.white) * base + feedback.black;
}

export function feedbackOf(rules: Rules, key: FeedbackKey): Feedback {
  const base = rules.codeLength + 1;
  const black = key % base;
  const white = Math.floor(key / base) % base;
  return { black, white, purple: Math.floor(key / base ** 2) };
}

/** Scores one guess, set by `setGuess`, against many secrets. */
export class Scorer {
  readonly #rules: Rules;
  readonly #purplePlaces: number;
  /** For each colour and for each letter, the places at which the guess has it. */
  readonly #colorPlaces = new Uint8Array(COLORS.length);
  readonly #letterPlaces = new Uint8Array(LETTERS.length);
  /**
   * By peg. The low byte holds the places at which the guess has that peg, and the high byte those at
   * which it has the peg's colour or its letter.
   */
  readonly #matches: Uint16Array;
  #hasRepeats = false;

  constructor(rules: Rules) {
    this.#rules = rules;
    this.#purplePlaces = hasPurple(rules) ? 0xff : 0;
    this.#matches = new Uint16Array(makePeg(0, rules.letterCount));
  }

  setGuess(guess: Code): this {
    const { colorCount, letterCount } = this.#rules;
    const colorPlaces = this.#colorPlaces.fill(0);
    const letterPlaces = this.#letterPlaces.fill(0);
    let repeated = 0;
    for (let place = 0; place < guess.length; place++) {
      const color = colorOf(guess[place]!);
      const letter = letterOf(guess[place]!);
      repeated |= colorPlaces[color]! & letterPlaces[letter]!;
      colorPlaces[color]! |= 1 << place;
      letterPlaces[letter]! |= 1 << place;
    }
    this.#hasRepeats = repeated !== 0;
    const matches = this.#matches;
    for (let letter = 0; letter < letterCount; letter++) {
      const sameLetter = letterPlaces[letter]!;
      for (let color = 0; color < colorCount; color++) {
        const sameColor = colorPlaces[color]!;
        matches[makePeg(color, letter)] =
          (sameColor & sameLetter) | ((sameColor | sameLetter) << 8);
      }
    }
    return this;
  }

  /** The guess's feedback against the secret that begins at index `start` of `pegs`. */
  score(pegs: Uint8Array, start: number): FeedbackKey {
    const matches = this.#matches;
    const length = this.#rules.codeLength;
    let inPlace = 0;
    let anywhere = 0;
    for (let place = 0; place < length; place++) {
      const match = matches[pegs[start + place]!]!;
      inPlace |= match & (0x101 << place);
      anywhere |= match;
    }
    const black = inPlace & 0xff;
    // If the guess's pegs are all different, each one that the secret contains is black or white.
    const marked = this.#hasRepeats ? this.#markOneForOne(pegs, start, black) : anywhere & 0xff;
    const purple = (inPlace >> 8) & ~marked & this.#purplePlaces;
    const base = length + 1;
    return (
      (PLACE_COUNT[purple]! * base + PLACE_COUNT[marked ^ black]!) * base + PLACE_COUNT[black]!
    );
  }

  /** The places that are black or white, where each peg of the secret marks at most one. */
  #markOneForOne(pegs: Uint8Array, start: number, black: number): number {
    const matches = this.#matches;
    const length = this.#rules.codeLength;
    let marked = black;
    for (let place = 0; place < length; place++) {
      // A mask that is 0 if this secret peg already gave a black, and otherwise has every bit set.
      const unlessBlack = ((black >> place) & 1) - 1;
      const unmarked = matches[pegs[start + place]!]! & 0xff & ~marked & unlessBlack;
      marked |= unmarked & -unmarked; // The lowest bit: the leftmost of equal pegs takes the white.
    }
    return marked;
  }
}

/** Tests whether a code, if it were the secret, would have given a played row its feedback. */
export class RowConstraint {
  readonly #scorer: Scorer;
  readonly #key: FeedbackKey;

  constructor(rules: Rules, row: Row) {
    this.#scorer = new Scorer(rules).setGuess(row.code);
    this.#key = keyOf(rules, row.feedback);
  }

  allows(pegs: Uint8Array, start = 0): boolean {
    return this.#scorer.score(pegs, start) === this.#key;
  }
}
