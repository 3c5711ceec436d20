// The pruning rules for search.ts. They track the marks that a partly filled code has earned from
// each row. For example, once the code matches a row with 1 black in one place, it must differ from
// that row in every other place. A hit is a black or a white.
import { colorOf, letterOf, type Peg } from '../../mastermind/peg.ts';
import { hasPurple, type Rules } from '../../mastermind/rules.ts';
import type { Row } from '../../mastermind/score.ts';
import { bitCount, PLACE_COUNT } from '../codes/bits.ts';
import { PEG_RANGE, pegsOf } from '../codes/code-list.ts';
import {
  BLACK,
  BLACK_OR_HALF,
  BLACKS_DUE,
  EVERY_BLACK,
  FLAGS_PER_ROW,
  FOUND,
  HALF,
  HALF_RIGHT,
  HIT,
  HITS_DUE,
  TALLY_SIZE,
  USED_UP,
} from './row-layout.ts';

/** The pegs that the places of a code may still take, and the marks that each would earn. */
export interface Options {
  readonly pegs: Uint8Array;
  readonly gains: Uint8Array;
}

/**
 * A conservative filter for up to `ROWS_PER_GROUP` rows. It never rejects a code that fits them, but
 * may accept one that does not.
 */
export class RowBounds {
  /** The blacks, hits and purples that the open places must still earn, over all rows. */
  marksDue = 0;
  readonly #length: number;
  readonly #rowCount: number;
  readonly #purples: number[];
  /**
   * For each row, the places whose peg is unique in that row. If the code contains such a peg, its
   * place is certainly black or white.
   */
  readonly #singles: number[];
  /** By peg and row: the places at which the row has that peg. */
  readonly #placesOf: Uint8Array;
  /** By place and peg: the flags `BLACK`, `HALF` and `BLACK_OR_HALF`. */
  readonly #placeFlags: Int32Array;
  /** By copies so far and peg: the flags `HIT` and `USED_UP` for one more copy. */
  readonly #copyFlags: Int32Array;
  /** By peg: how many copies the partly filled code has, and the flags for its next copy. */
  readonly #copies = new Uint8Array(PEG_RANGE);
  readonly #nextCopyFlags = new Int32Array(PEG_RANGE);
  /** The pegs of the partly filled code, in the order in which they were added. */
  readonly #filledPegs: Uint8Array;
  /** One tally for each search depth and row. */
  readonly #tallies: Int32Array;

  // Set by `tighten`: the flags that no open place may have, those that every open place must have,
  // and those that count toward `marksDue`.
  #forbidden = 0;
  #required = 0;
  #counted = 0;
  #filled = 0;

  constructor(rules: Rules, rows: readonly Row[]) {
    const length = rules.codeLength;
    this.#length = length;
    this.#rowCount = rows.length;
    this.#purples = rows.map((row) => row.feedback.purple);
    this.#singles = rows.map(() => 0);
    this.#placesOf = new Uint8Array(PEG_RANGE * rows.length);
    this.#placeFlags = new Int32Array(length * PEG_RANGE);
    this.#copyFlags = new Int32Array((length + 1) * PEG_RANGE);
    this.#filledPegs = new Uint8Array(length);
    this.#tallies = new Int32Array((length + 1) * rows.length * TALLY_SIZE);
    if (!rules.allowRepeats) this.#copyFlags.fill(USED_UP, PEG_RANGE);
    const halfMatchable = hasPurple(rules) ? pegsOf(rules) : [];
    rows.forEach(({ code, feedback }, row) => {
      const shift = row * FLAGS_PER_ROW;
      this.#tallies[row * TALLY_SIZE + BLACKS_DUE] = feedback.black;
      this.#tallies[row * TALLY_SIZE + HITS_DUE] = feedback.black + feedback.white;
      code.forEach((peg, place) => {
        const copies = PLACE_COUNT[this.#placesOf[peg * rows.length + row]!]!;
        this.#copyFlags[copies * PEG_RANGE + peg]! |= HIT << shift;
        this.#placesOf[peg * rows.length + row]! |= 1 << place;
        this.#placeFlags[place * PEG_RANGE + peg]! |= (BLACK | BLACK_OR_HALF) << shift;
        if (code.indexOf(peg) === code.lastIndexOf(peg)) this.#singles[row]! |= 1 << place;
        for (const other of halfMatchable) {
          if (!isHalfRight(peg, other)) continue;
          this.#placeFlags[place * PEG_RANGE + other]! |= (HALF | BLACK_OR_HALF) << shift;
        }
      });
    });
    for (const peg of pegsOf(rules)) this.#setCopies(peg, 0);
  }

  /** Adds a peg to a code that has `filled` pegs so far, and counts the marks that it earns. */
  fill(filled: number, place: number, peg: Peg): void {
    const tallies = this.#tallies;
    const placesOf = this.#placesOf;
    const rowCount = this.#rowCount;
    let flags = this.#placeFlags[place * PEG_RANGE + peg]! | this.#nextCopyFlags[peg]!;
    this.#filledPegs[filled] = peg;
    this.#setCopies(peg, this.#copies[peg]! + 1);
    for (let row = 0; row < rowCount; row++, flags >>= FLAGS_PER_ROW) {
      const from = (filled * rowCount + row) * TALLY_SIZE;
      const to = from + rowCount * TALLY_SIZE;
      tallies[to + BLACKS_DUE] = tallies[from + BLACKS_DUE]! - +((flags & BLACK) !== 0);
      tallies[to + HITS_DUE] = tallies[from + HITS_DUE]! - +((flags & HIT) !== 0);
      tallies[to + HALF_RIGHT] = tallies[from + HALF_RIGHT]! | (+((flags & HALF) !== 0) << place);
      tallies[to + FOUND] = tallies[from + FOUND]! | placesOf[peg * rowCount + row]!;
    }
  }

  /** Takes back a peg that `fill` added. */
  remove(peg: Peg): void {
    this.#setCopies(peg, this.#copies[peg]! - 1);
  }

  #setCopies(peg: Peg, copies: number): void {
    this.#copies[peg] = copies;
    this.#nextCopyFlags[peg] = this.#copyFlags[copies * PEG_RANGE + peg]!;
  }

