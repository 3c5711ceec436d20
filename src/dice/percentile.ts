import { ABILITY_NAMES, ABILITY_POOL, type Character } from './character.ts';
import type { Expression } from './expression.ts';
import { Odds } from './odds/odds.ts';

let percentileBySum: Map<number, number> | undefined;

/** The share of all characters whose six scores sum to less than this one's, from 0 to 100. */
export function percentileOf(character: Character): number {
  percentileBySum ??= tabulatePercentiles();
  return percentileBySum.get(ABILITY_NAMES.reduce((sum, name) => sum + character[name].score, 0))!;
}

function tabulatePercentiles(): Map<number, number> {
  const sixAbilities = ABILITY_NAMES.map((): Expression => ABILITY_POOL).reduce((left, right) => ({
    kind: 'arithmetic',
    position: 0,
    operator: '+',
    left,
    right,
  }));
  const odds = new Odds(sixAbilities);
  const percentiles = new Map<number, number>();
  let below = 0n;
  for (const { total, weight } of odds.outcomes) {
    percentiles.set(total, odds.chanceOf(100n * below));
    below += weight;
  }
  return percentiles;
}
