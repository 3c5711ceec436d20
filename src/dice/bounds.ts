import type { Arithmetic, Expression, Pool } from './expression.ts';
import { ASK_FOR_ODDS, invalidDice } from './invalid.ts';
import { checkTotal, MAX_THROWS, tooManyDice } from './limits.ts';
import { clamp, ranksOf } from './modifiers.ts';
import { spellCondition } from './notation/spell.ts';
import { combineRanges, negateRange, type Range, rangeOf, spanOf } from './range.ts';
import { mostRepeats } from './repeats.ts';
import { chanceToExplode, type Stretch, stretchesOf, worthOf } from './stretches.ts';

/** What is known of an expression before a die is thrown. Every total lies in its range. */
export interface Bounds extends Range {
  /** The most dice that it names, before rerolls and explosions. */
  readonly dice: number;
  /** The most throws with them, but for a chance too small for anyone to find a seed that has it. */
  readonly throws: number;
}

const NEGLIGIBLE = 2 ** -100;

/** Refuses whatever could go wrong for any seed, so that a refusal does not depend on luck. */
export function boundsOf(expression: Expression): Bounds {
  switch (expression.kind) {
    case 'constant':
      return { min: expression.value, max: expression.value, dice: 0, throws: 0 };
    case 'negation': {
      const operand = boundsOf(expression.operand);
      return { ...operand, ...negateRange(operand) };
    }
    case 'arithmetic':
      return arithmeticBounds(expression);
    case 'pool':
      return poolBounds(expression);
  }
}

function withinLimits(range: Range, dice: number, throws: number, position: number): Bounds {
  if (dice > MAX_THROWS) throw tooManyDice(position);
  const { min, max } = range;
  // An endless total is checked as it is rolled.
  if (Number.isFinite(min)) checkTotal(min, position);
  if (Number.isFinite(max)) checkTotal(max, position);
  return { min, max, dice, throws: Math.min(throws, MAX_THROWS) };
}

function arithmeticBounds(node: Arithmetic): Bounds {
  const { operator, position } = node;
  const left = boundsOf(node.left);
  const right = boundsOf(node.right);
  if (operator === '/' && right.min <= 0 && right.max >= 0) {
    const remedy = 'Divide by something that is always above 0, or always below';
    throw invalidDice(
      'DIVISOR_CAN_BE_ZERO',
      position,
      'the range of the divisor takes in 0',
      remedy,
    );
  }
  const range = combineRanges(operator, left, right);
  return withinLimits(range, left.dice + right.dice, left.throws + right.throws, position);
}

function poolBounds(pool: Pool): Bounds {
  const count = boundsOf(pool.count);
  const stretches = stretchesOf(pool);
  const kept = keptRange(pool, count, stretches);
  checkPool(pool, count, stretches);
  const range = combineRanges('*', kept, dieRange(pool, stretches));
  const dice = count.dice + (Number.isFinite(count.max) ? count.max : count.min);
  const throws = count.throws + mostThrows(pool, Math.min(count.max, MAX_THROWS), stretches);
  return withinLimits(range, dice, throws, pool.position);
}

function checkPool(pool: Pool, count: Range, stretches: readonly Stretch[]): void {
  const refuse = (reason: string, fault: string, remedy: string): never => {
    throw invalidDice(reason, pool.position, fault, remedy);
  };
  if (count.min < 0) {
    refuse('NEGATIVE_COUNT', 'the number of dice can be negative', 'Make it 0 or more');
  }
  if (stretches.every(({ explodes }) => explodes)) {
    const remedy = 'Leave a face that is neither rerolled nor explodes';
    refuse('NEVER_ENDS', 'every face is thrown again, so the roll can never end', remedy);
  }
  if ((pool.min ?? -Infinity) > (pool.max ?? Infinity)) {
    refuse('MIN_ABOVE_MAX', `min${pool.min} is above max${pool.max}`, 'Swap the two numbers');
  }
  if (count.max > 0 && ranksOf(pool, Math.min(count.max, MAX_THROWS + 1)).kept === 0) {
    refuse('DROPS_EVERY_DIE', 'every die is dropped', 'Keep one, or write + to add more dice');
  }
  if (pool.success === undefined) return;
  // 2d6>=7 is a question about the total. Counting no successes would answer it wrongly in silence.
  const { comparison, target } = pool.success;
  const { min, max } = valueRange(pool, stretches);
  if ((comparison !== '<=' && target > max) || (comparison !== '>=' && target < min)) {
    const fault = `${spellCondition(pool.success)} counts single dice, and none of these can meet it`;
    refuse('IMPOSSIBLE_SUCCESS', fault, ASK_FOR_ODDS);
  }
}

/** How many dice count towards the total. */
function keptRange(pool: Pool, count: Range, stretches: readonly Stretch[]): Range {
  const min = ranksOf(pool, count.min).kept;
  const multiplies = !pool.explosion?.compounds && stretches.some(({ explodes }) => explodes);
  if (!multiplies && Number.isFinite(count.max)) return { min, max: ranksOf(pool, count.max).kept };
  const keeps = pool.selections.filter(({ rule }) => rule === 'kh' || rule === 'kl');
  return { min, max: Math.min(...keeps.map((keep) => keep.count)) };
}

/** What one die can show, after `min` and `max`. */
function valueRange(pool: Pool, stretches: readonly Stretch[]): Range {
  const compounding = pool.explosion?.compounds ? stretches.filter(({ explodes }) => explodes) : [];
  const min = compounding.some((faces) => faces.min < 0) ? -Infinity : stretches[0]!.min;
  const max = compounding.some((faces) => faces.max > 0) ? Infinity : stretches.at(-1)!.max;
  return { min: clamp(pool, min), max: clamp(pool, max) };
}

/** What one die can add to the total. */
function dieRange(pool: Pool, stretches: readonly Stretch[]): Range {
  if (pool.success === undefined) return valueRange(pool, stretches);
  if (pool.explosion?.compounds) return { min: pool.failure ? -1 : 0, max: 1 };
  return rangeOf(stretches.map((stretch) => worthOf(pool, stretch).min));
}

function mostThrows(pool: Pool, dice: number, stretches: readonly Stretch[]): number {
  const standing = dice + mostRepeats(dice, chanceToExplode(stretches), NEGLIGIBLE);
  const draws = pool.rerollOnce.length > 0 ? 2 * standing : standing;
  const faces = stretches.reduce((sum, stretch) => sum + spanOf(stretch), 0);
  return draws + mostRepeats(draws, 1 - faces / pool.sides, NEGLIGIBLE);
}
