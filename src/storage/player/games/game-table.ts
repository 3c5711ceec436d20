// A player's games in SQL. A row's id holds the game's status in its high bits and its number in the
// low ones. The games of one status are then adjacent and in order, so lists need no billed index.
// Unfinished daily games have a range of ids of their own, so that they can be found the same way.
import { countsUntil } from '../../../mastermind/daily/calendar.ts';
import type { GameStatus, Instant } from '../../../mastermind/game.ts';
import { type HeldGame, packGame, unpackGame } from '../../game/packed-game.ts';
import { STORED_STATUSES } from '../../game/stored-game.ts';
import type { Cached, Database, SqlTable } from '../../persistence/database.ts';
import { numberIn, type Page, type PageRequest, pageOf } from '../../rpc/page.ts';

const GAMES_TABLE: SqlTable = {
  name: 'games',
  create: `CREATE TABLE games (
    slot INTEGER PRIMARY KEY,
    changed_at INTEGER NOT NULL,
    kept_until INTEGER NOT NULL,
    game TEXT NOT NULL)`,
};

/** The order is stored. A daily game that was started in format 1 is in the range `PLAYING`. */
const RANGES = [...STORED_STATUSES, 'PLAYING_DAILY'] as const;
type Range = (typeof RANGES)[number];
const PLAYING_RANGES: readonly Range[] = ['PLAYING', 'PLAYING_DAILY'];

const SLOTS_PER_RANGE = 2 ** 32;
const IN_ANY_RANGE = `slot IN (${RANGES.map(() => '?')})`;
const EXPIRY = 'max(changed_at + ?, kept_until)';

type GameRow = { slot: number; game: string };

export interface NumberedGame extends HeldGame {
  /** From 1, in the order in which the player's games were started. */
  readonly number: number;
}

export class GameTable {
  readonly #database: Database;
  /** The game that was stored last. The next move is most likely in that game. */
  readonly #latest: Cached<NumberedGame | null>;
  readonly #newestNumber: Cached<number>;

  constructor(database: Database) {
    this.#database = database;
    this.#latest = database.cached<NumberedGame | null>(() => null);
    this.#newestNumber = database.cached(() => {
      const [newest] = this.#newestBefore(SLOTS_PER_RANGE - 1, RANGES, 1);
      return newest ? numberOf(newest) : 0;
    });
  }

  find(number: number): NumberedGame | null {
    if (this.#latest.value?.number === number) return this.#latest.value;
    const [row] = this.#read(`WHERE ${IN_ANY_RANGE}`, ...slotsOf(number));
    return row ? gameIn(row) : null;
  }

  /** The daily games that are being played. With `since`, most older ones are left out. */
  unfinishedDailies(since: Instant = 0): NumberedGame[] {
    const where = 'WHERE slot > ? AND kept_until > ?';
    return this.#read(where, slotOf('PLAYING_DAILY', 0), since).map(gameIn);
  }

  /** The number of the newest game that is stored, or 0. */
  newestNumber(): number {
    return this.#newestNumber.value;
  }

  page({ size, after }: PageRequest, status: GameStatus | null): Page<NumberedGame> {
    const before = numberIn(after, SLOTS_PER_RANGE - 1);
    const rows = this.#newestBefore(before, rangesOf(status), size + 1);
    return pageOf(rows, size, (row) => ({ cursor: `${numberOf(row)}`, node: gameIn(row) }));
  }

  insert(stored: NumberedGame): void {
    const keptUntil = stored.dailyDate === null ? 0 : countsUntil(stored.dailyDate);
    const values = [slotFor(stored), Date.now(), keptUntil, packGame(stored)];
    this.#database.execute(GAMES_TABLE, 'INSERT INTO games VALUES (?, ?, ?, ?)', ...values);
    this.#latest.value = stored;
    this.#newestNumber.value = stored.number;
  }

  /** Stores a move. Only a game that is being played can change. */
  update(stored: NumberedGame): void {
    this.#database.execute(
      GAMES_TABLE,
      'UPDATE games SET slot = ?, changed_at = ?, game = ? WHERE slot IN (?, ?)',
      slotFor(stored),
      Date.now(),
      packGame(stored),
      ...slotsOf(stored.number, PLAYING_RANGES),
    );
    this.#latest.value = stored;
  }

  delete({ number }: NumberedGame): void {
    const statement = `DELETE FROM games WHERE ${IN_ANY_RANGE}`;
    this.#database.execute(GAMES_TABLE, statement, ...slotsOf(number));
    this.#latest.invalidate();
    this.#newestNumber.invalidate();
  }

  expired(retention: number, limit: number): NumberedGame[] {
    return this.#read(`WHERE ${EXPIRY} <= ? LIMIT ?`, retention, Date.now(), limit).map(gameIn);
  }

  /** When the next game expires, or null if there is none. */
  nextExpiry(retention: number): Instant | null {
    const query = `SELECT min(${EXPIRY}) AS expiry FROM games`;
    const [row] = this.#database.select<{ expiry: Instant | null }>(GAMES_TABLE, query, retention);
    return row?.expiry ?? null;
  }

  #newestBefore(number: number, ranges: readonly Range[], limit: number): GameRow[] {
    const where = 'WHERE slot > ? AND slot < ? ORDER BY slot DESC LIMIT ?';
    return ranges
      .flatMap((range) => this.#read(where, slotOf(range, 0), slotOf(range, number), limit))
      .sort((one, other) => numberOf(other) - numberOf(one));
  }

  #read(where: string, ...values: number[]): GameRow[] {
    return this.#database.select(GAMES_TABLE, `SELECT slot, game FROM games ${where}`, ...values);
  }
}

function rangesOf(status: GameStatus | null): readonly Range[] {
  if (status === null) return RANGES;
  return status === 'PLAYING' ? PLAYING_RANGES : [status];
}

function slotOf(range: Range, number: number): number {
  return RANGES.indexOf(range) * SLOTS_PER_RANGE + number;
}

/** The slots that the game with this number could be in. */
function slotsOf(number: number, ranges: readonly Range[] = RANGES): number[] {
  return ranges.map((range) => slotOf(range, number));
}

function slotFor({ game, dailyDate, number }: NumberedGame): number {
  const isPlayingDaily = game.status === 'PLAYING' && dailyDate !== null;
  return slotOf(isPlayingDaily ? 'PLAYING_DAILY' : game.status, number);
}

function numberOf({ slot }: GameRow): number {
  return slot % SLOTS_PER_RANGE;
}

function gameIn(row: GameRow): NumberedGame {
  return Object.assign(unpackGame(row.game), { number: numberOf(row) });
}
