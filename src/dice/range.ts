import type { Operator } from './expression.ts';

/** Whole numbers from `min` to `max`. An end is infinite where dice explode without a bound. */
export interface Range {
  readonly min: number;
  readonly max: number;
}

/** Adding zero turns -0 into 0. */
export function calculate(operator: Operator, left: number, right: number): number {
  if (operator === '+') return left + right;
  if (operator === '-') return left - right;
  return (operator === '*' ? left * right : Math.floor(left / right)) + 0;
}

export function spanOf({ min, max }: Range): number {
  return max - min + 1;
}

export function rangeOf(values: readonly number[]): Range {
  return { min: Math.min(...values), max: Math.max(...values) };
}

export function negateRange({ min, max }: Range): Range {
  return { min: 0 - max, max: 0 - min };
}

/** A divisor's range must not take in zero. */
export function combineRanges(operator: Operator, left: Range, right: Range): Range {
  if (operator === '+') return { min: left.min + right.min, max: left.max + right.max };
  if (operator === '-') return combineRanges('+', left, negateRange(right));
  const lowLow = corner(operator, left.min, right.min);
  const lowHigh = corner(operator, left.min, right.max);
  const highLow = corner(operator, left.max, right.min);
  const highHigh = corner(operator, left.max, right.max);
  return {
    min: Math.min(lowLow, lowHigh, highLow, highHigh),
    max: Math.max(lowLow, lowHigh, highLow, highHigh),
  };
}

function corner(operator: Operator, left: number, right: number): number {
  // An endless divisor is only a very large one, and -1 over it still rounds down to -1.
  const finite = operator === '/' ? Math.max(-1e18, Math.min(right, 1e18)) : right;
  // Zero times an endless range is NaN to a float.
  return calculate(operator, left, finite) || 0;
}
