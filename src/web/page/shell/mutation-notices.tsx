import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { retrying } from '../api/transport.ts';
import { isShown } from '../mutations/hooks.ts';
import { useOutcomes } from '../mutations/outcomes.ts';
import { isRefused, type PendingMutation, queue, retry } from '../mutations/queue.ts';
import { discard } from '../mutations/sender.ts';
import { words } from '../mutations/words.ts';
import { announce } from '../ui/announcer.tsx';
import { explain } from '../ui/explain.ts';
import { Icon } from '../ui/icon.tsx';
import { words as commonWords } from '../ui/words.ts';

/** Reports on the pending mutations that the open screen does not show itself, and on failed ones. */
export function MutationNotices(): VNode | null {
  const [done, setDone] = useState<string>();
  useOutcomes((outcome) => {
    if (outcome.failure || isShown(outcome)) return;
    setDone(words.kinds[outcome.kind].done);
    announce(words.kinds[outcome.kind].done);
  });

  const failed = queue.value.filter(({ failure }) => failure);
  // A pending mutation gets a notice only while requests are being retried, so that a quick one
  // does not shift the layout.
  const delayed = retrying.value.size > 0 ? queue.value.filter(({ failure }) => !failure) : [];
  const waiting = new Set(
    delayed.filter((each) => !isShown(each)).map(({ kind }) => words.kinds[kind].waiting),
  );
  if (!done && waiting.size + failed.length === 0) return null;
  return (
    <div class="mutation-notices narrow stack">
      {failed.map((mutation) => (
        <FailedNotice key={mutation.key} mutation={mutation} />
      ))}
      {waiting.size > 0 && <p class="notice info">{[...waiting].join(' ')}</p>}
      {done && (
        <div class="notice info closable">
          <p>{done}</p>
          <button type="button" aria-label={words.dismiss} onClick={() => setDone(undefined)}>
            <Icon name="cross" />
          </button>
        </div>
      )}
    </div>
  );
}

function FailedNotice({ mutation }: { mutation: PendingMutation }): VNode {
  const canRetry = !isRefused(mutation);
  return (
    <div class="notice stack">
      <p role="alert">
        {words.kinds[mutation.kind].failed} {explain(mutation.failure!)}
      </p>
      <div class="buttons">
        {canRetry && (
          <button type="button" class="button" onClick={() => retry(mutation)}>
            {commonWords.tryAgain}
          </button>
        )}
        <button type="button" class="button" onClick={() => discard(mutation)}>
          {canRetry ? words.discard : words.dismiss}
        </button>
      </div>
    </div>
  );
}
