import type { Game, Peg, Variant } from '../api/game-operations.ts';
import { load, save } from '../storage.ts';
import { type Progress, progressOf } from './progress.ts';

const KEY = 'games';
const MOST_KEPT = 30;

/** What this browser knows of a game, and the API will not tell it again. */
export interface Possessions {
  readonly token?: string;
  readonly ownerToken?: string;
  /** The code that this person set for a friend. */
  readonly secret?: readonly Peg[];
  /** Whether the game was last opened to be played, not watched. */
  readonly playing?: boolean;
}

export interface SavedGame extends Possessions, Progress {
  readonly id: string;
  readonly variant: Variant | null;
  readonly startedAt: string;
  /** As first seen. A server that changed the secret would change the commitment too. */
  readonly commitment: string;
  readonly seenInPlay: boolean;
}

/** The last touched first. */
export function savedGames(): SavedGame[] {
  return load<SavedGame[]>(KEY) ?? [];
}

export function savedGame(id: string): SavedGame | undefined {
  return savedGames().find((saved) => saved.id === id);
}

export function draftKey(id: string): string {
  return `draft:${id}`;
}

export function remember(game: Game, possessions: Possessions = {}): void {
  const { id, commitment, startedAt, status, rules } = game;
  const firstSight = { id, commitment, startedAt, seenInPlay: status === 'PLAYING' };
  const saved = { ...firstSight, ...savedGame(id), ...possessions, ...progressOf(game) };
  const others = savedGames().filter((other) => other.id !== id);
  save(KEY, [{ ...saved, variant: rules.variant }, ...others]);
  if (others.length < MOST_KEPT) return;
  // A token cannot be had again, so a game that can still be played goes last.
  const spent = others.findLast((other) => other.status !== 'PLAYING' || !other.token);
  forget((spent ?? others.at(-1)!).id);
}

export function forget(id: string): void {
  save(
    KEY,
    savedGames().filter((saved) => saved.id !== id),
  );
  save(draftKey(id), null);
}
