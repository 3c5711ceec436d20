// A player's main record. It is written with their first change, and says that the player exists.
// Their games, daily results, idempotency keys and rooms are stored by the files beside this one.
import { randomHex128 } from '../../random/secure.ts';
import type { StoredFormat } from '../persistence/stored-format.ts';
import { addRoomVersions } from './rooms.ts';

export interface StoredTally {
  readonly played: number;
  readonly wonWithoutHints: number;
  /** The games won, by the row on which they were won. */
  readonly wins: Readonly<Record<number, number>>;
}

/**
 * Daily games by date. A result is the number of guesses in a win, 0 for any other ending, or null
 * if the game ended too late to count. Format 1 also lists unfinished games, with null.
 */
export type DailyDays = Readonly<
  Record<string, readonly [gameNumber: number, result: number | null]>
>;

export interface PlayerRecord {
  /** The generation (see `PlayerRef`): when the player was created, a dash, and random digits. */
  readonly life: string;
  /**
   * The object's name, for backups (see object-name.ts). Absent until the object has learned it.
   */
  readonly name?: string;
  /** Games' tokens are derived from this, so that a retry can be given them again. */
  readonly secret: string;
  readonly changedAt: number;
  /** When to look next for games that have expired, or 0 before the first time. */
  readonly sweepAt: number;
  /**
   * These two counters let games be numbered and counted without writing this record at each start.
   */
  readonly deletedGames: number;
  readonly highestDeleted: number;
  /** The statistics of all games together, and of each named variant. */
  readonly tallies: Readonly<Record<string, StoredTally>>;
  /**
   * The latest daily games to end, all of one month. They are kept here so that one row stores both
   * a result and the statistics.
   */
  readonly recentDailies?: DailyDays;
  /** How often the operator has changed whether this generation is ranked. Absent means never. */
  readonly rankingVersion?: number;
}

export function newPlayerRecord(name: string | undefined): PlayerRecord {
  return {
    name,
    life: `${Date.now()}-${randomHex128().slice(0, 16)}`,
    secret: randomHex128(),
    changedAt: Date.now(),
    sweepAt: 0,
    deletedGames: 0,
    highestDeleted: 0,
    tallies: {},
  };
}

export const PLAYER_FORMAT: StoredFormat<PlayerRecord, PlayerRecord> = {
  key: 'player',
  migrations: [addRoomVersions],
  read: (record) => record,
  write: (state) => state,
};
