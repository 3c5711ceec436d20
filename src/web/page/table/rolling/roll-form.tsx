import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { DiceError } from '../../dice/dice-error.tsx';
import { DiceField } from '../../dice/dice-field.tsx';
import { LatestRoll } from '../../dice/latest-roll.tsx';
import { RollView } from '../../dice/roll-view.tsx';
import { words as diceWords, localizeDice } from '../../dice/words.ts';
import { useMutation } from '../../mutations/hooks.ts';
import { enqueue, pendingOf } from '../../mutations/queue.ts';
import { useStored } from '../../storage.ts';
import { Icon } from '../../ui/icon.tsx';
import type { View } from '../live/view.ts';
import { ProofView } from '../proof/proof-view.tsx';
import { hasFailed } from '../proof/use-checks.ts';
import { D20Buttons } from './d20-buttons.tsx';
import { HiddenBadge } from './hidden-badge.tsx';
import { repeatsOf } from './repeats.ts';
import { Variables } from './variables.tsx';
import { words } from './words.ts';

const COMMON_DICE = ['1d4', '1d6', '1d8', '1d10', '1d12', '1d100', '2d6'].map(localizeDice);
const FIRST_DICE = localizeDice('1d20');

export function RollForm(view: View): VNode {
  const { table, self, sheets } = view;
  const [typed, setTyped] = useState(FIRST_DICE);
  // The switch is stored, because if a reload turned it off, everyone would see the next secret
  // roll.
  const [hides, updateHides] = useStored<boolean>(`hides:${self.id}`, (stored) => stored ?? false);
  const { refusal, clearRefusal } = useMutation('roll', table.id);
  const repeats = repeatsOf(self.id).filter(
    ({ dice, hidden }) => hidden || ![FIRST_DICE, ...COMMON_DICE].includes(dice),
  );

  function roll(dice: string, wasHidden = false): void {
    setTyped(dice);
    clearRefusal();
    enqueue('roll', table.id, { id: table.id, dice, hidden: hides || wasHidden });
  }

  function submit(event: Event): void {
    event.preventDefault();
    roll(typed);
  }

  return (
    <>
      <form class="card stack roll-form" onSubmit={submit}>
        <div class="field-and-button">
          <DiceField dice={typed} failure={refusal} onInput={setTyped} />
          <button type="submit" class="button primary">
            {hides && <Icon name="lock" />}
            {hides ? words.rollHidden : diceWords.roll}
          </button>
        </div>
        {refusal && <DiceError dice={refusal.input.dice} failure={refusal} />}
        <label class="check">
          <input type="checkbox" checked={hides} onChange={() => updateHides(() => !hides)} />
          {self.isGameMaster ? words.hide : words.hideFromPlayers}
        </label>
        <D20Buttons variables={sheets.variablesOf(self)} roll={roll} />
        <div class="chips common-dice">
          {COMMON_DICE.map((dice) => (
            <button key={dice} type="button" onClick={() => roll(dice)}>
              <strong>{dice}</strong>
            </button>
          ))}
        </div>
        {repeats.length > 0 && (
          <fieldset class="chips repeats" aria-label={words.again}>
            {repeats.map(({ dice, hidden }) => (
              <button key={dice} type="button" onClick={() => roll(dice, hidden)}>
                <Icon name={hidden ? 'lock' : 'undo'} />
                <strong>{dice}</strong>
                {hidden && <span class="visually-hidden"> {words.hidden}</span>}
              </button>
            ))}
          </fieldset>
        )}
        <OwnRoll {...view} />
      </form>
      {sheets.data && <Variables {...view} />}
    </>
  );
}

/** The visitor's last result, or the rolls that they are still waiting for. */
function OwnRoll({ live, table, checks }: View): VNode | null {
  const pending = pendingOf('roll', table.id).map(({ input }) => input.dice);
  const { ownRoll, entries } = live.known;
  if (!ownRoll && pending.length === 0) return null;
  // The log's copy of the entry shows whether the roll has been revealed since.
  const logged = entries.find(({ number }) => number === ownRoll?.number);
  const isHidden = logged?.__typename === 'RollEntry' ? logged.hidden : ownRoll?.hidden;
  return (
    <>
      <LatestRoll isRolling={pending.length > 0} wasAskedFor>
        {ownRoll?.roll && (
          <div key={ownRoll.number} class="stack user-text" data-lead>
            <RollView roll={ownRoll.roll}>{isHidden && <HiddenBadge />}</RollView>
            {hasFailed(checks.verdictOn(ownRoll)) && <ProofView entry={ownRoll} checks={checks} />}
          </div>
        )}
      </LatestRoll>
      {pending.length > 0 && (
        <p class="quiet user-text waiting-rolls">
          {words.waiting} {pending.join(' · ')}
        </p>
      )}
    </>
  );
}
