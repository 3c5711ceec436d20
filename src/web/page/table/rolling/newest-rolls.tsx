import type { VNode } from 'preact';
import { describeTotal } from '../../dice/total.ts';
import { localizeDice } from '../../dice/words.ts';
import { Icon } from '../../ui/icon.tsx';
import { describeRolling, nameOf, rollIn } from '../describe-entry.ts';
import type { View } from '../live/view.ts';
import { hasFailed } from '../proof/use-checks.ts';
import { words } from './words.ts';

const SHOWN = 3;

/** On a phone the log is below the screen's edge, so the last few rolls stay in view above the controls. */
export function NewestRolls({ live, table, checks }: View): VNode {
  const newest = live.known.entries
    .flatMap((entry) => rollIn(entry) ?? [])
    // The entry that a restore adds is nobody's roll.
    .filter(({ voided }) => voided !== 'RESTORED')
    .slice(-SHOWN);
  return (
    <section class="newest-rolls" aria-label={words.newest}>
      {newest.length === 0 && <p class="quiet">{words.noRolls}</p>}
      {newest.toReversed().map((entry, at) => {
        const { member, roll, hidden } = entry;
        const roller = table.members.find(({ id }) => id === member.id) ?? member;
        return (
          <p key={at} class={hasFailed(checks.verdictOn(entry)) ? 'unproven' : undefined}>
            <strong>{roll ? describeTotal(roll) : '?'}</strong>
            {hidden && <Icon name="lock" />}
            <bdi>{nameOf(roller)}</bdi>
            <span class="quiet">
              {roll ? <bdi dir="ltr">{localizeDice(roll.notation)}</bdi> : describeRolling(entry)}{' '}
              {roll?.comment && <bdi>{roll.comment}</bdi>}
            </span>
          </p>
        );
      })}
    </section>
  );
}
