// A player's games: starting, finding and deleting them, and who may play or delete one.
import type { CalendarDate } from '../../../mastermind/daily/calendar.ts';
import type { Game } from '../../../mastermind/game.ts';
import { publicGame } from '../../../mastermind/public-game.ts';
import { Refusal } from '../../../refusal.ts';
import type { GameAccess, GameWithContext } from '../../game/moves.ts';
import { wrongOwnerToken, wrongToken } from '../../game/refusals.ts';
import { hashOfToken } from '../../rpc/ids.ts';
import { deleteIdempotencyKey } from '../idempotency.ts';
import type { PlayerStore } from '../store.ts';
import { newGameKey, numberOfKey, type Tokens, tokensOf } from './game-keys.ts';
import type { NumberedGame } from './game-table.ts';
import { countGames } from './tallies.ts';

const MAX_GAMES = 100_000;

export function addGame(
  { games, recordOrCreate }: PlayerStore,
  game: Game,
  dailyDate: CalendarDate | null,
  requestName: string | null,
): NumberedGame {
  const { secret, deletedGames, highestDeleted } = recordOrCreate();
  const number = Math.max(games.newestNumber(), highestDeleted) + 1;
  if (number - deletedGames > MAX_GAMES) {
    const message = `The limit is ${MAX_GAMES} games for a player. Delete some to start another.`;
    throw new Refusal('LIMIT_EXCEEDED', 'TOO_MANY_GAMES', message, { limit: MAX_GAMES });
  }
  const stored = { key: newGameKey(secret, number), game, dailyDate, requestName, number };
  games.insert(stored);
  return stored;
}

export function findGame(store: PlayerStore, key: string): NumberedGame | null {
  const record = store.record();
  const stored = record && store.games.find(numberOfKey(record.secret, key));
  return stored?.key === key ? stored : null;
}

/** An unfinished game counts as played when it is deleted, so that deleting cannot avoid a loss. */
export function deleteGames(store: PlayerStore, deleted: readonly NumberedGame[]): void {
  const unfinished = deleted.map(({ game }) => game).filter(({ status }) => status === 'PLAYING');
  countGames(store, unfinished);
  for (const stored of deleted) {
    store.games.delete(stored);
    deleteIdempotencyKey(store.database, stored.requestName);
    const { deletedGames, highestDeleted } = store.recordOrCreate();
    store.updateRecord({
      deletedGames: deletedGames + 1,
      highestDeleted: Math.max(highestDeleted, stored.number),
    });
  }
}

export function showGame(
  { objectId }: PlayerStore,
  stored: NumberedGame,
  game = stored.game,
): GameWithContext {
  // If the player set the secret, the codebreaker is whoever holds the token, and is not known.
  const codebreaker = game.codemaker === 'SERVER' ? objectId : null;
  return Object.assign(publicGame(game), { playerId: codebreaker, dailyDate: stored.dailyDate });
}

export function checkMayPlay(store: PlayerStore, stored: NumberedGame, access: GameAccess): void {
  if (access.playerId === store.objectId && stored.game.codemaker === 'SERVER') return;
  if (stored.dailyDate !== null) {
    throw new Refusal('FORBIDDEN', 'NOT_YOUR_GAME', 'Only its own player can play a daily game.');
  }
  if (!holdsToken(store, stored, access, 'token')) throw wrongToken();
}

export function checkMayDelete(store: PlayerStore, stored: NumberedGame, access: GameAccess): void {
  if (stored.dailyDate !== null) {
    const message =
      'A daily game cannot be deleted alone. `deleteViewer` deletes it with the rest.';
    throw new Refusal('FORBIDDEN', 'CANNOT_DELETE_ALONE', message);
  }
  if (access.playerId === store.objectId || holdsToken(store, stored, access, 'ownerToken')) return;
  throw wrongOwnerToken();
}

function holdsToken(
  store: PlayerStore,
  { key }: NumberedGame,
  access: GameAccess,
  kind: keyof Tokens,
): boolean {
  return access.tokenHash === hashOfToken(tokensOf(store.record()!.secret, key)[kind]);
}
