import type { VNode } from 'preact';
import { Person } from '../../rooms/name.tsx';
import { words as roomWords } from '../../rooms/words.ts';
import { LiveStatus } from '../../ui/live-status.tsx';
import type { Round } from '../operations.ts';
import { describeTask, isOver, nameOf, sidesFrom } from '../status.ts';
import { words } from '../words.ts';
import { Result } from './result.tsx';
import type { View } from './view.ts';

interface Props extends View {
  readonly shown: number;
  showRound(number: number): void;
}

export function Scoreboard({ shown, showRound, ...view }: Props): VNode {
  const { match, side, live } = view;
  const sides = sidesFrom(side);
  const isImpaired = live.connection === 'DELAYED' || live.connection === 'OFFLINE';
  // A player's points come from the opponent's attempt at their code.
  const pointsIn = ({ attempts }: Round): string =>
    sides.map((each) => attempts[1 - each]?.codemakerPoints ?? '–').join(' : ');
  return (
    <section class="card stack scoreboard" aria-label={words.score}>
      <ul class="seats">
        {sides.map((each) => {
          const seat = match.seats[each]!;
          const level = seat.computer && words.levels[seat.computer];
          return (
            <li key={seat.id} data-winner={seat.id === match.winner?.id ? '' : undefined}>
              <Person name={nameOf(seat)} tags={[each === side && roomWords.you, level]} />
              <strong class="points">
                {seat.points}
                <span class="visually-hidden"> {words.pointsUnit(seat.points)}</span>
              </strong>
              {!isOver(match) && <span class="quiet">{describeTask(seat)}</span>}
            </li>
          );
        })}
      </ul>
      {isOver(match) && <Result {...view} />}
      {match.rounds.length > 1 && (
        <fieldset class="round-list" aria-label={words.rounds}>
          {match.rounds.map((round) => (
            <button
              key={round.number}
              type="button"
              aria-pressed={round.number === shown}
              onClick={() => showRound(round.number)}
            >
              {words.round(round.number)} <strong>{pointsIn(round)}</strong>
            </button>
          ))}
        </fieldset>
      )}
      {!isOver(match) && (side === undefined || isImpaired) && (
        <LiveStatus
          class="waiting"
          connection={live.connection}
          live={words.watching}
          offline={words.notLive}
        />
      )}
    </section>
  );
}