  /** Prepares for `copyAllowed` and `addGains`. Returns false if a row cannot be satisfied. */
  tighten(filled: number): boolean {
    const tallies = this.#tallies;
    const rowCount = this.#rowCount;
    const open = this.#length - filled;
    let forbidden = USED_UP;
    let required = 0;
    let counted = 0;
    let marksDue = 0;
    for (let row = 0; row < rowCount; row++) {
      const at = (filled * rowCount + row) * TALLY_SIZE;
      const blacksDue = tallies[at + BLACKS_DUE]!;
      const hitsDue = tallies[at + HITS_DUE]!;
      const half = tallies[at + HALF_RIGHT]!;
      const found = tallies[at + FOUND]!;
      const purples = this.#purples[row]!;
      // A place that matches in only its colour or its letter earns a purple, unless it earns a
      // white instead. Each hit that is still due can replace one such purple with a white.
      const leastPurples = PLACE_COUNT[half & ~found]! - hitsDue;
      const mostPurples = PLACE_COUNT[half & ~(found & this.#singles[row]!)]!;
      const isShortOfPurple = +(purples > mostPurples);
      const blackOrHalfDue = blacksDue + isShortOfPurple * (purples - mostPurples);
      if (blackOrHalfDue > open || leastPurples > purples) return false;
      const shift = row * FLAGS_PER_ROW;
      forbidden |= (+(blacksDue === 0) * BLACK) << shift;
      forbidden |= (+(hitsDue === 0) * HIT) << shift;
      forbidden |= (+(leastPurples === purples) * HALF) << shift;
      required |= (+(blacksDue === open) * BLACK) << shift;
      required |= (+(hitsDue === open) * HIT) << shift;
      required |= (+(blackOrHalfDue === open) * BLACK_OR_HALF) << shift;
      counted |= (BLACK | HIT | (isShortOfPurple * HALF)) << shift;
      marksDue += blackOrHalfDue + hitsDue;
    }
    this.#forbidden = forbidden;
    this.#required = required;
    this.#counted = counted;
    this.#filled = filled;
    this.marksDue = marksDue;
    return true;
  }

  /**
   * Copies those of the `count` pegs at index `from` that no row rules out at `place`, and returns
   * how many there are. The copies start at index `to`. This is the search's innermost loop, so it
   * reads every field once beforehand and does not branch.
   */
  copyAllowed(place: number, pegs: Uint8Array, from: number, count: number, to: number): number {
    const placeFlags = this.#placeFlags;
    const nextCopyFlags = this.#nextCopyFlags;
    const required = this.#required;
    const tested = required | (this.#forbidden & ~this.#halfThatMayBeWhite(place));
    const placeAt = place * PEG_RANGE;
    const end = from + count;
    let next = to;
    for (let at = from; at < end; at++) {
      const peg = pegs[at]!;
      pegs[next] = peg;
      next += +(((placeFlags[placeAt + peg]! | nextCopyFlags[peg]!) & tested) === required);
    }
    return next - to;
  }

  /**
   * The `HALF` flags of the rows whose peg at `place` is in the code already. A half-right peg there
   * may earn no purple, because that place may turn out white.
   */
  #halfThatMayBeWhite(place: number): number {
    let flags = 0;
    for (let at = 0; at < this.#filled; at++) {
      flags |= this.#placeFlags[place * PEG_RANGE + this.#filledPegs[at]!]!;
    }
    return (flags & EVERY_BLACK) * HALF;
  }

  /**
   * For the `count` options at index `from`, counts how many of the marks due each can earn at
   * `place`, and adds that to the gains from earlier groups of rows. Returns the highest gain.
   */
  addGains(
    place: number,
    { pegs, gains }: Options,
    from: number,
    count: number,
    isFirstGroup: boolean,
  ): number {
    const placeFlags = this.#placeFlags;
    const nextCopyFlags = this.#nextCopyFlags;
    const counted = this.#counted;
    const placeAt = place * PEG_RANGE;
    const end = from + count;
    // A mask that keeps or clears the gains, so that the loop need not branch.
    const earlier = isFirstGroup ? 0 : 0xff;
    let most = 0;
    for (let at = from; at < end; at++) {
      const peg = pegs[at]!;
      const gain =
        (gains[at]! & earlier) +
        bitCount((placeFlags[placeAt + peg]! | nextCopyFlags[peg]!) & counted);
      gains[at] = gain;
      // A maximum without a branch, which the processor would often mispredict here.
      most -= (most - gain) & ((most - gain) >> 31);
    }
    return most;
  }
}

function isHalfRight(one: Peg, other: Peg): boolean {
  return (colorOf(one) === colorOf(other)) !== (letterOf(one) === letterOf(other));
}
