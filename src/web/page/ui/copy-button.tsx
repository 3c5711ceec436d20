import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { announce } from './announcer.tsx';
import { Icon, type IconName } from './icon.tsx';
import { words } from './words.ts';

const CONFIRMATION_MS = 2000;

interface Props {
  readonly label: string;
  readonly text: string;
  readonly icon?: IconName;
  readonly primary?: boolean;
}

export function CopyButton({ label, text, icon = 'copy', primary }: Props): VNode {
  const [state, setState] = useState<'ready' | 'copied' | 'refused'>('ready');

  useEffect(() => {
    if (state !== 'copied') return;
    const timer = setTimeout(() => setState('ready'), CONFIRMATION_MS);
    return () => clearTimeout(timer);
  }, [state]);

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      setState('copied');
      announce(words.copied);
    } catch {
      // There is no clipboard on plain HTTP, as when a phone reaches a laptop over Wi-Fi.
      setState('refused');
      announce(words.copyByHand);
    }
  }

  return (
    <>
      <button type="button" class={primary ? 'button primary' : 'button'} onClick={copy}>
        <Icon name={state === 'copied' ? 'check' : icon} />
        {label}
      </button>
      {state === 'refused' && (
        <label class="field whole-line">
          {words.copyByHand}
          <textarea readOnly rows={3} value={text} onFocus={(at) => at.currentTarget.select()} />
        </label>
      )}
    </>
  );
}
