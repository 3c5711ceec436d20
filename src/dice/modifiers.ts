// What each modifier means. Rolling, bounds and odds all use these definitions.
import type { Condition, Explosion, Pool, PoolWith, Scoring, Selection } from './expression.ts';
import type { Range } from './range.ts';

/**
 * The modifiers that `thresholdsOf` and `addsItsFace` take into account (see `PoolWith`). Neither
 * depends on `selections`, `cs` or `cf`.
 */
type KnownPool = PoolWith<
  | ('rerollAlways' | 'rerollOnce' | '!' | '!!' | 'xo' | 'ra' | 'min' | 'max')
  | ('selections' | 'filter' | 'success' | 'failure' | 'criticalSuccess' | 'criticalFailure')
>;

const EXPLOSIONS: Readonly<Record<Explosion['style'], { repeats: boolean; addsDice: boolean }>> = {
  '!': { repeats: true, addsDice: true },
  '!!': { repeats: true, addsDice: false },
  xo: { repeats: false, addsDice: true },
  ra: { repeats: false, addsDice: true },
};

/**
 * The numbers that a pool's modifiers compare faces with, in no particular order. Every modifier
 * must treat all faces between two such numbers alike, because bounds and odds handle those faces
 * together (face-runs.ts).
 */
export function thresholdsOf(pool: KnownPool): number[] {
  const { rerollAlways, rerollOnce, explosion, min, max, filter, success, failure } = pool;
  const thresholds: number[] = [];
  for (const { target } of rerollAlways) thresholds.push(target);
  for (const { target } of rerollOnce) thresholds.push(target);
  if (explosion) thresholds.push(explosion.when.target);
  if (min !== undefined) thresholds.push(min);
  if (max !== undefined) thresholds.push(max);
  if (filter) for (const { target } of filter.conditions) thresholds.push(target);
  if (success) thresholds.push(success.target);
  if (failure) thresholds.push(failure.target);
  return thresholds;
}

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
  return pool.faces ? Math.max(...pool.faces) : pool.lowestFace + pool.sides - 1;
}

/** A die's value after `min` and `max`. */
export function clamp({ min, max }: Pool, rolled: number): number {
  if (min !== undefined && rolled < min) return min;
  return max !== undefined && rolled > max ? max : rolled;
}

export function passesFilter({ filter }: Scoring, value: number): boolean {
  return filter === undefined || meetsAny(value, filter.conditions) === (filter.rule === 'keep');
}

/**
 * What a kept value adds to the total: the value itself, or 1, 0 or -1 if successes are counted.
 */
export function contributionOf(scoring: Scoring, value: number): number {
  if (!passesFilter(scoring, value)) return 0;
  const { success, failure } = scoring;
  if (success === undefined) return value;
  return Number(meets(value, success)) - Number(meets(value, failure));
}

/** The range of what the values in a range can add to the total. */
export function contributionRange(
  { filter, success, failure }: Scoring,
  { min, max }: Range,
): Range {
  if (success) return { min: failure ? -1 : 0, max: 1 };
  return filter ? { min: Math.min(min, 0), max: Math.max(max, 0) } : { min, max };
}

/** Whether each kept die adds exactly its face to the total. */
export function addsItsFace({ min, max, filter, success, failure }: KnownPool): boolean {
  return (min ?? max ?? filter ?? success ?? failure) === undefined;
}

/** Whether an extra throw can explode too, so that the number of throws has no upper bound. */
export function explodesRepeatedly({ explosion }: Pool): boolean {
  return explosion !== undefined && EXPLOSIONS[explosion.style].repeats;
}

/** Whether explosions can leave the pool with more dice than its count. */
export function addsDice({ explosion }: Pool): boolean {
  return explosion !== undefined && EXPLOSIONS[explosion.style].addsDice;
}

export function dropsLowest({ rule }: Selection): boolean {
  return rule === 'kh' || rule === 'dl';
}

/** How many dice a selection drops, out of `remaining`. */
export function droppedBy({ rule, count }: Selection, remaining: number): number {
  const named = Math.min(count, remaining);
  return rule === 'kh' || rule === 'kl' ? remaining - named : named;
}

/**
 * The combined effect of several selections on sorted dice: how many are dropped from the low end,
 * how many are kept, and how many are dropped from the high end.
 */
export interface Ranks {
  readonly lowDropped: number;
  readonly kept: number;
  readonly highDropped: number;
}

export function ranksOf({ selections }: Scoring, count: number): Ranks {
  let kept = count;
  let lowDropped = 0;
  for (const selection of selections) {
    const dropped = droppedBy(selection, kept);
    if (dropsLowest(selection)) lowDropped += dropped;
    kept -= dropped;
  }
  return { lowDropped, kept, highDropped: count - kept - lowDropped };
}
