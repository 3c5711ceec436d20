import type { ComponentChildren, VNode } from 'preact';
import type { Game } from '../api/game-operations.ts';
import type { Pages } from '../api/hooks.ts';
import { Help } from '../board/help.tsx';
import { describeRules, nameRules } from '../board/words.ts';
import { formatDate, formatNumber } from '../language.ts';
import { describeGameStatus } from '../play/progress.ts';
import { links } from '../route.ts';
import { Figures } from '../ui/figures.tsx';
import { Heading } from '../ui/heading.tsx';
import { Icon } from '../ui/icon.tsx';
import { Loading } from '../ui/notice.tsx';
import { Distribution } from '../you/distribution.tsx';
import { addDays, type Clock, canStillCount, monthOf } from './calendar.ts';
import type { Day, Standing } from './operations.ts';
import { Standings } from './standings.tsx';
import { words } from './words.ts';

export interface DayProps {
  readonly date: string;
  readonly clock: Clock;
  /**
   * Undefined until the server has answered. A game that this browser has stored is shown
   * meanwhile.
   */
  readonly day?: Day;
  readonly playerId: string;
  readonly standings: Pages<Standing>;
  /** The error notice for the last request, if it failed. */
  readonly notice: ComponentChildren;
}

interface Props extends DayProps {
  readonly game?: Game;
  /** The game's board. */
  readonly children: ComponentChildren;
  /** The cards about the visitor's own game. */
  readonly gameCards?: ComponentChildren;
}

/**
 * The layout of the daily challenge: the board, the streak, the day's results and the month's
 * leaderboard.
 */
export function DayView(props: Props): VNode {
  const { date, clock, day, notice, game, children, gameCards } = props;
  const rules = game?.rules ?? day?.daily?.rules;
  const isInProgress = game?.status === 'PLAYING';
  const dayBefore = addDays(date, -1);
  const isYesterdayOpen =
    date === clock.today &&
    day?.viewer?.yesterday?.status === 'PLAYING' &&
    canStillCount(dayBefore);
  return (
    <div class="columns with-board day">
      <Heading title={words.title} badge={isInProgress ? describeGameStatus(game) : undefined}>
        {formatDate(date, { weekday: 'long', day: 'numeric', month: 'long' })} ·{' '}
        {rules && nameRules(rules.variant)}
        {rules && !game && <span class="rules-line">{describeRules(rules)}</span>}
      </Heading>
      <div class="stack">
        {notice}
        {isYesterdayOpen && (
          <p class="notice info">
            {words.unfinished} <a href={links.day(dayBefore)}>{words.finish}</a>
          </p>
        )}
        {isInProgress && !canStillCount(date) && <p class="notice info">{words.tooLate}</p>}
        {children}
      </div>
      <div class="stack day-figures">{day ? <DayFigures {...props} day={day} /> : <Loading />}</div>
      <div class="stack">
        {gameCards}
        <Help hasHints={false} />
      </div>
    </div>
  );
}

function DayFigures({ date, clock, day, playerId, standings, game }: Props & { day: Day }): VNode {
  const { played, distribution } = day.daily!;
  const { streak, standing } = day.viewer!;
  return (
    <>
      <section class="card stack">
        <div class="space-between">
          <h2>{date === clock.today ? words.today : formatDate(date)}</h2>
          <OtherDays date={date} today={clock.today} />
        </div>
        <Figures
          figures={[
            [words.streak, words.days(streak.current)],
            [words.longest, words.days(streak.longest)],
            [words.players, formatNumber(played)],
          ]}
        />
        <Distribution played={played} distribution={distribution} own={resultOf(date, game)} />
      </section>
      <Standings
        month={monthOf(date)}
        players={day.season?.players ?? 0}
        own={standing}
        neighbours={day.season?.standingsAround ?? []}
        playerId={playerId}
        pages={standings}
      />
    </>
  );
}

/**
 * The number of rows that a win took, or 0 for a loss. Undefined if the game is in progress, or
 * ended too late to count.
 */
export function resultOf(date: string, game?: Game): number | undefined {
  if (!game?.endedAt || !canStillCount(date, Date.parse(game.endedAt))) return undefined;
  return game.status === 'WON' ? game.turns.length : 0;
}

function OtherDays({ date, today }: { date: string; today: string }): VNode {
  const next = addDays(date, 1);
  return (
    <div class="buttons">
      <a class="button" href={links.day(addDays(date, -1))} aria-label={words.dayBefore}>
        <Icon name="back" />
      </a>
      {date < today && (
        <a
          class="button"
          href={next === today ? links.daily : links.day(next)}
          aria-label={words.dayAfter}
        >
          <Icon name="forward" />
        </a>
      )}
    </div>
  );
}
