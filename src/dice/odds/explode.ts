import type { Pool } from '../expression.ts';
import { MAX_NOTATION_LENGTH } from '../limits.ts';
import { mostRepeats } from '../repeats.ts';
import { chanceToExplode, type Stretch } from '../stretches.ts';
import { planMixture, planPairs } from './arithmetic.ts';
import { planFaces } from './die.ts';
import { outcomesFrom } from './distribution.ts';
import { type Plan, planStep } from './plan.ts';
import { planDice } from './sum.ts';
import { divideWork } from './work.ts';

/** The most that one pool may lose, so that as many pools as fit a text lose less than 1e-12. */
const CUT_PER_POOL = 1e-12 / Math.ceil(MAX_NOTATION_LENGTH / 'd2!+'.length);

/** Where to cut the explosions of `count` dice, which are one of so many `parts` of a pool. */
export function mostExplosions(stretches: readonly Stretch[], count: number, parts = 1): number {
  return mostRepeats(count, chanceToExplode(stretches), CUT_PER_POOL / parts);
}

/**
 * The sum of `count` exploding dice, with up to `most` explosions among them. However they fall,
 * `count` throws end a die and all the others explode, so the two kinds are summed apart.
 */
export function planExplodingSum(
  pool: Pool,
  stretches: readonly Stretch[],
  count: number,
  most: number,
): Plan {
  const planKind = (explodes: boolean) =>
    planFaces(
      pool,
      stretches.filter((stretch) => stretch.explodes === explodes),
      stretches,
    );
  const exploding = planKind(true);
  const explosions = planMixture(planOrders(count, most), (times) => planDice(exploding, times));
  return { ...planPairs('+', planDice(planKind(false), count), explosions), exact: false };
}

/** For each number of explosions, the ways to share them among `count` dice. */
function planOrders(count: number, most: number): Plan {
  const bits = Math.min(count + most, count * Math.log2(most + 1), most * Math.log2(count + 1));
  return planStep({ min: 0, max: most }, [], {
    size: most + 1,
    bits,
    work: 2 * most * divideWork(bits, 16),
    compute() {
      const ways = [1n];
      for (let times = 1; times <= most; times++) {
        ways.push((ways[times - 1]! * BigInt(count + times - 1)) / BigInt(times));
      }
      return { outcomes: outcomesFrom(0, ways), denominator: 1n };
    },
  });
}
