import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { ReadRules, type Rules, type RulesInput } from '../api/game-operations.ts';
import { useQuery } from '../api/hooks.ts';
import { Board } from '../board/board.tsx';
import { emptyDraft } from '../board/editor/draft.ts';
import { Palette } from '../board/editor/palette.tsx';
import { useEditor } from '../board/editor/use-editor.ts';
import { DraftRow } from '../board/rows.tsx';
import { describeRules, nameRules } from '../board/words.ts';
import type { Mutation } from '../mutations/hooks.ts';
import { useStart } from '../play/use-start.ts';
import { links } from '../route.ts';
import { Heading } from '../ui/heading.tsx';
import { FailureNotice } from '../ui/notice.tsx';
import { useRulesChoice } from './rules-choice.ts';
import { words } from './words.ts';

export function SecretScreen(): VNode {
  // The rules are read once, so that changing them in another tab does not discard a half-built
  // secret.
  const [choice] = useState(useRulesChoice()[0]);
  const { data, failure, retry } = useQuery(ReadRules, { rules: choice });
  const rules = data?.rules;
  const starting = useStart('hideSecret');
  return (
    <div class="narrow stack with-board">
      <Heading title={words.setSecret}>{words.secretAdvice}</Heading>
      <FailureNotice failure={failure} retry={retry} />
      {rules && <SecretEditor rules={rules} choice={choice} starting={starting} />}
      <p class="quiet">
        {rules && `${nameRules(rules.variant, rules)}: ${describeRules(rules)}. `}
        <a href={links.lobby}>{words.changeRules}</a>
      </p>
    </div>
  );
}

interface EditorProps {
  readonly rules: Rules;
  readonly choice: RulesInput;
  readonly starting: Mutation<'hideSecret'>;
}

function SecretEditor({ rules, choice, starting }: EditorProps): VNode {
  const [draft, setDraft] = useState(emptyDraft(rules));
  const isSending = starting.pendingLabel !== undefined;
  const editor = useEditor({
    rules,
    draft,
    earlier: [],
    locked: isSending,
    sending: isSending,
    onChange: setDraft,
    onConfirm: (secret) => starting.run({ rules: choice, secret }),
  });
  return (
    <Board rules={rules}>
      <ol class="rows single-row">
        <DraftRow editor={editor} />
      </ol>
      <Palette editor={editor} confirmLabel={words.hideSecret}>
        <FailureNotice failure={starting.refusal} />
      </Palette>
    </Board>
  );
}
