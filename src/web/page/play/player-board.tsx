import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { type Advice, TakeHint } from '../api/game-operations.ts';
import { useAction } from '../api/hooks.ts';
import { request } from '../api/request.ts';
import { AdviceView } from '../board/advice.tsx';
import { Rows } from '../board/board.tsx';
import { Palette } from '../board/palette.tsx';
import { Icon } from '../ui/icon.tsx';
import { FailureNotice } from '../ui/notice.tsx';
import { rowsOf } from './use-game.ts';
import { type Player, useGuess } from './use-guess.ts';
import { words } from './words.ts';

/** The rows and the palette, for whoever holds the token of a game that is on. */
export function PlayerBoard(player: Player): VNode {
  const { game, token, accept } = player;
  const { editor, failure } = useGuess(player);
  const [lastHint, setHint] = useState<{ turn: number; advice?: Advice }>();
  const hinting = useAction();
  const turn = game.turns.length + 1;
  const hint = lastHint?.turn === turn ? lastHint : undefined;

  async function takeHint(signal: AbortSignal): Promise<void> {
    setHint({ turn });
    const answer = await request(TakeHint, { gameId: game.id, token, turn }, signal);
    accept(answer.takeHint!.game);
    setHint({ turn, advice: answer.takeHint!.advice });
  }

  const hintButton = (
    <button
      type="button"
      class="button"
      aria-disabled={hinting.busy || editor.locked}
      onClick={() => editor.locked || hinting.run(takeHint)}
    >
      <Icon name="bulb" />
      {words.hint}
    </button>
  );

  return (
    <>
      <Rows rules={game.rules} rows={rowsOf(game)} free={game.guessesLeft} editor={editor} />
      <Palette editor={editor} confirmLabel={words.confirm} extraButton={hintButton}>
        <FailureNotice failure={failure ?? (hint && hinting.failure)} />
        {hint?.advice && <AdviceView advice={hint.advice} editor={editor} />}
      </Palette>
    </>
  );
}
