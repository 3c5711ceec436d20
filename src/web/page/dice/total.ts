import type { Expression } from '../../../dice/expression.ts';
import { parse } from '../../../dice/notation/parse.ts';
import { Refusal } from '../../../refusal.ts';
import type { Roll } from '../api/dice-operations.ts';
import { formatNumber } from '../language.ts';
import { words } from './words.ts';

/** The API gives a check the total 1 or 0, so this says "Passed" or "Failed" in its place. */
export function describeTotal({ notation, total }: Pick<Roll, 'notation' | 'total'>): string {
  if ((total !== 0 && total !== 1) || !isCheck(notation)) return formatNumber(total);
  return total === 1 ? words.passed : words.failed;
}

function isCheck(notation: string): boolean {
  try {
    return comparesOneValue(parse(notation).expression);
  } catch (error) {
    // A newer server may return notation that this page cannot parse.
    if (error instanceof Refusal) return false;
    throw error;
  }
}

/** `1d20+5>=15` compares a total. `1d20>=15` and `2d20kh1>=15` count the successes of one die. */
function comparesOneValue(expression: Expression): boolean {
  if (expression.kind === 'definition') return comparesOneValue(expression.body);
  if (expression.kind !== 'pool') return expression.kind === 'check';
  const { count, selections, success, failure, explosion } = expression;
  const keepsOne = selections.some(({ rule, count }) => rule.startsWith('k') && count === 1);
  const isOneDie = count.kind === 'constant' && count.value === 1 && !explosion;
  return success !== undefined && failure === undefined && (keepsOne || isOneDie);
}
