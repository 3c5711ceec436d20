// Finds candidates by backtracking with forward checking, as in a sudoku solver. The search fills
// the place with the fewest options, removes the pegs that the rows then rule out from the other
// places, and recurses.
import type { Code } from '../../mastermind/code.ts';
import type { Peg } from '../../mastermind/peg.ts';
import type { Rules } from '../../mastermind/rules.ts';
import { type RandomSource, uniformBelow } from '../../random/source.ts';
import { type Budget, stepsPerScore } from '../budget.ts';
import { PEG_RANGE, pegsOf } from '../codes/code-list.ts';
import { isWellFormed, RowConstraint } from '../codes/scorer.ts';
import type { Position } from '../position.ts';
import { type Options, RowBounds } from './row-bounds.ts';
import { ROWS_PER_GROUP } from './row-layout.ts';

export interface Found {
  readonly codes: Code[];
  /** Whether no other code fits. */
  readonly isComplete: boolean;
}

/** Marks a place of a partly filled code that has no peg yet. */
export const OPEN_PLACE = 0xff;

/** Receives a place to fill next, and one of the pegs that may go there. */
export type BranchVisitor = (place: number, peg: Peg) => void;

interface Run {
  readonly codes: Code[];
  readonly wanted: number;
  readonly budget: Budget;
  readonly shuffler: RandomSource | undefined;
}

/** Only this many of the last rows are used for pruning. A whole code is checked against all. */
const MAX_PRUNING_ROWS = 32;

const STEPS_PER_ROW = 12;
const STEPS_PER_OPTION = 11;
const STEPS_PER_PEG = 50;

/** Finds codes that fit every row, without listing all codes. */
export class CandidateSearch {
  readonly #rules: Rules;
  readonly #isWellFormed: boolean;
  readonly #constraints: RowConstraint[];
  readonly #pruningRows: number;
  readonly #groups: RowBounds[] = [];
  readonly #code: Uint8Array;
  /** The pegs still allowed, with one slot of `PEG_RANGE` bytes for each depth and place. */
  readonly #options: Options;
  readonly #optionCounts: Uint8Array;
  readonly #mostGains: Int8Array;

