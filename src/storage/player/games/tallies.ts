// A tally is a set of statistics. The overall tally and those of the named variants are in the
// player's main record, so the end of such a game updates them with one row. Each set of custom
// rules has its own record.
import type { Game } from '../../../mastermind/game.ts';
import { type Rules, rulesId, variantOf } from '../../../mastermind/rules.ts';
import {
  countsInStatistics,
  EMPTY_TALLY,
  type Tally,
  withGame,
} from '../../../mastermind/statistics.ts';
import type { StoredTally } from '../format.ts';
import type { PlayerStore } from '../store.ts';

const ALL_RULES = 'all';

export function readTally(store: PlayerStore, rules: Rules | null): Tally {
  const name = rules === null ? ALL_RULES : variantOf(rules);
  const tally =
    name === null ? store.database.get<StoredTally>(keyOf(rules!)) : store.record()?.tallies[name];
  return tally ?? EMPTY_TALLY;
}

/** Writes each tally once, however many of the games belong to it. */
export function countGames(store: PlayerStore, games: readonly Game[]): void {
  const counted = games.filter(countsInStatistics);
  if (counted.length === 0) return;
  const tallies = { ...store.recordOrCreate().tallies };
  tallies[ALL_RULES] = counted.reduce(withGame, readTally(store, null));
  for (const [key, sameRules] of Map.groupBy(counted, ({ rules }) => keyOf(rules))) {
    const { rules } = sameRules[0]!;
    const tally = sameRules.reduce(withGame, readTally(store, rules));
    const variant = variantOf(rules);
    if (variant === null) store.database.put<StoredTally>(key, tally);
    else tallies[variant] = tally;
  }
  store.updateRecord({ tallies, changedAt: Date.now() });
}

function keyOf(rules: Rules): string {
  return `tally:${rulesId(rules)}`;
}
