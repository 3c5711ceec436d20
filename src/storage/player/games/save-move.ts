import type { PlayerStore } from '../store.ts';
import { endDaily } from './dailies.ts';
import type { NumberedGame } from './game-table.ts';
import { countGames } from './tallies.ts';

/** Stores a move. If it ends the game, this also updates the statistics and the daily results. */
export function saveMove(store: PlayerStore, stored: NumberedGame): void {
  const { game, dailyDate } = stored;
  store.games.update(stored);
  if (game.status === 'PLAYING') return;
  countGames(store, [game]);
  if (dailyDate !== null) endDaily(store, dailyDate, stored);
}
