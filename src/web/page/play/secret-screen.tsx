import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { ReadRules, type Rules, type RulesInput } from '../api/game-operations.ts';
import { useAction, useQuery } from '../api/hooks.ts';
import { Tray } from '../board/board.tsx';
import { emptyDraft } from '../board/draft.ts';
import { Palette } from '../board/palette.tsx';
import { DraftRow } from '../board/rows.tsx';
import { useEditor } from '../board/use-editor.ts';
import { describeRules, nameRules } from '../board/words.ts';
import { links } from '../route.ts';
import { Heading } from '../ui/heading.tsx';
import { FailureNotice } from '../ui/notice.tsx';
import { startGame, useRulesChoice } from './start-game.ts';
import { words } from './words.ts';

export function SecretScreen(): VNode {
  const [choice] = useRulesChoice();
  const { data, failure } = useQuery(ReadRules, { rules: choice });
  const rules = data?.rules;
  return (
    <div class="narrow stack">
      <Heading title={words.setSecret}>{words.secretAdvice}</Heading>
      <FailureNotice failure={failure} />
      {rules && <SecretEditor rules={rules} choice={choice} />}
      <p class="quiet">
        {rules && `${nameRules(rules)}: ${describeRules(rules)}. `}
        <a href={links.lobby}>{words.changeRules}</a>
      </p>
    </div>
  );
}

function SecretEditor({ rules, choice }: { rules: Rules; choice: RulesInput }): VNode {
  const [draft, setDraft] = useState(emptyDraft(rules));
  const starting = useAction();
  const editor = useEditor({
    rules,
    draft,
    earlier: [],
    locked: starting.busy,
    onChange: setDraft,
    onConfirm: (secret) => starting.run((signal) => startGame(signal, choice, secret)),
  });
  return (
    <Tray rules={rules}>
      <ol class="rows lone">
        <DraftRow editor={editor} />
      </ol>
      <Palette editor={editor} confirmLabel={words.hideSecret}>
        <FailureNotice failure={starting.failure} />
      </Palette>
    </Tray>
  );
}
