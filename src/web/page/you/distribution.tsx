import type { VNode } from 'preact';
import { formatNumber } from '../language.ts';
import { words } from './words.ts';
import './distribution.css';

/**
 * The chart always has bars up to this number of rows, even empty ones, since most wins take no
 * more.
 */
const USUAL_ROWS = 6;
const NOT_WON = 0;

interface Props {
  readonly played: number;
  readonly distribution: readonly { readonly guesses: number; readonly games: number }[];
  /** The number of rows that the visitor's win took, or 0 if they did not win. */
  readonly own?: number;
}

/** How many games were won on each row, and how many not at all. */
export function Distribution({ played, distribution, own }: Props): VNode {
  const games = new Map(distribution.map(({ guesses, games }) => [guesses, games]));
  const lastRow = Math.max(USUAL_ROWS, own ?? 0, ...games.keys());
  games.set(NOT_WON, played - distribution.reduce((sum, { games }) => sum + games, 0));
  const most = Math.max(1, ...games.values());
  const rows = [...Array.from({ length: lastRow }, (_, index) => index + 1), NOT_WON];
  return (
    <table class="distribution">
      <caption class="quiet">{words.distribution}</caption>
      <tbody>
        {rows.map((row) => (
          <tr key={row} class={row === own ? 'own' : undefined}>
            <th scope="row">{row === NOT_WON ? words.notWon : row}</th>
            <td>
              <span class="count" style={{ '--share': (games.get(row) ?? 0) / most }}>
                {formatNumber(games.get(row) ?? 0)}
                {row === own && <span class="badge highlighted">{words.you}</span>}
              </span>
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
