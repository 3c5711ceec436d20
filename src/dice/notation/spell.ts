import type { Condition, Expression, Pool } from '../expression.ts';
import { highestFace } from '../modifiers.ts';

const SUM = 0;
const PRODUCT = 1;
const SIGNED = 2;

/**
 * The canonical spelling, which parses back to the same tree. With `showDice`, it is a line for
 * people instead: each pool is followed by its dice, and operators have room around them.
 */
export function spell(expression: Expression, showDice?: () => string): string {
  const gap = showDice ? ' ' : '';

  function spellBinding(node: Expression, loosest: number): string {
    switch (node.kind) {
      case 'constant':
        return String(node.value);
      case 'negation':
        return `-${spellBinding(node.operand, SIGNED)}`;
      case 'arithmetic': {
        const binding = node.operator === '+' || node.operator === '-' ? SUM : PRODUCT;
        const left = spellBinding(node.left, binding);
        const text = `${left}${gap}${node.operator}${gap}${spellBinding(node.right, binding + 1)}`;
        return binding < loosest ? `(${text})` : text;
      }
      case 'pool': {
        const count = spellBinding(node.count, SUM);
        const text = (node.count.kind === 'constant' ? count : `(${count})`) + spellDie(node);
        return showDice ? `${text} ${showDice()}` : text;
      }
    }
  }

  return spellBinding(expression, SUM);
}

/** From the `d` on, with the modifiers in the order in which they apply. */
function spellDie(pool: Pool): string {
  let text = pool.lowestFace < 0 ? 'dF' : `d${pool.sides}`;
  for (const condition of pool.rerollAlways) text += `rr${spellFaces(condition)}`;
  for (const condition of pool.rerollOnce) text += `ro${spellFaces(condition)}`;
  text += spellExplosion(pool);
  if (pool.min !== undefined) text += `min${pool.min}`;
  if (pool.max !== undefined) text += `max${pool.max}`;
  for (const { rule, count } of pool.selections) text += rule + count;
  if (pool.success) text += spellCondition(pool.success);
  if (pool.failure) text += `f${spellFaces(pool.failure)}`;
  return text;
}

function spellExplosion(pool: Pool): string {
  if (pool.explosion === undefined) return '';
  const { compounds, when } = pool.explosion;
  const usual = when.comparison === '>=' && when.target === highestFace(pool);
  // After a bare "!", a comparison for successes would be read as the one for exploding.
  return (compounds ? '!!' : '!') + (usual && !pool.success ? '' : spellCondition(when));
}

export function spellCondition({ comparison, target }: Condition): string {
  return comparison + target;
}

function spellFaces(condition: Condition): string {
  return condition.comparison === '=' ? String(condition.target) : spellCondition(condition);
}
