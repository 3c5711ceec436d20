import type { Pool } from './expression.ts';
import { clamp, highestFace, meets, meetsAny, showsItsFace, worth } from './modifiers.ts';
import { type Range, rangeOf, spanOf } from './range.ts';

/** Neighbouring faces that every modifier treats alike. A million sides make only a few. */
export interface Stretch extends Range {
  /** In how many ways each of these faces comes to stand after rerolls. */
  readonly weight: number;
  readonly explodes: boolean;
}

/** The faces that can stand after rerolls, in ascending order. */
export function stretchesOf(pool: Pool): Stretch[] {
  const { rerollAlways, rerollOnce, explosion, lowestFace } = pool;
  // Most dice are plain, and every roll asks.
  if (rerollAlways.length + rerollOnce.length === 0 && !explosion && showsItsFace(pool)) {
    return [{ min: lowestFace, max: highestFace(pool), weight: 1, explodes: false }];
  }
  const standing = splitFaces(pool).filter(({ min }) => !meetsAny(min, rerollAlways));
  let faces = 0;
  let rerolled = 0;
  for (const range of standing) {
    faces += spanOf(range);
    if (meetsAny(range.min, rerollOnce)) rerolled += spanOf(range);
  }
  return standing.map(({ min, max }) => {
    // Of all pairs of throws, a face stands as the first, or as the second after a rerolled one.
    const weight = rerolled === 0 ? 1 : rerolled + (meetsAny(min, rerollOnce) ? 0 : faces);
    return { min, max, weight, explodes: meets(min, explosion?.when) };
  });
}

function splitFaces(pool: Pool): Range[] {
  const { rerollAlways, rerollOnce, explosion, success, failure } = pool;
  const conditions = [...rerollAlways, ...rerollOnce, explosion?.when, success, failure];
  const marks = [pool.min, pool.max, ...conditions.map((condition) => condition?.target)];
  const highest = highestFace(pool);
  const ends = [highest];
  for (const mark of marks) if (mark !== undefined) ends.push(mark - 1, mark);
  const ranges: Range[] = [];
  let min = pool.lowestFace;
  for (const max of ends.sort((one, other) => one - other)) {
    if (max < min || max > highest) continue;
    ranges.push({ min, max });
    min = max + 1;
  }
  return ranges;
}

export function weightOf(stretches: readonly Stretch[]): number {
  return stretches.reduce((sum, stretch) => sum + stretch.weight * spanOf(stretch), 0);
}

export function chanceToExplode(stretches: readonly Stretch[]): number {
  return weightOf(stretches.filter(({ explodes }) => explodes)) / weightOf(stretches);
}

/** What the faces of a stretch add to a total: one amount for them all, or each its own number. */
export function worthOf(pool: Pool, { min, max }: Range): Range {
  return rangeOf([worth(pool, clamp(pool, min)), worth(pool, clamp(pool, max))]);
}
