import type { ComponentChildren, VNode } from 'preact';
import type { Game, Peg } from '../api/game-operations.ts';
import { Board, Rows, SecretRow } from '../board/board.tsx';
import { LiveStatus } from '../ui/live-status.tsx';
import { Outcome } from './outcome.tsx';
import { PlayerBoard } from './player-board.tsx';
import { type LiveGame, rowsOf } from './use-game.ts';
import { words } from './words.ts';

interface Props {
  readonly game: Game;
  readonly live: LiveGame;
  readonly canPlay: boolean;
  readonly token?: string;
  /** The secret that the visitor set, if it may be shown to them. */
  readonly ownSecret?: readonly Peg[];
  /** The buttons to show once the game is over. */
  readonly children: ComponentChildren;
}

/** A game's board, for its player or a spectator, during the game or after it. */
export function GameBoard({ game, live, canPlay, token, ownSecret, children }: Props): VNode {
  const { rules, dailyDate } = game;
  const isInProgress = game.status === 'PLAYING';
  return (
    <Board rules={rules}>
      <SecretRow rules={rules} secret={game.secret?.pegs ?? ownSecret} />
      {isInProgress && canPlay ? (
        <PlayerBoard game={game} token={token} hasHints={!dailyDate} />
      ) : (
        <Rows rules={rules} rows={rowsOf(game)} free={game.guessesLeft} />
      )}
      {isInProgress && !canPlay && (
        <LiveStatus
          class="control-panel"
          connection={live.connection}
          live={words.watching}
          offline={words.notLive}
        />
      )}
      {!isInProgress && (
        <Outcome game={game} wasPlayer={canPlay}>
          {children}
        </Outcome>
      )}
    </Board>
  );
}
