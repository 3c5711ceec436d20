import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import type { Advice } from '../api/game-operations.ts';
import { announce } from '../ui/announcer.tsx';
import { draftOf, samePeg } from './draft.ts';
import { CodeView } from './peg.tsx';
import type { Editor } from './use-editor.ts';
import { describeCode, words } from './words.ts';

/** The solver's guess, which one press copies into the row. */
export function AdviceView({ advice, editor }: { advice: Advice; editor: Editor }): VNode {
  const { pegs } = advice.guess;
  const remaining = words.remaining(advice.remaining);
  const prospect = advice.couldWin ? words.couldWin : words.cannotWin;
  const spoken = `${remaining} ${words.guess}: ${describeCode(pegs)}. ${prospect}`;
  useEffect(() => announce(spoken), [spoken]);
  const inUse = pegs.every((peg, at) => samePeg(peg, editor.draft.pegs[at]));
  return (
    <div class="advice">
      <p>
        <strong>{remaining}</strong> {prospect}
      </p>
      {!inUse && (
        <button type="button" onClick={() => editor.editAndFocus(() => draftOf(pegs))}>
          <CodeView pegs={pegs} />
          <span>{words.useAdvice}</span>
        </button>
      )}
    </div>
  );
}
