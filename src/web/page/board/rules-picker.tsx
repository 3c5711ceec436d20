import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import {
  ReadRules,
  ReadVariants,
  type Rules,
  type RulesInput,
  type Variant,
} from '../api/game-operations.ts';
import { useQuery } from '../api/hooks.ts';
import { FailureNotice, Loading } from '../ui/notice.tsx';
import { Stepper } from '../ui/stepper.tsx';
import { CodeView } from './peg.tsx';
import { describeRules, words } from './words.ts';

export type RulesChoice = RulesInput & { readonly variant: Variant };

export const FIRST_CHOICE: RulesChoice = { variant: 'CLASSIC' };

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

/** The server says what each variant is and which settings go together; the page only asks. */
export function RulesPicker({ choice, onChange }: Props): VNode {
  const variants = useQuery(ReadVariants, {});
  const chosen = useQuery(ReadRules, { rules: choice });
  const [startsOpen] = useState(Object.keys(choice).length > 1);
  if (variants.failure) return <FailureNotice failure={variants.failure} />;
  if (!variants.data) return <Loading />;
  const base = variants.data[choice.variant]!;
  const allowRepeats = choice.allowRepeats ?? base.allowRepeats;
  const isPlain =
    allowRepeats === base.allowRepeats &&
    SETTINGS.every(({ name }) => (choice[name] ?? base[name]) === base[name]);

  return (
    <div class="stack">
      <fieldset class="variants" aria-label={words.variant}>
        {Object.values(variants.data).map((rules) => (
          <VariantOption
            key={rules!.id}
            rules={rules!}
            checked={isPlain && rules === base}
            onChoose={(variant) => onChange({ variant })}
          />
        ))}
      </fieldset>
      <details open={startsOpen}>
        <summary>{words.adjust}</summary>
        <div class="settings">
          {SETTINGS.map(({ name, max }) => (
            <Stepper
              key={name}
              label={words.settings[name]}
              value={choice[name] ?? base[name]}
              min={1}
              max={max}
              onChange={(value) => onChange({ ...choice, [name]: value })}
            />
          ))}
          <label class="check whole-line">
            <input
              type="checkbox"
              checked={allowRepeats}
              onChange={() => onChange({ ...choice, allowRepeats: !allowRepeats })}
            />
            {words.allowRepeats}
          </label>
          <p class="quiet whole-line" aria-live="polite">
            {chosen.data?.rules && words.possibleCodes(chosen.data.rules.possibleCodes)}
          </p>
        </div>
      </details>
      <FailureNotice failure={chosen.failure} />
    </div>
  );
}

interface OptionProps {
  readonly rules: Rules;
  readonly checked: boolean;
  onChoose(variant: Variant): void;
}

function VariantOption({ rules, checked, onChoose }: OptionProps): VNode {
  const variant = rules.variant!;
  const sample = rules.colors
    .slice(-rules.codeLength - 2)
    .slice(0, rules.codeLength)
    .map((color, at) => ({ color, letter: rules.letters[at] ?? null }));
  return (
    <label class="variant">
      <input type="radio" name="variant" checked={checked} onChange={() => onChoose(variant)} />
      <strong>{words.variants[variant]}</strong>
      <span class="quiet">{describeRules(rules)}</span>
      <span class="sample" aria-hidden="true">
        <CodeView pegs={sample} />
      </span>
    </label>
  );
}
