import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import { Icon, type IconName } from '../../ui/icon.tsx';
import { Notice } from '../../ui/notice.tsx';
import { ProofValues } from '../../ui/proof-values.tsx';
import type { ProvenEntry } from '../operations.ts';
import { type Checks, hasFailed, type Verdict } from './use-checks.ts';
import { words } from './words.ts';

const ICONS: Partial<Record<Verdict, IconName>> = {
  CHECKED: 'check',
  CONCURRENT: 'check',
  SEALED: 'lock',
  VOID: 'minus',
  CHECKING: 'minus',
};

interface Props {
  readonly entry: ProvenEntry;
  readonly checks: Checks;
  /** Shown below the seeds when the details are expanded. */
  readonly children?: ComponentChildren;
}

export function ProofView({ entry, checks, children }: Props): VNode {
  const [isOpen, setOpen] = useState(false);
  const verdict = checks.verdictOn(entry);
  return (
    <details
      class={hasFailed(verdict) ? 'roll-proof failed' : 'roll-proof'}
      data-check={verdict}
      onToggle={({ currentTarget }) => setOpen(currentTarget.open)}
    >
      <summary>
        <Icon name={ICONS[verdict] ?? 'cross'} />
        {hasFailed(verdict) && `${words.failed} `}
        {words.verdicts[verdict]}
      </summary>
      {isOpen && (
        <div class="stack">
          <EntryValues entry={entry} />
          <p class="quiet">{words.method}</p>
          {verdict === 'CONCURRENT' && <p class="quiet">{words.unforeseen}</p>}
          {children}
        </div>
      )}
    </details>
  );
}

function EntryValues({ entry }: { entry: ProvenEntry }): VNode {
  const { commitment, serverSeed, clientSeed, nextCommitment } = entry.proof;
  const roll = entry.__typename === 'RollEntry' ? entry : null;
  const values = [
    [words.typed, roll?.dice],
    [words.variables, roll?.variables?.map(({ name, value }) => `${name} = ${value}`).join(', ')],
    [words.commitment, commitment],
    [words.serverSeed, serverSeed],
    [words.clientSeed, clientSeed],
    [words.nextCommitment, nextCommitment],
  ] as const;
  return <ProofValues values={values} />;
}

const MAX_NUMBERS_NAMED = 10;

/**
 * A warning at the top of the table's screen, so that a failed check is seen without scrolling to
 * its entry.
 */
export function ProofWarning({ failed, isCutShort }: Checks): VNode | null {
  if (failed.length === 0 && !isCutShort) return null;
  const named = failed.slice(0, MAX_NUMBERS_NAMED).join(', ');
  const numbers = failed.length > MAX_NUMBERS_NAMED ? `${named} …` : named;
  return (
    <Notice cause={isCutShort}>
      <strong>{words.warning}</strong>{' '}
      {[
        failed.length > 0 && words.failedEntries(failed.length, numbers),
        isCutShort && words.cutShort,
      ]
        .filter(Boolean)
        .join(' ')}
    </Notice>
  );
}
