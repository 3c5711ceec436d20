import type { VNode } from 'preact';
import { type Game, ReadReview, type TurnReview } from '../api/game-operations.ts';
import { useQuery } from '../api/hooks.ts';
import { CodeView } from '../board/peg.tsx';
import { words as boardWords } from '../board/words.ts';
import { formatNumber, formatPercent, formatRoughly } from '../language.ts';
import { ColumnTitles } from '../ui/column-titles.tsx';
import { FailureNotice, Loading } from '../ui/notice.tsx';
import { words } from './words.ts';

export function Review({ game }: { game: Game }): VNode {
  const { data, failure, loading, retry } = useQuery(ReadReview, { id: game.id });
  const review = data?.game?.review;
  const all = game.rules.possibleCodes;
  const counts = [
    { value: all },
    ...(review ?? []).map((turn) => figureOf(turn, 'remainingAfter')),
  ];
  return (
    <section class="card stack">
      <h2>{words.review}</h2>
      <FailureNotice failure={failure} retry={retry} />
      {loading && <Loading />}
      {review && (
        <>
          <figure class="remaining-chart">
            <figcaption class="quiet">{words.narrowing}</figcaption>
            <ol
              style={{
                '--longest-count': Math.max(...counts.map((count) => formatCount(count).length)),
              }}
            >
              {counts.map((remaining, row) => (
                <RemainingBar
                  key={row}
                  label={row ? boardWords.row(row) : words.atStart}
                  remaining={remaining}
                  all={all}
                />
              ))}
            </ol>
          </figure>
          <Verdicts review={review} />
          {review.some(({ estimate }) => estimate) && <p class="quiet">≈ {words.estimated}</p>}
        </>
      )}
    </section>
  );
}

interface Figure {
  readonly value: number;
  readonly isEstimate?: boolean;
}

/** The exact figure if the server could compute it, and otherwise the server's estimate. */
function figureOf(review: TurnReview, name: 'remainingAfter' | 'skill' | 'luck'): Figure {
  const exact = review[name];
  return exact === null ? { value: review.estimate![name], isEstimate: true } : { value: exact };
}

function formatCount({ value, isEstimate }: Figure): string {
  return isEstimate ? `≈${formatRoughly(value)}` : formatNumber(value);
}

function percent({ value, isEstimate }: Figure): string {
  return `${isEstimate ? '≈' : ''}${formatPercent(value)}`;
}

interface RemainingBarProps {
  readonly label: string;
  readonly remaining: Figure;
  readonly all: number;
}

/**
 * A bar for the number of codes that remain. The scale is logarithmic, since each guess divides
 * that number.
 */
function RemainingBar({ label, remaining, all }: RemainingBarProps): VNode {
  const share = Math.log(remaining.value) / Math.log(all);
  return (
    <li>
      <span class="quiet">{label}</span>
      <span
        class={remaining.isEstimate ? 'field-bar estimated' : 'field-bar'}
        style={{ '--share': share }}
      />
      <strong>{formatCount(remaining)}</strong>
    </li>
  );
}

/**
 * A guess that could not have won counts as wasted only if it also gave less information than the
 * solver's guess.
 */
function isWasted(review: TurnReview): boolean {
  return !review.couldHaveWon && figureOf(review, 'skill').value < 1;
}

function Verdicts({ review }: { review: readonly TurnReview[] }): VNode {
  const wasted = review.map(isWasted);
  return (
    <>
      <table class="verdicts">
        <ColumnTitles titles={[words.row, words.skill, words.luck, words.solverGuess]} />
        <tbody>
          {review.map((verdict, index) => (
            <tr key={index}>
              <th scope="row">
                {index + 1}
                {wasted[index] && (
                  <span role="img" aria-label={words.couldNotWin}>
                    *
                  </span>
                )}
              </th>
              <td>{percent(figureOf(verdict, 'skill'))}</td>
              <td>{percent(figureOf(verdict, 'luck'))}</td>
              <td>
                <CodeView pegs={verdict.bestGuess.pegs} />
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      <p class="quiet">{words.reviewKey}</p>
      {wasted.includes(true) && <p class="quiet">* {words.couldNotWin}</p>}
    </>
  );
}
