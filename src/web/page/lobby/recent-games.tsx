import type { VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { type GameSummary, ReadGame, ReadOwnGames } from '../api/game-operations.ts';
import { type Pages, usePages, useQuery } from '../api/hooks.ts';
import { usePlayer } from '../api/player.ts';
import { request } from '../api/request.ts';
import { describeRules, nameRules } from '../board/words.ts';
import { formatMoment } from '../language.ts';
import { pendingLabel } from '../mutations/hooks.ts';
import { describeProgress, nameDaily } from '../play/progress.ts';
import { links } from '../route.ts';
import {
  acceptGame,
  markGone,
  removeSavedGame,
  type SavedGame,
  savedGames,
  saveOwnGames,
} from '../saved/saved-games.ts';
import { FailureNotice } from '../ui/notice.tsx';
import { useCannotBecomePlayer } from '../ui/require-player.tsx';
import { words } from './words.ts';

const GAMES_AT_A_TIME = 30;

export function RecentGames(): VNode | null {
  const playerId = usePlayer()?.id;
  const [shown, setShown] = useState(GAMES_AT_A_TIME);
  const saved = savedGames();
  const own = useOwnGames(playerId);
  const isOwn = ({ ownerId }: SavedGame): boolean => ownerId !== undefined && ownerId === playerId;
  const games = saved.toSorted(
    (one, other) => Date.parse(other.startedAt) - Date.parse(one.startedAt),
  );
  const listed = own.data && new Set(own.data.map(({ id }) => id));
  const isUnlisted = (game: SavedGame): boolean => isOwn(game) && listed?.has(game.id) === false;
  if (games.length === 0 && !own.failure) return null;

  function showOlder(): void {
    setShown(shown + GAMES_AT_A_TIME);
    own.more?.();
  }

  return (
    <section class="card stack">
      <div class="space-between">
        <h2>{words.recent}</h2>
        {playerId && <a href={links.you}>{words.statistics}</a>}
      </div>
      <OnlyHere />
      <FailureNotice {...own} />
      <ul class="recent">
        {games.slice(0, shown).map((game) => (
          <RecentGame
            key={game.id}
            saved={game}
            isOwn={isOwn(game)}
            isUnlisted={isUnlisted(game)}
          />
        ))}
      </ul>
      {(games.length > shown || own.more) && (
        <button type="button" class="button" onClick={showOlder}>
          {words.older}
        </button>
      )}
    </section>
  );
}

/** The player's games, from the server. */
function useOwnGames(playerId: string | undefined): Pages<GameSummary> {
  return usePages(playerId ?? null, async (after, signal) => {
    const { viewer } = await request(ReadOwnGames, { first: GAMES_AT_A_TIME, after }, { signal });
    if (viewer) saveOwnGames(viewer.games.nodes, playerId!);
    return viewer?.games;
  });
}

function OnlyHere(): VNode | null {
  return useCannotBecomePlayer() ? <p class="quiet">{words.onlyHere}</p> : null;
}

interface GameProps {
  readonly saved: SavedGame;
  readonly isOwn: boolean;
  /** The server's list of the player's games leaves it out, so it was probably deleted elsewhere. */
  readonly isUnlisted: boolean;
}

/**
 * Refetches a game that is not in the server's list of the player's games, if it may have changed
 * or was stored without its rules.
 */
function useRefresh({ saved, isOwn, isUnlisted }: GameProps): void {
  const { id, status, variant, settings, ownerId, isGone } = saved;
  const mayBeStale = !isOwn && !isGone && (status === 'PLAYING' || !(variant || settings));
  const game = useQuery(ReadGame, mayBeStale || isUnlisted ? { id } : null, { live: true }).data
    ?.game;
  useLayoutEffect(() => {
    if (game) acceptGame(game);
    else if (game === null) markGone(id, isOwn ? ownerId : undefined);
  }, [id, game, isOwn, ownerId]);
}

/** The link to play a game. Undefined if the visitor can only watch it. */
function playLinkOf(
  { id, token, playing, dailyDate }: SavedGame,
  isOwn: boolean,
): string | undefined {
  if (isOwn && dailyDate) return links.day(dailyDate);
  return playing && (token || isOwn) ? links.play(id, token) : undefined;
}

function RecentGame(props: GameProps): VNode {
  const { saved, isOwn } = props;
  const { id, secret, startedAt, status, variant, settings, dailyDate, isGone } = saved;
  useRefresh(props);
  const pending = pendingLabel(id);
  const playLink = playLinkOf(saved, isOwn);
  const isMaker = secret || (isOwn && !playLink);
  const role = words.roles[isMaker ? 'maker' : playLink ? 'player' : 'watcher'];
  const name = nameRules(variant, settings);
  const progress = isGone ? words.gone : describeProgress(saved);
  return (
    <li>
      <a href={playLink ?? links.watch(id)}>
        <span class="space-between">
          <strong>{dailyDate ? nameDaily(dailyDate) : name}</strong>
          <span class={status === 'PLAYING' && !isGone && !pending ? 'badge highlighted' : 'badge'}>
            {pending ?? progress}
          </span>
        </span>
        {!variant && settings && <span class="quiet">{describeRules(settings)}</span>}
        <span class="quiet">
          {[dailyDate ? name : formatMoment(startedAt), role].filter(Boolean).join(' · ')}
        </span>
      </a>
      {isGone && (
        <button type="button" class="button" onClick={() => removeSavedGame(id)}>
          {words.removeFromList}
        </button>
      )}
    </li>
  );
}
