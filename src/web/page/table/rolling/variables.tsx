import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { useMutation } from '../../mutations/hooks.ts';
import { useOutcomes } from '../../mutations/outcomes.ts';
import { enqueue, pendingOf } from '../../mutations/queue.ts';
import { Icon } from '../../ui/icon.tsx';
import { FailureNotice } from '../../ui/notice.tsx';
import { Stepper } from '../../ui/stepper.tsx';
import { TextField } from '../../ui/text-field.tsx';
import type { View } from '../live/view.ts';
import type { Variable } from '../operations.ts';
import { words } from './words.ts';

const MAX_VALUE = 2 ** 31 - 1;

/** The variables that a member stores at a table, to use as `@name` in any roll. */
export function Variables({ table, self, sheets }: View): VNode {
  const [name, setName] = useState('');
  const [value, setValue] = useState(0);
  const { pendingLabel, refusal, clearRefusal } = useMutation('setVariables', table.id);
  const variables = useNewestVariables(table.id, self, sheets);

  function change(changed: string, ...replacement: Variable[]): void {
    const others = variables.filter((each) => each.name.toLowerCase() !== changed.toLowerCase());
    clearRefusal();
    enqueue('setVariables', table.id, { id: table.id, variables: [...others, ...replacement] });
  }

  function submit(event: Event): void {
    event.preventDefault();
    const plain = name.trim().replace(/^@/, '');
    if (plain) change(plain, { name: plain, value });
  }

  return (
    <details class="card variables">
      <summary>
        <h2>{words.variables}</h2>
      </summary>
      <form class="stack" onSubmit={submit}>
        <p class="quiet">{words.variablesAdvice}</p>
        <ul hidden={variables.length === 0}>
          {variables.map((variable) => (
            <li key={variable.name} class="space-between">
              <code class="user-text">
                @{variable.name} = {variable.value}
              </code>
              <button
                type="button"
                class="button"
                aria-label={words.removeVariable(variable.name)}
                onClick={() => change(variable.name)}
              >
                <Icon name="cross" />
              </button>
            </li>
          ))}
        </ul>
        <TextField label={words.variableName} value={name} placeholder="prof" onInput={setName} />
        <Stepper
          label={words.variableValue}
          value={value}
          min={-MAX_VALUE}
          max={MAX_VALUE}
          onChange={setValue}
        />
        <FailureNotice failure={refusal} />
        <button type="submit" class="button">
          {pendingLabel ?? words.storeVariable}
        </button>
      </form>
    </details>
  );
}

/**
 * Each mutation replaces the whole list of variables, so a change must start from the newest list.
 * In order of preference, that is a pending mutation's, that of a mutation which completed since
 * the last fetch, or the fetched list.
 */
function useNewestVariables(
  tableId: string,
  self: View['self'],
  sheets: View['sheets'],
): readonly Variable[] {
  const [saved, setSaved] = useState<{ variables: Variable[]; since: unknown }>();
  useOutcomes((outcome) => {
    if (outcome.kind !== 'setVariables' || outcome.subject !== tableId || outcome.failure) return;
    setSaved({ variables: outcome.input.variables, since: sheets.data });
  });
  const stored = sheets.variablesOf(self).filter(({ source }) => source === 'STORED');
  const answered =
    saved && (saved.since === sheets.data || sheets.loading) ? saved.variables : undefined;
  const pending = pendingOf('setVariables', tableId).at(-1)?.input.variables;
  return pending ?? answered ?? stored.map(({ name, value }) => ({ name, value }));
}
