import type { ComponentChildren, VNode } from 'preact';
import { type Game, ReadGame } from '../../api/game-operations.ts';
import { type Query, useAsync } from '../../api/hooks.ts';
import { request } from '../../api/request.ts';
import { Board, Rows, SecretRow } from '../../board/board.tsx';
import { PlayerBoard } from '../../play/player-board.tsx';
import { describeGameStatus } from '../../play/progress.ts';
import { Review } from '../../play/review.tsx';
import { rowsOf } from '../../play/use-game.ts';
import { isolate } from '../../rooms/name.tsx';
import { knownGame } from '../../saved/boards.ts';
import { acceptGame } from '../../saved/saved-games.ts';
import { FailureNotice } from '../../ui/notice.tsx';
import { useInView } from '../../ui/use-in-view.ts';
import { words as commonWords } from '../../ui/words.ts';
import type { Round } from '../operations.ts';
import { isOver, nameOf } from '../status.ts';
import { words } from '../words.ts';
import { SecretEditor } from './secret-editor.tsx';
import type { View } from './view.ts';

interface Props extends View {
  readonly round: Round;
  /** The index of the seat whose guesses this board shows. */
  readonly seat: number;
  showRound(number: number): void;
}

export function gameIn(round: Round, seat: number): Game | undefined {
  return knownGame(round.attempts[seat]?.game?.id ?? '');
}

/**
 * A match includes only the current round's rows, so those of an earlier round are fetched when it
 * is shown.
 */
function useRows(props: Props): Query<void> {
  const { round, seat } = props;
  const named = round.attempts[seat]?.game;
  const isBehind = named && named.version > (gameIn(round, seat)?.version ?? 0);
  return useAsync(isBehind ? [named.id, named.version] : null, async (signal) => {
    const { game } = await request(ReadGame, { id: named!.id }, { signal });
    if (game) acceptGame(game);
  });
}

export function OwnBoard(props: Props): VNode {
  const { match, round, seat, showRound } = props;
  const rows = useRows(props);
  const game = gameIn(round, seat);
  const isCurrentRound = round.number === match.rounds.length;
  const next = isCurrentRound ? match.seats[seat]!.next : 'WAIT';
  const task = next === 'GUESS' && game?.status !== 'PLAYING' ? 'WAIT' : next;
  // The board gets shorter when a round ends. Scroll back to it, or the opponent's board would be
  // in view instead.
  const scrollKey = `${round.number} ${task} ${isCurrentRound}`;
  const board = useInView<HTMLDivElement>(isOver(match) ? null : scrollKey);
  const other = isolate(nameOf(match.seats[1 - seat]!));
  const label = task === 'SET_SECRET' ? words.setSecret(other) : words.ownBoard;
  return (
    <div ref={board} class="stack seat-board own">
      <h2 class="user-text">{label}</h2>
      <FailureNotice {...rows} />
      <Board rules={match.rules} label={label}>
        {task === 'SET_SECRET' && <SecretEditor {...props} />}
        {task === 'GUESS' && game && (
          <>
            <SecretRow rules={match.rules} />
            <PlayerBoard key={game.id} game={game} matchId={match.id} hasHints={false} />
          </>
        )}
        {task === 'WAIT' && (
          <ReadOnlyBoard {...props} isSticky={!isOver(match)}>
            {isCurrentRound && game && !isOver(match) && (
              <p class="quiet">{words.waitingFor(other)}</p>
            )}
            {!isCurrentRound && !isOver(match) && (
              <button
                type="button"
                class="button primary"
                onClick={() => showRound(match.rounds.length)}
              >
                {words.toRound(match.rounds.length)}
              </button>
            )}
          </ReadOnlyBoard>
        )}
      </Board>
    </div>
  );
}

export function WatchedBoard(props: Props): VNode {
  const { match, round, seat, side, showRound } = props;
  const rows = useRows(props);
  const label = words.boardOf(isolate(nameOf(match.seats[seat]!)));
  const showsNextRoundButton =
    side === undefined && round.number < match.rounds.length && !isOver(match);
  return (
    <div class="stack seat-board">
      <h2 class="user-text">{label}</h2>
      <FailureNotice {...rows} />
      <Board rules={match.rules} label={label}>
        <ReadOnlyBoard {...props}>
          {showsNextRoundButton && seat === 0 && (
            <button type="button" class="button" onClick={() => showRound(match.rounds.length)}>
              {words.toRound(match.rounds.length)}
            </button>
          )}
        </ReadOnlyBoard>
      </Board>
    </div>
  );
}

interface ReadOnlyProps extends Props {
  /** Keeps the status panel stuck to the bottom of the screen, and scrolls to each new row. */
  readonly isSticky?: boolean;
  readonly children: ComponentChildren;
}

function ReadOnlyBoard({ isSticky, children, ...props }: ReadOnlyProps): VNode {
  const { match, round, seat, side } = props;
  const { rules } = match;
  const game = gameIn(round, seat);
  const { game: named, codemakerPoints: points } = round.attempts[seat]!;
  const maker = 1 - seat === side ? null : isolate(nameOf(match.seats[1 - seat]!));
  const unset = isOver(match) ? words.neverSet : words.awaitsSecret(maker);
  const isInProgress = game?.status === 'PLAYING';
  // The server reports a game as given up if a resignation or a claim ended it. Such a game has 0
  // points, and gets another label.
  const standing = game && (points === 0 ? words.cutShort : describeGameStatus(game));
  return (
    <>
      <SecretRow rules={rules} secret={game?.secret?.pegs} />
      {game && (
        <Rows rules={rules} rows={rowsOf(game)} free={isInProgress ? game.guessesLeft : 0} />
      )}
      <div
        class={`${isSticky ? 'control-panel' : 'board-footer'} verdict user-text`}
        data-status={game?.status}
      >
        <p>
          <strong>{named ? (standing ?? commonWords.loading) : unset}</strong>
          {Boolean(points) && <span class="quiet"> {words.earned(points!, maker)}</span>}
        </p>
        {children}
      </div>
    </>
  );
}

export function RoundReview(props: Props): VNode | null {
  const game = gameIn(props.round, props.seat);
  const hasReview = game && game.status !== 'PLAYING' && game.turns.length > 0;
  return hasReview ? <Review key={game.id} game={game} /> : null;
}
