// A season's part in a restore: finding its month, and deleting results that no player's object
// holds.
import { type CalendarDate, dateAt, type Month, monthOf } from '../../mastermind/daily/calendar.ts';
import type { Database } from '../persistence/database.ts';
import type { Ranking, StoredPlayerRef } from '../persistence/messages.ts';
import { dayOf, replaceRow, rowOf } from './apply-message.ts';
import {
  type RankingRecord,
  type ResultsByDay,
  rankingKey,
  type SeasonRecord,
  STANDINGS,
  type StandingRow,
} from './format.ts';
import { findRow, SELECT } from './leaderboard.ts';

/** Each listed player costs the restore one call. */
const PLAYERS_PER_PAGE = 200;
const MONTHS_SEARCHED = 1200;

export interface PlayerResults extends StoredPlayerRef {
  readonly dates: readonly CalendarDate[];
  /** The last change of their ranking that the season has applied, if there was one. */
  readonly ranking?: Ranking;
}

/**
 * Finds a season's month. An id cannot be turned back into its name, so this tries each month, from
 * next month backwards.
 */
export function findMonth(seasons: DurableObjectNamespace, id: DurableObjectId): Month | null {
  const now = new Date();
  for (let back = -1; back < MONTHS_SEARCHED; back++) {
    const month = monthOf(dateAt(Date.UTC(now.getUTCFullYear(), now.getUTCMonth() - back)));
    if (seasons.idFromName(month).equals(id)) return month;
  }
  return null;
}

/** One page of the players who have results here, ranked or not, in the order of their ids. */
export function listResults(database: Database, month: Month, after: string): PlayerResults[] {
  const query = `${SELECT} WHERE player_id > ? ORDER BY player_id LIMIT ?`;
  const ranked = database
    .select<StandingRow>(STANDINGS, query, after, PLAYERS_PER_PAGE)
    .map((row) => ({ ...row, results: JSON.parse(row.results) as ResultsByDay }));
  const prefix = rankingKey('');
  const unranked = database
    .list<RankingRecord>(prefix)
    .flatMap(([key, { playerId, withheld: results }]) =>
      results && playerId > after ? [{ playerId, life: key.slice(prefix.length), results }] : [],
    );
  return [...ranked, ...unranked]
    .sort((a, b) => (a.playerId < b.playerId ? -1 : 1))
    .slice(0, PLAYERS_PER_PAGE)
    .map(({ playerId, life, results }) => ({
      playerId,
      life,
      dates: Object.keys(results).map((day) => `${month}-${day.padStart(2, '0')}`),
      ranking: rankingIn(database.get<RankingRecord>(rankingKey(life))),
    }));
}

function rankingIn(record: RankingRecord | undefined): Ranking | undefined {
  return record && { ranked: record.withheld === null, version: record.version };
}

/** Unlike a deletion, this leaves no tombstone: the player may send these results again. */
export function dropResults(
  database: Database,
  totals: SeasonRecord,
  dropped: PlayerResults,
): SeasonRecord {
  const days = dropped.dates.map(dayOf);
  const remainderOf = (results: ResultsByDay): ResultsByDay =>
    Object.fromEntries(Object.entries(results).filter(([day]) => !days.includes(Number(day))));
  const key = rankingKey(dropped.life);
  const ranking = database.get<RankingRecord>(key);
  const found = findRow(database, dropped.playerId);
  const row = found?.life === dropped.life ? found : undefined;
  const kept = remainderOf(ranking?.withheld ?? JSON.parse(row?.results ?? '{}'));
  if (Object.keys(kept).length === 0) database.delete(key);
  else if (ranking?.withheld) database.put<RankingRecord>(key, { ...ranking, withheld: kept });
  return row ? replaceRow(database, totals, row, rowOf(row, kept)) : totals;
}
