import type { VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import type { Peg } from '../../api/game-operations.ts';
import { emptyDraft, randomDraft } from '../../board/editor/draft.ts';
import { Palette } from '../../board/editor/palette.tsx';
import { useEditor } from '../../board/editor/use-editor.ts';
import { DraftRow } from '../../board/rows.tsx';
import { words as lobbyWords } from '../../lobby/words.ts';
import { useMutation } from '../../mutations/hooks.ts';
import { announce } from '../../ui/announcer.tsx';
import { FailureNotice } from '../../ui/notice.tsx';
import { words } from '../words.ts';
import type { View } from './view.ts';

/**
 * The editor for a match's secret. The secret is never stored, and is cleared from the screen and
 * from the screen reader's live region once it is confirmed.
 */
export function SecretEditor({ match, seat }: View & { seat: number }): VNode {
  const { rules } = match;
  const [draft, setDraft] = useState(emptyDraft(rules));
  const setting = useMutation('setSecret', match.id);
  const isSending = setting.pendingLabel !== undefined;
  useLayoutEffect(() => () => announce(''), []);

  function hide(pegs: Peg[]): void {
    announce('');
    setting.run({ id: match.id, round: match.rounds.length, side: seat }, pegs);
  }

  const editor = useEditor({
    rules,
    draft: isSending ? emptyDraft(rules) : draft,
    earlier: [],
    locked: isSending,
    sending: isSending,
    onChange: setDraft,
    onConfirm: hide,
  });

  const randomButton = (
    <button
      type="button"
      class="button"
      aria-disabled={isSending}
      onClick={() => editor.editAndFocus(() => randomDraft(rules))}
    >
      {words.random}
    </button>
  );

  return (
    <>
      <ol class="rows single-row">
        <DraftRow editor={editor} />
      </ol>
      <Palette editor={editor} confirmLabel={lobbyWords.hideSecret} extraButton={randomButton}>
        <FailureNotice failure={setting.refusal} />
      </Palette>
    </>
  );
}
