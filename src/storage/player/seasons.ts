// What a player's object tells the seasons: daily results, and whether the player is ranked.
import { type CalendarDate, type Month, monthOf } from '../../mastermind/daily/calendar.ts';
import type { MessageToSeason, Ranking, RankingChange } from '../persistence/messages.ts';
import type { PlayerStore } from './store.ts';

/**
 * Present while the operator keeps the player off the leaderboards. It is kept when they are
 * deleted.
 */
const UNRANKED_KEY = 'unranked';

export function isRanked({ database }: PlayerStore): boolean {
  return database.get(UNRANKED_KEY) === undefined;
}

/** Sets the flag, and tells the seasons of `months`, which are those with a result of the player. */
export function setRanked(store: PlayerStore, ranked: boolean, months: readonly Month[]): void {
  if (ranked) store.database.delete(UNRANKED_KEY);
  else store.database.put(UNRANKED_KEY, true);
  if (months.length === 0) return;
  store.updateRecord({ rankingVersion: (store.record()?.rankingVersion ?? 0) + 1 });
  sendToSeasons(store, months, currentRanking(store));
}

/**
 * For a restore. A season that was saved after the player may have applied a later `setRanked`. This
 * sends the player's own flag again, with a version that the season will accept.
 */
export function reassertRanking(
  store: PlayerStore,
  applied: Ranking,
  months: readonly Month[],
): void {
  const { ranked, version } = currentRanking(store);
  if (applied.version < version || (applied.version === version && applied.ranked === ranked))
    return;
  store.updateRecord({ rankingVersion: applied.version });
  setRanked(store, ranked, months);
}

/** A season keeps an unranked player's results too, so that it can show them again later. */
export function sendResult(store: PlayerStore, date: CalendarDate, wonIn: number): void {
  const months = [monthOf(date)];
  // This season may not know yet that the player is unranked. Both messages are delivered in one
  // call.
  if (!isRanked(store)) sendToSeasons(store, months, currentRanking(store));
  const { life } = store.recordOrCreate();
  sendToSeasons(store, months, {
    kind: 'dailyResult',
    playerId: store.objectId,
    life,
    date,
    wonIn,
  });
}

export function sendToSeasons(
  { outbox }: PlayerStore,
  months: readonly Month[],
  message: MessageToSeason,
): void {
  for (const name of months) outbox.enqueue({ binding: 'SEASONS', name }, message);
}

function currentRanking(store: PlayerStore): RankingChange {
  const { life, rankingVersion: version = 0 } = store.recordOrCreate();
  return {
    kind: 'rankingChange',
    playerId: store.objectId,
    life,
    ranked: isRanked(store),
    version,
  };
}
