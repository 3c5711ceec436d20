// The messages that objects send each other through their outboxes. A message can wait in storage
// through a deploy, so these shapes may only gain optional fields.
import type { CalendarDate } from '../../mastermind/daily/calendar.ts';
import type { PlayerRef } from '../../people/player-ref.ts';

/** A `PlayerRef` as it is stored and sent between objects, where the generation is named `life`. */
export interface StoredPlayerRef {
  readonly playerId: string;
  readonly life: string;
}

export function storePlayerRef({ playerId, generation }: PlayerRef): StoredPlayerRef {
  return { playerId, life: generation };
}

export function loadPlayerRef({ playerId, life }: StoredPlayerRef): PlayerRef {
  return { playerId, generation: life };
}

/** From a player to a season, a match or a table. */
export interface PlayerDeleted extends StoredPlayerRef {
  readonly kind: 'playerErased';
}

/** From a player to a season. */
export interface DailyResult extends StoredPlayerRef {
  readonly kind: 'dailyResult';
  readonly date: CalendarDate;
  /** The number of guesses in a win, or 0 for a game that was not won. */
  readonly wonIn: number;
}

export interface Ranking {
  readonly ranked: boolean;
  /** Rises with each change in one generation of the player, so that a late message is ignored. */
  readonly version: number;
}

/** From a player to a season: the operator has taken them off the leaderboard, or put them back. */
export interface RankingChange extends StoredPlayerRef, Ranking {
  readonly kind: 'rankingChange';
}

/**
 * From a player to a match or a table, to ask whether they are still in it. If they are not, the
 * room sends a `RoomUpdate`.
 */
export interface RoomCheck {
  readonly kind: 'roomCheck';
  readonly playerId: string;
}

/** From a player to a match or a table: the name that they typed is to be replaced by their alias. */
export interface NameReset {
  readonly kind: 'nameReset';
  readonly playerId: string;
}

/** From a match or a table to a player. */
export interface RoomUpdate {
  /**
   * `roomOver`: the match has ended, or the player has lost their seat at the table.
   * `roomGone`: the room holds nothing of theirs any more.
   */
  readonly kind: 'roomOver' | 'roomGone';
  readonly objectId: string;
  /** The room's version at the time. A player can rejoin a table, so a late message must not count. */
  readonly version?: number;
}

/** From a rematch to the original match. `objectId` is the rematch's id. */
export interface RematchCreated {
  readonly kind: 'rematchCreated';
  readonly objectId: string;
  readonly offeredBy: 0 | 1;
}

/** From a match to its rematch, which is called off if it is still waiting. */
export interface RematchWithdrawn {
  readonly kind: 'rematchWithdrawn';
}

export type MessageToMatch = MessageToRoom | RematchCreated | RematchWithdrawn;
export type MessageToRoom = PlayerDeleted | RoomCheck | NameReset;
export type MessageToSeason = PlayerDeleted | DailyResult | RankingChange;
export type Message = MessageToMatch | MessageToSeason | RoomUpdate;
