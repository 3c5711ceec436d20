import type { Game, Instant } from '../mastermind/game.ts';

export const FORMAT = 1;

/** The one row that a game's object stores. A change to this shape needs a new `FORMAT`. */
export interface GameRecord {
  readonly format: typeof FORMAT;
  readonly game: Game;
  readonly tokenHash: string;
  readonly ownerTokenHash: string;
  readonly changedAt: Instant;
}

export function readRecord(json: string): GameRecord {
  const record: GameRecord = JSON.parse(json);
  // After a rollback, guessing at a newer format and saving it could lose moves.
  if (record.format !== FORMAT) throw new Error(`Stored game has unknown format ${record.format}`);
  return record;
}
