import type { Pool } from '../expression.ts';
import { clamp, showsItsFace, worth } from '../modifiers.ts';
import { rangeOf, spanOf } from '../range.ts';
import { type Stretch, weightOf, worthOf } from '../stretches.ts';
import type { Outcome } from './distribution.ts';
import { type Plan, planStep } from './plan.ts';
import { addWork } from './work.ts';

/**
 * What one die adds to a total. Its outcomes run from the lowest face to the highest, as keeping
 * needs, so where successes are counted their totals can fall or come twice.
 */
export interface DiePlan extends Plan {
  /** Whether it is as good as a plain die: consecutive totals, each of weight 1. */
  readonly even: boolean;
  /** See `Addend.steps`. */
  readonly steps: number;
}

/** One throw with its rerolls, where it shows one of `shown`, out of all the stretches it has. */
export function planFaces(pool: Pool, shown: readonly Stretch[], all = shown): DiePlan {
  const worths = shown.map((stretch) => worthOf(pool, stretch));
  const range = rangeOf(worths.flatMap(({ min, max }) => [min, max]));
  const size = worths.reduce((sum, each) => sum + spanOf(each), 0);
  const denominator = weightOf(all);
  const plan = planStep(range, [], {
    size,
    bits: Math.log2(denominator),
    work: 0,
    compute() {
      const outcomes: Outcome[] = [];
      shown.forEach((stretch, at) => {
        const { min, max } = worths[at]!;
        const weight = BigInt(min === max ? weightOf([stretch]) : stretch.weight);
        for (let total = min; total <= max; total++) appendFace(outcomes, total, weight);
      });
      return { outcomes, denominator: BigInt(denominator) };
    },
  });
  const even = showsItsFace(pool) && size === denominator && size === spanOf(range);
  return { ...plan, even, steps: even ? 2 : Math.min(2 * shown.length, spanOf(range) + 1) };
}

/** A die of `!!`, from the sum of its throws. */
export function planCompounded(pool: Pool, rolled: Plan): DiePlan {
  const counted = pool.success !== undefined;
  const range = counted ? { min: pool.failure ? -1 : 0, max: 1 } : worthOf(pool, rolled);
  const plan = planStep(range, [rolled], {
    // Two comparisons cut the values into at most five runs.
    size: Math.min(rolled.size, counted ? 5 : spanOf(range)),
    bits: rolled.bits,
    work: rolled.size * 2 * addWork(rolled.bits),
    compute() {
      const { outcomes: sums, denominator } = rolled.compute();
      const outcomes: Outcome[] = [];
      for (const { total, weight } of sums) {
        appendFace(outcomes, worth(pool, clamp(pool, total)), weight);
      }
      return { outcomes, denominator };
    },
  });
  return { ...plan, even: false, steps: spanOf(range) + 1 };
}

/** Neighbours that are worth the same need not be told apart. */
function appendFace(outcomes: Outcome[], total: number, weight: bigint): void {
  const joined = outcomes.at(-1)?.total === total ? outcomes.pop()!.weight + weight : weight;
  outcomes.push({ total, weight: joined });
}
