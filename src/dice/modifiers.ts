import type { Condition, Pool, Selection } from './expression.ts';

export function meets(value: number, condition: Condition | undefined): boolean {
  if (condition === undefined) return false;
  const { comparison, target } = condition;
  if (comparison === '=') return value === target;
  return comparison === '<=' ? value <= target : value >= target;
}

export function meetsAny(value: number, conditions: readonly Condition[]): boolean {
  for (const condition of conditions) if (meets(value, condition)) return true;
  return false;
}

export function highestFace(pool: Pool): number {
  return pool.lowestFace + pool.sides - 1;
}

/** A die's value after `min` and `max`. */
export function clamp({ min, max }: Pool, rolled: number): number {
  if (min !== undefined && rolled < min) return min;
  return max !== undefined && rolled > max ? max : rolled;
}

/** What a kept die adds to the total: its value, or where successes are counted 1, 0 or -1. */
export function worth({ success, failure }: Pool, value: number): number {
  if (success === undefined) return value;
  return Number(meets(value, success)) - Number(meets(value, failure));
}

/** Whether a die adds to the total just what it rolled. */
export function showsItsFace({ min, max, success }: Pool): boolean {
  return min === undefined && max === undefined && success === undefined;
}

export function dropsLowest({ rule }: Selection): boolean {
  return rule === 'kh' || rule === 'dl';
}

/** How many of `standing` dice a selection drops. */
export function droppedBy({ rule, count }: Selection, standing: number): number {
  const named = Math.min(count, standing);
  return rule === 'kh' || rule === 'kl' ? standing - named : named;
}

/** What a chain of selections comes to: so many dice off each end, and those between. */
export interface Ranks {
  readonly lowDropped: number;
  readonly kept: number;
  readonly highDropped: number;
}

export function ranksOf(pool: Pool, count: number): Ranks {
  let kept = count;
  let lowDropped = 0;
  for (const selection of pool.selections) {
    const dropped = droppedBy(selection, kept);
    if (dropsLowest(selection)) lowDropped += dropped;
    kept -= dropped;
  }
  return { lowDropped, kept, highDropped: count - kept - lowDropped };
}
