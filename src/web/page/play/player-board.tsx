import type { VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { TakeHint } from '../api/game-operations.ts';
import { useQuery } from '../api/hooks.ts';
import { Rows } from '../board/board.tsx';
import { AdviceView } from '../board/editor/advice.tsx';
import { useShortcut } from '../board/editor/keys.ts';
import { Palette } from '../board/editor/palette.tsx';
import { acceptGame } from '../saved/saved-games.ts';
import { Icon } from '../ui/icon.tsx';
import { FailureNotice } from '../ui/notice.tsx';
import { rowsOf } from './use-game.ts';
import { type Codebreaker, useGuess } from './use-guess.ts';
import { words } from './words.ts';

const HINT_KEY = '?';

interface Props extends Codebreaker {
  /** False for daily games and matches, which allow no hints. */
  readonly hasHints: boolean;
}

/** The rows and the palette of a game in progress, for the visitor who plays it. */
export function PlayerBoard({ hasHints, ...codebreaker }: Props): VNode {
  const { game, token } = codebreaker;
  const { editor, pending, endingLabel, refusal } = useGuess(codebreaker);
  const turn = game.turns.length + 1;
  const draftTurn = turn + pending.length;

  // If a hint is requested while guesses are pending, it is fetched once they have been scored.
  const [hintTurn, setHintTurn] = useState<number>();
  const hint = useQuery(TakeHint, hintTurn === turn ? { gameId: game.id, token, turn } : null);
  const taken = hint.loading ? undefined : hint.data?.takeHint;
  const isHintForDraft = hintTurn === draftTurn;

  useLayoutEffect(() => {
    if (taken) acceptGame(taken.game);
  }, [taken]);

  function askForHint(): void {
    if (editor.locked || !hasHints) return;
    if (hint.failure) hint.retry();
    setHintTurn(draftTurn);
    editor.focus();
  }
  useShortcut(HINT_KEY, askForHint);

  const hintButton = (
    <button
      type="button"
      class="button"
      title={`${words.hint} (${HINT_KEY})`}
      aria-keyshortcuts={HINT_KEY}
      aria-disabled={editor.locked || (isHintForDraft && !taken && !hint.failure)}
      onClick={askForHint}
    >
      <Icon name="bulb" />
      {words.hint}
    </button>
  );

  return (
    <>
      <Rows
        rules={game.rules}
        rows={rowsOf(game)}
        pending={pending}
        free={game.guessesLeft}
        editor={editor.locked ? undefined : editor}
      />
      {endingLabel ? (
        <p class="control-panel live cut-off">{endingLabel}</p>
      ) : (
        <Palette editor={editor} confirmLabel={words.confirm} extraButton={hasHints && hintButton}>
          <FailureNotice failure={refusal ?? hint.failure} />
          {isHintForDraft && taken && <AdviceView advice={taken.advice} editor={editor} />}
        </Palette>
      )}
    </>
  );
}
