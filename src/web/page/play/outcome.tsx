import type { ComponentChildren, VNode } from 'preact';
import type { Game } from '../api/game-operations.ts';
import { settingsOf } from '../board/rules.ts';
import { CopyButton } from '../ui/copy-button.tsx';
import { MutationButton } from '../ui/mutation-button.tsx';
import { FailureNotice } from '../ui/notice.tsx';
import { useInView } from '../ui/use-in-view.ts';
import { describeGameStatus, resultText } from './progress.ts';
import { useStart } from './use-start.ts';
import { words } from './words.ts';

interface Props {
  readonly game: Game;
  readonly wasPlayer: boolean;
}

/**
 * Replaces the palette when the game is over. Its children are the buttons, such as "Play again".
 */
export function Outcome({
  game,
  wasPlayer,
  children,
}: Props & { children: ComponentChildren }): VNode {
  // The "Give up" button is below the board and the secret is at its top, so scroll the board into
  // view.
  const panel = useInView<HTMLDivElement>(wasPlayer || null, (element) =>
    element.closest('.board'),
  );
  return (
    <div ref={panel} class="control-panel outcome" data-status={game.status}>
      <h2>{describeGameStatus(game)}</h2>
      {children}
    </div>
  );
}

export function PlayAgain({ game, wasPlayer }: Props): VNode {
  const starting = useStart('startGame');
  return (
    <>
      <FailureNotice failure={starting.refusal} />
      <div class="buttons">
        <MutationButton
          mutation={starting}
          label={wasPlayer ? words.playAgain : words.start}
          onClick={() => starting.run({ rules: settingsOf(game.rules) })}
        />
        <CopyButton label={words.copyResult} text={resultText(game)} />
      </div>
    </>
  );
}
