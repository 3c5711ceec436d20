import { type RandomSource, uniformBelow } from '../random/source.ts';
import type { Pool } from './expression.ts';
import { checkTotal, MAX_THROWS, tooManyDice } from './limits.ts';
import { clamp, droppedBy, dropsLowest, meets, meetsAny, worth } from './modifiers.ts';

export interface Die {
  readonly sides: number;
  /** What it showed; under `!!`, the sum of its throws. */
  rolled: number;
  /** The same after `min` and `max`. */
  value: number;
  kept: boolean;
  /** The throws of a die that exploded under `!!`. */
  parts: number[] | undefined;
}

/** Where the dice of one roll come from, and how many have been thrown. */
export interface Cup {
  readonly source: RandomSource;
  thrown: number;
}

/**
 * Every die that a pool throws, in order. A seed replays for ever, so the order of the draws must
 * never change (docs/dice.md).
 */
export function throwPool(pool: Pool, count: number, cup: Cup): Die[] {
  const dice: Die[] = [];
  const { explosion } = pool;
  for (let started = 0; started < count; started++) {
    let face = throwUntilItStands(pool, cup, dice);
    const die = addDie(pool, face, true, dice);
    while (explosion !== undefined && meets(face, explosion.when)) {
      face = throwUntilItStands(pool, cup, dice);
      if (explosion.compounds) compound(pool, die, face);
      else addDie(pool, face, true, dice);
    }
  }
  if (pool.selections.length > 0) select(pool, dice);
  return dice;
}

export function totalOf(pool: Pool, dice: readonly Die[]): number {
  let total = 0;
  for (const die of dice) if (die.kept) total += worth(pool, die.value);
  return total;
}

/** The face that stands after rerolls. Those that do not stand join `dice`, as not kept. */
function throwUntilItStands(pool: Pool, cup: Cup, dice: Die[]): number {
  let rerolledOnce = false;
  for (;;) {
    if (++cup.thrown > MAX_THROWS) throw tooManyDice(pool.position);
    const face = pool.lowestFace + uniformBelow(cup.source, pool.sides);
    if (!meetsAny(face, pool.rerollAlways)) {
      if (rerolledOnce || !meetsAny(face, pool.rerollOnce)) return face;
      rerolledOnce = true;
    }
    addDie(pool, face, false, dice);
  }
}

function addDie(pool: Pool, rolled: number, kept: boolean, dice: Die[]): Die {
  const value = kept ? clamp(pool, rolled) : rolled;
  const die: Die = { sides: pool.sides, rolled, value, kept, parts: undefined };
  dice.push(die);
  return die;
}

function compound(pool: Pool, die: Die, face: number): void {
  die.parts ??= [die.rolled];
  die.parts.push(face);
  die.rolled += face;
  checkTotal(die.rolled, pool.position);
  die.value = clamp(pool, die.rolled);
}

/** Of equal dice the leftmost is dropped first, from either end. */
function select(pool: Pool, dice: readonly Die[]): void {
  for (const selection of pool.selections) {
    const standing = dice.filter((die) => die.kept);
    const dropped = droppedBy(selection, standing.length);
    const sign = dropsLowest(selection) ? 1 : -1;
    const order = (one: Die, other: Die): number => sign * (one.value - other.value);
    // Abilities and advantage drop one die, and a search for it is far quicker than a sort.
    if (dropped === 1) {
      standing.reduce((first, die) => (order(die, first) < 0 ? die : first)).kept = false;
    } else if (dropped > 1) {
      for (const die of standing.sort(order).slice(0, dropped)) die.kept = false;
    }
  }
}
