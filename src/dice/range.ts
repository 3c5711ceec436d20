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
  const corner = (one: number, other: number): number => {
    // An endless divisor is only a very large one, and -1 over it still rounds down to -1.
    const finite = operator === '/' ? Math.max(-1e18, Math.min(other, 1e18)) : other;
    // Zero times an endless range is NaN to a float.
    return calculate(operator, one, finite) || 0;
  };
  return rangeOf([
    corner(left.min, right.min),
    corner(left.min, right.max),
    corner(left.max, right.min),
    corner(left.max, right.max),
  ]);
}
