import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import { ReadPresets, ReadRules, type Rules } from '../api/game-operations.ts';
import { useQuery } from '../api/hooks.ts';
import { FailureNotice, Loading } from '../ui/notice.tsx';
import { Stepper } from '../ui/stepper.tsx';
import { CodeView } from './peg.tsx';
import { HARDEST, type RulesChoice, type Settings, sameSettings } from './rules.ts';
import { describeRules, nameRules, words } from './words.ts';

const SETTINGS = [
  { name: 'codeLength', max: 8 },
  { name: 'colorCount', max: 10 },
  { name: 'letterCount', max: 8 },
  { name: 'maxGuesses', max: 50 },
] as const;

interface Props {
  readonly choice: RulesChoice;
  onChange(choice: RulesChoice): void;
}

/**
 * The form for choosing rules. The variants' settings and the validation both come from the server.
 */
export function RulesPicker({ choice, onChange }: Props): VNode {
  const presets = useQuery(ReadPresets, { hardest: HARDEST });
  const chosen = useQuery(ReadRules, { rules: choice });
  if (presets.failure) return <FailureNotice {...presets} />;
  if (!presets.data) return <Loading />;
  const settings = { ...presets.data[choice.variant], ...choice } as Settings;
  const options = Object.values(presets.data) as Rules[];
  const isCustom = !options.some((rules) => sameSettings(rules, settings));

  return (
    <div class="stack">
      <fieldset class="variants" aria-label={words.variant}>
        {options.map((rules) => (
          <PresetOption
            key={rules.id}
            rules={rules}
            checked={sameSettings(rules, settings)}
            onChoose={onChange}
          />
        ))}
      </fieldset>
      <Adjustments startOpen={isCustom}>
        <div class="settings">
          {SETTINGS.map(({ name, max }) => (
            <Stepper
              key={name}
              label={words.settings[name]}
              value={settings[name]}
              min={1}
              max={max}
              onChange={(value) => onChange({ ...choice, [name]: value })}
            />
          ))}
          <label class="check whole-line">
            <input
              type="checkbox"
              checked={settings.allowRepeats}
              onChange={() => onChange({ ...choice, allowRepeats: !settings.allowRepeats })}
            />
            {words.allowRepeats}
          </label>
          <p class="quiet whole-line" aria-live="polite">
            {chosen.data?.rules && words.possibleCodes(chosen.data.rules.possibleCodes)}
          </p>
        </div>
      </Adjustments>
      <FailureNotice {...chosen} />
    </div>
  );
}

function Adjustments(props: { startOpen: boolean; children: ComponentChildren }): VNode {
  const [open] = useState(props.startOpen);
  return (
    <details open={open}>
      <summary>{words.adjust}</summary>
      {props.children}
    </details>
  );
}

interface OptionProps {
  readonly rules: Rules;
  readonly checked: boolean;
  onChoose(choice: RulesChoice): void;
}

function PresetOption({ rules, checked, onChoose }: OptionProps): VNode {
  const { variant } = rules;
  const choice: RulesChoice = variant ? { variant } : { variant: 'SUPER_MEISTER_MIND', ...HARDEST };
  const sample = rules.colors
    .slice(-rules.codeLength - 2)
    .slice(0, rules.codeLength)
    .map((color, at) => ({ color, letter: rules.letters[at] ?? null }));
  return (
    <label class="variant">
      <input type="radio" name="variant" checked={checked} onChange={() => onChoose(choice)} />
      <span class="space-between">
        <strong>{nameRules(variant, rules)}</strong>
        <span aria-hidden="true">
          <CodeView pegs={sample} />
        </span>
      </span>
      <span class="quiet">{describeRules(rules)}</span>
    </label>
  );
}
