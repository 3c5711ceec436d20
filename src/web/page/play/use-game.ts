import { useEffect, useRef, useState } from 'preact/hooks';
import { type Failure, onFailure } from '../api/failure.ts';
import { followGame } from '../api/follow-game.ts';
import type { Game } from '../api/game-operations.ts';
import { describeRow, type Row } from '../board/rows.tsx';
import { words as boardWords, describeCode } from '../board/words.ts';
import { announce } from '../ui/announcer.tsx';
import { describeStanding } from './progress.ts';
import { forget, remember, savedGame } from './saved-games.ts';

export interface LiveGame {
  readonly game?: Game;
  readonly failure?: Failure;
  /** Takes the game from a mutation's answer, which may come before or after the socket's. */
  accept(game: Game): void;
}

export function rowsOf({ turns }: Game): Row[] {
  return turns.map(({ code, feedback }) => ({ pegs: code.pegs, feedback }));
}

/** The newest version of a game that this page has seen. */
export function useGame(id: string, token: string | undefined): LiveGame {
  const [state, setState] = useState<Omit<LiveGame, 'accept'>>({});
  const newest = useRef<Game | null>(null);

  function accept(game: Game): void {
    const before = newest.current;
    if (before && game.version <= before.version) return;
    newest.current = game;
    // A link's token may be mistyped, so it does not replace one that is already kept.
    remember(game, token ? { token: savedGame(id)?.token ?? token, playing: true } : {});
    setState({ game });
    const news = before && describeNews(before, game);
    if (news) announce(news);
  }

  // biome-ignore lint/correctness/useExhaustiveDependencies: `accept` keeps its state in a ref
  useEffect(() => {
    const following = new AbortController();
    followGame(id, accept, following.signal).catch(
      onFailure(following.signal, (failure) => {
        if (failure.details.code === 'GAME_NOT_FOUND') forget(id);
        setState({ failure });
      }),
    );
    return () => following.abort();
  }, [id]);

  return { ...state, accept };
}

function describeNews(before: Game, game: Game): string {
  const news = rowsOf(game)
    .map((row, index) => describeRow(game.rules, index + 1, row))
    .slice(before.turns.length);
  if (game.secret) {
    news.push(
      `${describeStanding(game)}. ${boardWords.secret}: ${describeCode(game.secret.pegs)}.`,
    );
  }
  return news.join(' ');
}
