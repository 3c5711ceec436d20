import type { VNode } from 'preact';
import { type Pages, usePages } from '../api/hooks.ts';
import { request } from '../api/request.ts';
import { formatDate, formatNumber } from '../language.ts';
import { ColumnTitles } from '../ui/column-titles.tsx';
import { FailureNotice, Loading } from '../ui/notice.tsx';
import { words as youWords } from '../you/words.ts';
import { ReadStandings, type Standing } from './operations.ts';
import { words } from './words.ts';

const FIRST_PAGE = 10;
const LATER_PAGE = 50;

export function useStandings(month: string): Pages<Standing> {
  return usePages(month, async (after, signal) => {
    const first = after === null ? FIRST_PAGE : LATER_PAGE;
    return (await request(ReadStandings, { month, first, after }, { signal })).season?.standings;
  });
}

interface Props {
  readonly month: string;
  readonly players: number;
  readonly own: Standing | null;
  /** The visitor's leaderboard entry, with those just above and below it. */
  readonly neighbours: readonly Standing[];
  readonly playerId: string;
  readonly pages: Pages<Standing>;
}

/** The month's leaderboard: the top players, followed by the visitor and their neighbours. */
export function Standings({ month, players, own, neighbours, playerId, pages }: Props): VNode {
  const { data, more, failure, loading, retry } = pages;
  // A player can be in several of these lists. The later lists are more recent, so their entries
  // win.
  const byPlayer = new Map(
    [...(data ?? []), ...neighbours, ...(own ? [own] : [])].map((it) => [it.player.id, it]),
  );
  const standings = [...byPlayer.values()].sort((one, other) => one.rank - other.rank);
  // Players may be left out between the loaded pages and the neighbours, so a divider separates them.
  const firstNeighbour = neighbours[0]?.player.id;
  const dividerAbove = data?.some(({ player }) => player.id === firstNeighbour)
    ? undefined
    : firstNeighbour;
  return (
    <section class="card stack">
      <div class="space-between">
        <h2>{words.standings(formatDate(`${month}-01`, { month: 'long', year: 'numeric' }))}</h2>
        <span class="badge">{words.playerCount(players)}</span>
      </div>
      <FailureNotice failure={failure} retry={retry} />
      {loading && !data && <Loading />}
      {data && standings.length === 0 && <p class="quiet">{words.noStandings}</p>}
      {data && standings.length > 0 && (
        <table class="standings">
          <ColumnTitles titles={words.columns} />
          <tbody>
            {standings.map(({ rank, player, played, points }) => (
              <tr
                key={player.id}
                class={player.id === playerId ? 'own' : undefined}
                data-divider={player.id === dividerAbove ? '' : undefined}
              >
                <td>{formatNumber(rank)}</td>
                <th scope="row">
                  <span lang="en">{player.alias}</span>{' '}
                  {player.id === playerId && <span class="badge highlighted">{youWords.you}</span>}
                </th>
                <td>{played}</td>
                <td>{points}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
      {more && (
        <button type="button" class="button" aria-disabled={loading} onClick={more}>
          {words.more}
        </button>
      )}
      <p class="quiet">{words.forFun}</p>
    </section>
  );
}
