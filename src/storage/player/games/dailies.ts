// A player's daily games. An unfinished one is only a row among the player's games. When it ends,
// its number and result go into the main record, and move from there into a record for their month.
import {
  type CalendarDate,
  closesAt,
  type Month,
  monthOf,
} from '../../../mastermind/daily/calendar.ts';
import { dailyRules, pointsFor, resultOf } from '../../../mastermind/daily/challenge.ts';
import type { DailyHistory, Results } from '../../../mastermind/daily/streak.ts';
import type { Instant } from '../../../mastermind/game.ts';
import { Refusal } from '../../../refusal.ts';
import { newGame } from '../../game/moves.ts';
import type { Database } from '../../persistence/database.ts';
import { formatId } from '../../rpc/ids.ts';
import type { DailyDays } from '../format.ts';
import { sendResult } from '../seasons.ts';
import type { PlayerStore } from '../store.ts';
import type { NumberedGame } from './game-table.ts';
import { addGame } from './games.ts';

const PREFIX = 'daily:';
/** Followed by a date that the operator has excused. */
const EXCUSED_PREFIX = 'excused:';
/**
 * The open daily challenges that a deleted player had begun. Kept after deletion to prevent a
 * second try.
 */
const USED_DATES_KEY = 'spent';

export function findDaily(store: PlayerStore, date: CalendarDate): NumberedGame | null {
  const day = recentDailies(store)[date] ?? monthRecord(store, date)[date];
  if (day) return store.games.find(day[0]);
  const unfinished = store.games.unfinishedDailies(Date.parse(date));
  return unfinished.find(({ dailyDate }) => dailyDate === date) ?? null;
}

export function startDaily(store: PlayerStore, date: CalendarDate): NumberedGame {
  if (store.usedDates.value.includes(date)) {
    const message = `You began the challenge of ${date} before you deleted your data. Come back tomorrow.`;
    throw new Refusal('CONFLICT', 'ALREADY_PLAYED', message);
  }
  return addGame(store, newGame(dailyRules(date), null), date, null);
}

/** Records the end of a daily game. If the game counts, its result is sent to the season. */
export function endDaily(store: PlayerStore, date: CalendarDate, stored: NumberedGame): void {
  const { game, key, number } = stored;
  const wonIn = resultOf(game, date);
  addDay(store, date, [number, wonIn]);
  if (wonIn === null) return;
  sendResult(store, date, wonIn);
  const playerId = store.objectId;
  const gameId = formatId({ holder: 'player', objectId: playerId, key });
  const outcome = { won: wonIn > 0, guesses: game.turns.length, points: pointsFor(wonIn) };
  store.events.emit({ type: 'daily.ended', data: { playerId, gameId, date, ...outcome } });
}

export function isExcused({ database }: PlayerStore, date: CalendarDate): boolean {
  return database.get(EXCUSED_PREFIX + date) !== undefined;
}

export function excuseDay(store: PlayerStore, date: CalendarDate): void {
  // Deletion and retention reach only a player who has a main record.
  store.recordOrCreate();
  store.database.put(EXCUSED_PREFIX + date, true);
}

export function dailyHistory(store: PlayerStore): DailyHistory {
  const dates = store.database
    .list(EXCUSED_PREFIX)
    .map(([key]) => key.slice(EXCUSED_PREFIX.length));
  return { results: datesBegun(store), excused: new Set(dates) };
}

function dailyResults(store: PlayerStore): Results {
  const months = store.database.list<DailyDays>(PREFIX).map(([, month]) => month);
  const days = [...months, recentDailies(store)].flatMap((month) => Object.entries(month));
  return new Map(days.map(([date, [, result]]) => [date, result]));
}

/** The results, and null for each unfinished game. */
function datesBegun(store: PlayerStore): Results {
  const results = new Map(dailyResults(store));
  for (const { dailyDate } of store.games.unfinishedDailies()) results.set(dailyDate!, null);
  return results;
}

/** Filters `dates` to those for which this generation of the player has no result. */
export function datesWithoutResult(
  store: PlayerStore,
  generation: string,
  dates: readonly CalendarDate[],
): readonly CalendarDate[] {
  if (store.record()?.life !== generation) return dates;
  const results = dailyResults(store);
  return dates.filter((date) => results.get(date) == null);
}

/** The months whose seasons have been sent a result of the player, the earliest first. */
export function seasonsOf(store: PlayerStore): Month[] {
  const counted = [...dailyResults(store)].filter(([, result]) => result !== null);
  return [...new Set(counted.map(([date]) => monthOf(date)))].sort();
}

/** The open dates that this credential has begun, in this generation or an earlier one. */
export function openDatesBegun(store: PlayerStore): CalendarDate[] {
  const dates = new Set([...store.usedDates.value, ...datesBegun(store).keys()]);
  return [...dates].filter((date) => Date.now() < closesAt(date));
}

export function readUsedDates(database: Database): CalendarDate[] {
  return database.get(USED_DATES_KEY) ?? [];
}

export function setUsedDates({ database, usedDates }: PlayerStore, dates: CalendarDate[]): void {
  if (dates.length > 0) database.put(USED_DATES_KEY, dates);
  else if (usedDates.value.length > 0) database.delete(USED_DATES_KEY);
  usedDates.value = dates;
}

/** When the last of the used dates closes, so that their record can be deleted. */
export function usedDatesCloseAt({ usedDates }: PlayerStore): Instant | null {
  return usedDates.value.length === 0 ? null : Math.max(...usedDates.value.map(closesAt));
}

function monthRecord({ database }: PlayerStore, date: CalendarDate): DailyDays {
  return database.get(PREFIX + monthOf(date)) ?? {};
}

function recentDailies(store: PlayerStore): DailyDays {
  return store.record()?.recentDailies ?? {};
}

function addDay(store: PlayerStore, date: CalendarDate, day: DailyDays[CalendarDate]): void {
  const recent = recentDailies(store);
  const [earlier = date] = Object.keys(recent);
  const isSameMonth = monthOf(earlier) === monthOf(date);
  if (!isSameMonth) {
    store.database.put(PREFIX + monthOf(earlier), { ...monthRecord(store, earlier), ...recent });
  }
  store.updateRecord({ recentDailies: { ...(isSameMonth ? recent : {}), [date]: day } });
}
