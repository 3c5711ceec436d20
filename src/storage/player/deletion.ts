// The two ways in which a player's data is deleted: at their request, and by retention.
import { monthCountsUntil } from '../../mastermind/daily/calendar.ts';
import type { Instant } from '../../mastermind/game.ts';
import type { PlayerDeleted } from '../persistence/messages.ts';
import type { PlayerRecord } from './format.ts';
import { openDatesBegun, seasonsOf, setUsedDates } from './games/dailies.ts';
import { deleteGames } from './games/games.ts';
import { recordedName, syncNameAfterDeletion } from './object-name.ts';
import { checkRooms, countRooms, sendToRooms } from './rooms.ts';
import { isRanked, sendToSeasons, setRanked } from './seasons.ts';
import type { PlayerStore } from './store.ts';

const GAMES_PER_SWEEP = 1000;
/**
 * A sweep, which deletes expired games, reads all of a player's games. So sweeps are limited to
 * this many in one retention period.
 */
const SWEEPS_PER_PERIOD = 100;

/** Deletes the player's own data, and sends a message to every object that holds more. */
export function deletePlayer(store: PlayerStore, { life }: PlayerRecord): void {
  const message: PlayerDeleted = { kind: 'playerErased', playerId: store.objectId, life };
  sendToSeasons(store, seasonsOf(store), message);
  sendToRooms(store, message);
  store.events.emit({ type: 'player.deleted', data: { playerId: store.objectId } });
  clear(store);
}

/**
 * Deletes the player's data, except unsent messages, events, and two things that starting again
 * must not undo: the open daily challenges that they have begun, and their removal from the
 * leaderboards.
 */
function clear(store: PlayerStore): void {
  const usedDates = openDatesBegun(store);
  const ranked = isRanked(store);
  const name = recordedName(store.database);
  store.clear();
  setUsedDates(store, usedDates);
  if (!ranked) setRanked(store, false, []);
  syncNameAfterDeletion(store, name);
}

export function nextSweepAt({ sweepAt, life }: PlayerRecord, retention: number): Instant {
  const createdAt = Number.parseInt(life, 10);
  return sweepAt || createdAt + retention;
}

/** Deletes the games that have expired, and returns their keys. Deletes an expired player too. */
export function sweep(store: PlayerStore, retention: number): string[] {
  const expired = store.games.expired(retention, GAMES_PER_SWEEP);
  const playerExpiry = expiryWithoutGames(store, retention);
  deleteGames(store, expired);
  const now = Date.now();
  const gameExpiry = store.games.nextExpiry(retention);
  // A crash while joining a room can leave a stale pointer, which would stop the player from
  // expiring.
  if (gameExpiry === null) checkRooms(store);
  const next = gameExpiry ?? playerExpiry;
  if (next <= now && expired.length < GAMES_PER_SWEEP) clear(store);
  else store.updateRecord({ sweepAt: next <= now ? now : clampSweepTime(next, retention) });
  return expired.map(({ key }) => key);
}

function expiryWithoutGames(store: PlayerStore, retention: number): Instant {
  if (countRooms(store) > 0) return Number.POSITIVE_INFINITY;
  // The player must be kept as long as their leaderboard entries, or deleting them could not find
  // those.
  const lastSeason = seasonsOf(store).at(-1);
  const lastResult = lastSeason === undefined ? 0 : monthCountsUntil(lastSeason);
  return Math.max(store.recordOrCreate().changedAt, lastResult) + retention;
}

/** Keeps the next sweep from coming too soon after this one, or too late for a game started now. */
function clampSweepTime(moment: Instant, retention: number): Instant {
  const soonest = Date.now() + Math.ceil(retention / SWEEPS_PER_PERIOD);
  return Math.min(Math.max(moment, soonest), Date.now() + retention);
}
