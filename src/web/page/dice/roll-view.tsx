import type { ComponentChildren, VNode } from 'preact';
import type { Roll } from '../api/dice-operations.ts';
import { formatNumber } from '../language.ts';
import { Die } from './die.tsx';
import { describeTotal } from './total.ts';
import { localizeDice, words } from './words.ts';

const MAX_DICE_DRAWN = 200;

/** The roll's subtotals with their labels. Empty if none has a label. */
function labelled({ subtotals }: Roll): readonly (readonly [string, string])[] {
  if (subtotals.every(({ label }) => label === null)) return [];
  return subtotals.map(({ label, total }) => [label ?? words.unlabelled, formatNumber(total)]);
}

export function describeRoll(roll: Roll): string {
  return [
    `${localizeDice(roll.notation)}: ${words.total} ${describeTotal(roll)}`,
    roll.critical && words.critical[roll.critical],
    ...labelled(roll).map((part) => part.join(' ')),
  ]
    .filter(Boolean)
    .join(', ');
}

export function CriticalBadge({ critical }: Pick<Roll, 'critical'>): VNode | null {
  if (!critical) return null;
  return (
    <span class="badge" data-verdict={critical}>
      {words.critical[critical]}
    </span>
  );
}

export function Subtotals({ roll }: { roll: Roll }): VNode | null {
  const parts = labelled(roll);
  if (parts.length === 0) return null;
  return (
    <dl class="subtotals">
      {parts.map(([label, subtotal], at) => (
        <div key={at}>
          <dt>{label}</dt>
          <dd>{subtotal}</dd>
        </div>
      ))}
    </dl>
  );
}

export function Dice({ roll: { dice, critical } }: { roll: Roll }): VNode[] {
  return dice
    .slice(0, MAX_DICE_DRAWN)
    .map((die, at) => (
      <Die key={at} {...die} critical={die.sides === 20 && die.kept ? critical : null} />
    ));
}

/** Shows a roll: the total, the subtotals and each die. */
export function RollView({ roll, children }: { roll: Roll; children?: ComponentChildren }): VNode {
  const { notation, comment, critical, dice } = roll;
  return (
    <div class="board roll-result">
      <h2>{localizeDice(notation)}</h2>
      {comment && <p class="comment">{comment}</p>}
      <p class="total">
        <span class="visually-hidden">{words.total} </span>
        {describeTotal(roll)}
      </p>
      {children}
      <CriticalBadge critical={critical} />
      <Subtotals roll={roll} />
      <p class="dice-list">
        <Dice roll={roll} />
      </p>
      {dice.length > MAX_DICE_DRAWN && <p>{words.moreDice(dice.length - MAX_DICE_DRAWN)}</p>}
    </div>
  );
}
