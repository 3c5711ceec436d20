import { signal } from '@preact/signals';
import type { VNode } from 'preact';

const latest = signal({ text: '', serial: 0 });

/** Makes a screen reader speak this text, even if it is the same as the last announcement. */
export function announce(text: string): void {
  latest.value = { text, serial: latest.peek().serial + 1 };
}

/** One permanent live region, since screen readers miss those that appear together with their text. */
export function Announcer(): VNode {
  const { text, serial } = latest.value;
  return (
    <div class="visually-hidden" role="log" aria-live="polite">
      <p key={serial}>{text}</p>
    </div>
  );
}
