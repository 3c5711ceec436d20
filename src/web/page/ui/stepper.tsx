import type { ComponentChildren, VNode } from 'preact';
import { useId } from 'preact/hooks';
import { Icon } from './icon.tsx';
import { words } from './words.ts';

interface Props {
  readonly label: string;
  readonly symbol?: ComponentChildren;
  readonly value: number;
  readonly min: number;
  readonly max: number;
  onChange(value: number): void;
}

/** A whole number, typed or stepped. The buttons are for touch; a keyboard has its arrows. */
export function Stepper({ label, symbol, value, min, max, onChange }: Props): VNode {
  const id = useId();
  const allowed = (wanted: number): number => Math.max(min, Math.min(max, Math.round(wanted) || 0));

  function settle(input: HTMLInputElement): void {
    const next = allowed(input.valueAsNumber);
    input.value = String(next);
    onChange(next);
  }

  const step = (by: number, name: string): VNode => (
    <button
      type="button"
      tabIndex={-1}
      aria-label={name}
      aria-disabled={allowed(value + by) === value}
      onClick={() => onChange(allowed(value + by))}
    >
      <Icon name={by < 0 ? 'minus' : 'plus'} />
    </button>
  );

  return (
    <div class="stepper">
      <label for={id}>
        {symbol}
        {label}
      </label>
      <div>
        {step(-1, words.fewer(label))}
        <input
          id={id}
          type="number"
          inputMode="numeric"
          min={min}
          max={max}
          value={value}
          onFocus={({ currentTarget }) => currentTarget.select()}
          onInput={({ currentTarget }) => currentTarget.value && settle(currentTarget)}
          onChange={({ currentTarget }) => settle(currentTarget)}
        />
        {step(1, words.more(label))}
      </div>
    </div>
  );
}
