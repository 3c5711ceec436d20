import type { Operator } from '../expression.ts';
import { calculate, combineRanges, negateRange, rangeOf, spanOf } from '../range.ts';
import { newTally } from './distribution.ts';
import { type Plan, planStep } from './plan.ts';
import { divideWork, multiplyAddWork, multiplyWork, tallyWork } from './work.ts';

export function planNegation(operand: Plan): Plan {
  return planStep(negateRange(operand), [operand], {
    size: operand.size,
    bits: operand.bits,
    work: 0,
    compute() {
      const { outcomes, denominator } = operand.compute();
      const negated = outcomes.map(({ total, weight }) => ({ total: 0 - total, weight }));
      return { outcomes: negated.reverse(), denominator };
    },
  });
}

/** Takes every outcome on the left with every outcome on the right. */
export function planPairs(operator: Operator, left: Plan, right: Plan): Plan {
  const range = combineRanges(operator, left, right);
  const pairs = left.size * right.size;
  const size = Math.min(pairs, spanOf(range));
  return planStep(range, [left, right], {
    size,
    bits: left.bits + right.bits,
    work: pairs * multiplyAddWork(left.bits, right.bits) + tallyWork(range, size, pairs),
    compute() {
      const lefts = left.compute();
      const rights = right.compute();
      const tally = newTally(range, size);
      for (const one of lefts.outcomes) {
        for (const other of rights.outcomes) {
          tally.add(calculate(operator, one.total, other.total), one.weight * other.weight);
        }
      }
      return { outcomes: tally.outcomes(), denominator: lefts.denominator * rights.denominator };
    },
  });
}

/**
 * A number of dice that is itself left to chance. As the count rises, the ends of `planFor`'s range
 * must each move one way, its needs must not fall, and each denominator must divide the next.
 */
export function planMixture(counts: Plan, planFor: (count: number) => Plan): Plan {
  const largest = planFor(counts.max);
  if (counts.bits === 0 && counts.min === counts.max) return largest;
  const smallest = planFor(counts.min);
  const range = rangeOf([smallest.min, smallest.max, largest.min, largest.max]);
  const additions = counts.size * largest.size;
  const size = Math.min(additions, spanOf(range));
  const bits = counts.bits + largest.bits;
  // A part's weights grow as the scale that they need shrinks.
  const half = largest.bits / 2;
  const workOf = ({ work, size }: Plan): number =>
    work +
    divideWork(half, half) +
    multiplyWork(counts.bits, largest.bits) +
    size * multiplyAddWork(counts.bits + half, half);
  // To plan every count would be slow, so each quarter of them is priced as its largest.
  const quarter = Math.ceil(spanOf(counts) / 4);
  let work = 0;
  for (let count = counts.max, left = counts.size; left > 0; count -= quarter, left -= quarter) {
    work += Math.min(quarter, left) * workOf(count === counts.max ? largest : planFor(count));
  }
  return planStep(range, [counts, largest], {
    size,
    bits,
    work: work + tallyWork(range, size, additions),
    compute() {
      const { outcomes, denominator } = counts.compute();
      const tally = newTally(range, size);
      let common: bigint | undefined;
      for (const count of outcomes.toReversed()) {
        const part = planFor(count.total).compute();
        common ??= part.denominator;
        const scale = count.weight * (common / part.denominator);
        for (const { total, weight } of part.outcomes) tally.add(total, weight * scale);
      }
      return { outcomes: tally.outcomes(), denominator: denominator * common! };
    },
  });
}
