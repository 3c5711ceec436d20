import { useLayoutEffect, useState } from 'preact/hooks';
import { Failure } from '../api/failure.ts';
import { type Game, TryToken } from '../api/game-operations.ts';
import { usePlayer } from '../api/player.ts';
import { request } from '../api/request.ts';
import { links, showAddress } from '../route.ts';
import { coverSecrets, savedGame, updateSavedGame } from '../saved/saved-games.ts';
import { isCodebreaker } from './use-game.ts';

/**
 * Returns the token to play with: the one in the link or, if that is wrong, the saved one. A link
 * may have been cut off or mistyped, so the token is checked with the server, and a valid one is
 * saved.
 */
export function useToken(id: string, linked: string, game: Game | undefined): string | undefined {
  const [refused, setRefused] = useState<readonly string[]>([]);
  const token = [linked, savedGame(id)?.token].find((each) => each && !refused.includes(each));
  const player = usePlayer();
  const isLoaded = game !== undefined && player !== undefined;
  // The server accepts any token from the game's own player, so checking it would prove nothing.
  const isOwn = isCodebreaker(player, game);

  useLayoutEffect(() => {
    if (!token) return;
    const saved = savedGame(id);
    if (saved?.secret) coverSecrets();
    updateSavedGame(id, { playing: true, token: saved?.token ?? token });
    if (token !== linked) showAddress(links.play(id, token));
    const cameFromServer = saved?.ownerToken && saved.token === token;
    if (!isLoaded || isOwn || cameFromServer) return;
    // This request continues after the screen closes, since the list of games needs its result too.
    void tryToken(id, token).then((verdict) => {
      if (verdict === 'RIGHT') updateSavedGame(id, { token });
      if (verdict !== 'WRONG') return;
      if (savedGame(id)?.token === token) updateSavedGame(id, { token: undefined });
      setRefused((others) => [...others, token]);
    });
  }, [id, linked, token, isLoaded, isOwn]);

  return token;
}

async function tryToken(gameId: string, token: string): Promise<'RIGHT' | 'WRONG' | 'UNKNOWN'> {
  try {
    await request(TryToken, { gameId, token });
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    const { code } = error.details;
    if (code === 'FORBIDDEN') return 'WRONG';
    if (code === 'TURN_CONFLICT' || code === 'GAME_OVER') return 'RIGHT';
  }
  return 'UNKNOWN';
}
