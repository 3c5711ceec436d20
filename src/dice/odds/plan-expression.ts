import type { Arithmetic, Expression, Pool } from '../expression.ts';
import { invalidDice } from '../invalid.ts';
import { checkTotal, MAX_THROWS, pastLimit, tooManyDice } from '../limits.ts';
import { ranksOf, showsItsFace } from '../modifiers.ts';
import { type Stretch, stretchesOf } from '../stretches.ts';
import { planMixture, planPairs } from './arithmetic.ts';
import { type DiePlan, planCompounded, planFaces } from './die.ts';
import { planDropFew } from './drop.ts';
import { mostExplosions, planExplodingSum } from './explode.ts';
import { planKeep } from './keep.ts';
import { cheaper, type Plan, planConstant } from './plan.ts';
import { planAddition, planDice, planNegatedSum, type SumPlan } from './sum.ts';

/** With the memory below, this leaves room in an operation to read the answer. */
const MAX_ODDS_WORK = 600_000;
export const MAX_ODDS_BYTES = 24_000_000;

/** Below this, looking for a better method costs more than it saves. */
const SLIGHT_WORK = 100;

/** The plan for an expression that `boundsOf` has passed, or a refusal. It computes nothing. */
export function planExpression(expression: Expression): SumPlan {
  if (expression.kind === 'constant') return planConstant(expression.value);
  if (expression.kind === 'negation') return planNegatedSum(planExpression(expression.operand));
  const plan = expression.kind === 'pool' ? planPool(expression) : planArithmetic(expression);
  checkLimits(plan, expression.position);
  return plan;
}

function checkLimits({ min, max, work, bytes }: Plan, position: number): void {
  const remedy = 'Use fewer or smaller dice.';
  if (bytes > MAX_ODDS_BYTES) {
    const message = `These odds have too many totals, or too long weights, to fit in ${MAX_ODDS_BYTES} bytes. ${remedy}`;
    throw pastLimit('ODDS_TOO_LARGE', MAX_ODDS_BYTES, message, position);
  }
  if (work > MAX_ODDS_WORK) {
    const message = `These odds would take more than ${MAX_ODDS_WORK} points of work. ${remedy}`;
    throw pastLimit('ODDS_TOO_COSTLY', MAX_ODDS_WORK, message, position);
  }
  checkTotal(Math.max(-min, max), position);
}

function planArithmetic(node: Arithmetic): SumPlan {
  const { operator } = node;
  const left = planExpression(node.left);
  const right = planExpression(node.right);
  if (operator === '*' || operator === '/') return planPairs(operator, left, right);
  return planAddition(left, operator === '+' ? right : planNegatedSum(right));
}

function planPool(pool: Pool): SumPlan {
  const counts = planExpression(pool.count);
  if (counts.max > MAX_THROWS) throw tooManyDice(pool.position);
  const stretches = stretchesOf(pool);
  if (counts.max === 0 || !stretches.some(({ explodes }) => explodes)) {
    return planKeptDice(pool, counts, planFaces(pool, stretches));
  }
  const { lowDropped, highDropped } = ranksOf(pool, MAX_THROWS);
  const selects = lowDropped + highDropped > 0;
  if (pool.explosion?.compounds && (selects || !showsItsFace(pool))) {
    const bare = { ...pool, min: undefined, max: undefined, success: undefined };
    const rolled = planExplodingSum(bare, stretches, 1, cutFor(pool, stretches, 1, counts.max));
    return planKeptDice(pool, counts, planCompounded(pool, rolled));
  }
  if (selects) {
    const fault = '"!" together with keeping or dropping has no practical exact odds';
    const remedy = 'Roll it instead, or explode into the same die with "!!"';
    throw invalidDice('EXPLODING_WITH_KEEPING', pool.position, fault, remedy);
  }
  const most = cutFor(pool, stretches, counts.max, 1);
  return planMixture(counts, (count) => planExplodingSum(pool, stretches, count, most));
}

function cutFor(pool: Pool, stretches: readonly Stretch[], count: number, parts: number): number {
  const most = mostExplosions(stretches, count, parts);
  if (most > MAX_THROWS) throw tooManyDice(pool.position);
  return most;
}

function planKeptDice(pool: Pool, counts: Plan, die: DiePlan): SumPlan {
  return planMixture(counts, (count) => {
    const ranks = ranksOf(pool, count);
    if (ranks.kept === 0) return planConstant(0);
    if (ranks.kept === count) return planDice(die, count);
    const keep = planKeep(die, ranks);
    const dropsBothEnds = ranks.lowDropped > 0 && ranks.highDropped > 0;
    return dropsBothEnds || keep.work < SLIGHT_WORK ? keep : cheaper(planDropFew(die, ranks), keep);
  });
}
