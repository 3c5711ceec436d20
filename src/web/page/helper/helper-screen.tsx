import type { VNode } from 'preact';
import { ReadRules, type Rules } from '../api/game-operations.ts';
import { useQuery } from '../api/hooks.ts';
import { Help } from '../board/help.tsx';
import type { Row } from '../board/rows.tsx';
import { FIRST_CHOICE, RulesPicker } from '../board/rules-picker.tsx';
import { useStored } from '../storage.ts';
import { GuardedButton } from '../ui/dialog.tsx';
import { Heading } from '../ui/heading.tsx';
import { HelperBoard } from './helper-board.tsx';
import { words } from './words.ts';

/** Rows entered for one kind of board mean nothing on another. */
function kindOf({ codeLength, colorCount, letterCount, allowRepeats }: Rules): string {
  return [codeLength, colorCount, letterCount, allowRepeats].join();
}

export function HelperScreen(): VNode {
  const [choice, updateChoice] = useStored('helper-rules', FIRST_CHOICE);
  const [entered, updateEntered] = useStored('helper-rows', { kind: '', rows: [] as Row[] });
  const rules = useQuery(ReadRules, { rules: choice }).data?.rules;
  const kind = rules ? kindOf(rules) : '';
  const rows = entered.kind === kind ? entered.rows : [];
  const setRows = (next: Row[]): void => updateEntered(() => ({ kind, rows: next }));
  return (
    <div class="columns">
      <Heading title={words.title}>{words.pitch}</Heading>
      <div class="stack">
        {rules && <HelperBoard key={kind} rules={rules} rows={rows} onChange={setRows} />}
      </div>
      <div class="stack">
        <section class="card stack">
          <h2>{words.rules}</h2>
          <RulesPicker choice={choice} onChange={(next) => updateChoice(() => next)} />
          {rows.length > 0 && (
            <>
              <p class="quiet">{words.rulesWarning}</p>
              <GuardedButton
                icon="cross"
                label={words.startOver}
                warning={words.startOverWarning}
                onConfirm={() => setRows([])}
              />
            </>
          )}
        </section>
        <Help />
      </div>
    </div>
  );
}