  constructor(position: Position) {
    const { rules, rows } = position;
    const slots = (rules.codeLength + 1) * rules.codeLength;
    this.#rules = rules;
    this.#isWellFormed = rows.every((row) => isWellFormed(rules, row.feedback));
    this.#constraints = rows.map((row) => new RowConstraint(rules, row));
    const ungrouped = rows.slice(-MAX_PRUNING_ROWS);
    this.#pruningRows = ungrouped.length;
    // Even without rows there is one group, which rules out forbidden repeats.
    do this.#groups.push(new RowBounds(rules, ungrouped.splice(0, ROWS_PER_GROUP)));
    while (ungrouped.length > 0);
    this.#code = new Uint8Array(rules.codeLength);
    this.#options = {
      pegs: new Uint8Array(slots * PEG_RANGE),
      gains: new Uint8Array(slots * PEG_RANGE),
    };
    this.#optionCounts = new Uint8Array(slots);
    this.#mostGains = new Int8Array(rules.codeLength);
    const pegs = pegsOf(rules);
    for (let place = 0; place < rules.codeLength; place++) {
      this.#options.pegs.set(pegs, place * PEG_RANGE);
      this.#optionCounts[place] = pegs.length;
    }
  }

  /** Up to `wanted` codes that fit. With a `shuffler`, the pegs are tried in a random order. */
  find(wanted: number, budget: Budget, shuffler?: RandomSource): Found {
    const run: Run = { codes: [], wanted, budget, shuffler };
    const allPlaces = (1 << this.#rules.codeLength) - 1;
    const isComplete = !this.#isWellFormed || this.#explore(run, 0, allPlaces);
    return { codes: run.codes, isComplete };
  }

  /**
   * Takes one step of the search from a partly filled code that it has reached before, and visits
   * each branch. Returns the number of branches, which is 0 at a dead end.
   */
  forEachBranch(partial: Uint8Array, budget: Budget, visit: BranchVisitor): number {
    let filled = 0;
    let open = 0;
    for (let place = 0; place < partial.length; place++) {
      const peg = partial[place]!;
      if (peg === OPEN_PLACE) open |= 1 << place;
      else this.#fill(filled++, place, peg);
    }
    budget.spend(STEPS_PER_PEG * partial.length + STEPS_PER_ROW * filled * this.#pruningRows);
    const place = this.#pruneOptions(budget, filled, open, 0);
    for (let at = 0; at < partial.length; at++) {
      if (partial[at] !== OPEN_PLACE) this.#remove(partial[at]!);
    }
    if (place < 0) return 0;
    const slot = (filled + 1) * partial.length + place;
    const count = this.#optionCounts[slot]!;
    for (let at = 0; at < count; at++) visit(place, this.#options.pegs[slot * PEG_RANGE + at]!);
    return count;
  }

  fits(code: Uint8Array, budget: Budget): boolean {
    for (const constraint of this.#constraints) {
      budget.spend(stepsPerScore(this.#rules));
      if (!constraint.allows(code)) return false;
    }
    return true;
  }

  /** Tries every way to fill the open places. Returns false if it stopped before the last. */
  #explore(run: Run, filled: number, open: number): boolean {
    const place = this.#pruneOptions(run.budget, filled, open, filled);
    if (place < 0) return true;
    const slot = (filled + 1) * this.#code.length + place;
    const count = this.#optionCounts[slot]!;
    const stillOpen = open & ~(1 << place);
    for (let tried = 0; tried < count; tried++) {
      if (run.codes.length === run.wanted || run.budget.isSpent) return false;
      const peg = this.#takeOption(slot * PEG_RANGE + tried, count - tried, run.shuffler);
      this.#code[place] = peg;
      if (stillOpen === 0) {
        this.#keepIfItFits(run);
        continue;
      }
      this.#fill(filled, place, peg);
      const finished = this.#explore(run, filled + 1, stillOpen);
      this.#remove(peg);
      if (!finished) return false;
    }
    return true;
  }

  /**
   * Forward checking: narrows each open place's options, starting from those that it had at
   * `fromDepth`. Returns the place with the fewest options left, or -1 at a dead end.
   */
  #pruneOptions(budget: Budget, filled: number, open: number, fromDepth: number): number {
    const length = this.#code.length;
    const counts = this.#optionCounts;
    const groups = this.#groups;
    budget.spend(STEPS_PER_PEG + STEPS_PER_ROW * this.#pruningRows);
    // How many more marks than required the code would earn if each place took its best peg.
    let spare = 0;
    for (let at = 0; at < groups.length; at++) {
      if (!groups[at]!.tighten(filled)) return -1;
      spare -= groups[at]!.marksDue;
    }
    for (let place = 0; place < length; place++) {
      if ((open & (1 << place)) === 0) continue;
      const source = fromDepth * length + place;
      const slot = (filled + 1) * length + place;
      budget.spend(STEPS_PER_OPTION * counts[source]!);
      counts[slot] = this.#copyAllowed(place, source, slot);
      if (counts[slot] === 0) return -1;
      this.#mostGains[place] = this.#computeGains(slot, place);
      spare += this.#mostGains[place]!;
    }
    if (spare < 0) return -1;
    let tightest = -1;
    let fewest = PEG_RANGE;
    for (let place = 0; place < length; place++) {
      if ((open & (1 << place)) === 0) continue;
      const slot = (filled + 1) * length + place;
      const leastGain = this.#mostGains[place]! - spare;
      if (leastGain > 0) this.#dropOptionsBelow(slot, leastGain);
      if (counts[slot]! >= fewest) continue;
      tightest = place;
      fewest = counts[slot]!;
    }
    return tightest;
  }

  #fill(filled: number, place: number, peg: Peg): void {
    const groups = this.#groups;
    for (let at = 0; at < groups.length; at++) groups[at]!.fill(filled, place, peg);
  }

  #remove(peg: Peg): void {
    const groups = this.#groups;
    for (let at = 0; at < groups.length; at++) groups[at]!.remove(peg);
  }

  /** Copies the options that every group allows from one slot to another, and counts them. */
  #copyAllowed(place: number, source: number, slot: number): number {
    const groups = this.#groups;
    let count = this.#optionCounts[source]!;
    for (let at = 0; at < groups.length; at++) {
      const from = (at === 0 ? source : slot) * PEG_RANGE;
      count = groups[at]!.copyAllowed(place, this.#options.pegs, from, count, slot * PEG_RANGE);
    }
    return count;
  }

  /** Records how many of the marks due each option in a slot can earn, and returns the highest. */
  #computeGains(slot: number, place: number): number {
    const groups = this.#groups;
    let most = 0;
    for (let at = 0; at < groups.length; at++) {
      most = groups[at]!.addGains(
        place,
        this.#options,
        slot * PEG_RANGE,
        this.#optionCounts[slot]!,
        at === 0,
      );
    }
    return most;
  }

  #dropOptionsBelow(slot: number, leastGain: number): void {
    const { pegs, gains } = this.#options;
    const from = slot * PEG_RANGE;
    const end = from + this.#optionCounts[slot]!;
    let next = from;
    for (let at = from; at < end; at++) {
      pegs[next] = pegs[at]!;
      next += +(gains[at]! >= leastGain);
    }
    this.#optionCounts[slot] = next - from;
  }

  /**
   * Returns the option at `at`. With a `shuffler`, a random untried option is swapped there first.
   */
  #takeOption(at: number, untried: number, shuffler: RandomSource | undefined): Peg {
    const drawn = shuffler ? at + uniformBelow(shuffler, untried) : at;
    const peg = this.#options.pegs[drawn]!;
    this.#options.pegs[drawn] = this.#options.pegs[at]!;
    this.#options.pegs[at] = peg;
    return peg;
  }

  #keepIfItFits({ codes, budget }: Run): void {
    if (!this.fits(this.#code, budget)) return;
    budget.spend(STEPS_PER_PEG * this.#code.length);
    codes.push([...this.#code]);
  }
}
