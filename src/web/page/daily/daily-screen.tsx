import type { VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import type { Rules } from '../api/game-operations.ts';
import { useAsync } from '../api/hooks.ts';
import { request } from '../api/request.ts';
import { Board, SecretRow } from '../board/board.tsx';
import { useMutation, useShown } from '../mutations/hooks.ts';
import { links, type ScreenProps, showAddress } from '../route.ts';
import { savedGames, saveGame } from '../saved/saved-games.ts';
import { MutationButton } from '../ui/mutation-button.tsx';
import { FailureNotice, Loading } from '../ui/notice.tsx';
import { RequirePlayer } from '../ui/require-player.tsx';
import { addDays, isDate, monthOf, useClock } from './calendar.ts';
import { DailyGame } from './daily-game.tsx';
import { type DayProps, DayView } from './day-view.tsx';
import { ReadDay } from './operations.ts';
import { useStandings } from './standings.tsx';
import { words } from './words.ts';
import './daily.css';

/** Today's challenge, or the earlier one that the link names. */
export function DailyScreen({ parameters: { date = '' } }: ScreenProps): VNode {
  const linked = isDate(date) ? date : undefined;
  return <RequirePlayer>{({ id }) => <Challenge linked={linked} playerId={id} />}</RequirePlayer>;
}

function Challenge({ linked, playerId }: { linked?: string; playerId: string }): VNode {
  const clock = useClock();
  const { today } = clock;
  // At midnight the screen moves on to the new date, unless a game is in play.
  const [held, hold] = useState(linked);
  const date = held ?? today;
  useShown(date);
  const month = monthOf(date);
  const variables = { date, month, playerId, today, yesterday: addDays(today, -1) };
  const { data, failure, retry } = useAsync(
    variables,
    async (signal) => {
      const day = await request(ReadDay, variables, { signal });
      const game = day.viewer?.dailyGame;
      if (game) saveGame(game, { ownerId: playerId, playing: true });
      return day;
    },
    { live: true },
  );
  const day = data?.daily?.date === date ? data : undefined;
  // The leaderboard is fetched in parallel with the day, to save a round trip.
  const standings = useStandings(month);
  const game = savedGames().find((each) => each.dailyDate === date && each.ownerId === playerId);

  useLayoutEffect(() => {
    if (date !== today) showAddress(links.day(date));
  }, [date, today]);

  const notice = <FailureNotice failure={failure} retry={retry} />;
  const props = { date, clock, day, playerId, standings, notice };
  if (game) return <DailyGame key={game.id} {...props} id={game.id} onPlaying={() => hold(date)} />;
  if (day?.daily) return <NotStartedDay {...props} rules={day.daily.rules} />;
  return <div class="narrow">{failure ? notice : <Loading />}</div>;
}

function NotStartedDay({ rules, ...props }: DayProps & { rules: Rules }): VNode {
  const { date, clock } = props;
  const starting = useMutation('startDaily', date);
  return (
    <DayView {...props}>
      <Board rules={rules}>
        <SecretRow rules={rules} />
        <div class="day-intro stack">
          {date === clock.today ? (
            <>
              <p>{words.pitch}</p>
              <p class="quiet">{words.scoring}</p>
              <FailureNotice failure={starting.refusal} />
              <MutationButton
                mutation={starting}
                label={words.start}
                onClick={() => starting.run({ date })}
              />
            </>
          ) : (
            <>
              <p>{date > clock.today ? words.notYet : words.notPlayed}</p>
              <a class="button primary" href={links.daily}>
                {words.toToday}
              </a>
            </>
          )}
        </div>
      </Board>
    </DayView>
  );
}
