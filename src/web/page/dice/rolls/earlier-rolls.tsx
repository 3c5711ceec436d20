import type { VNode } from 'preact';
import type { Dialect, Roll } from '../../api/dice-operations.ts';
import { formatMoment } from '../../language.ts';
import { links } from '../../route.ts';
import { load, save, useStored } from '../../storage.ts';
import { ConfirmButton } from '../../ui/dialog.tsx';
import { CriticalBadge } from '../roll-view.tsx';
import { describeTotal } from '../total.ts';
import { words } from '../words.ts';

const KEY = 'rolls';
const MAX_KEPT = 100;
const SHOWN_AT_FIRST = 6;

/** Dice as they were typed. The canonical notation has lost their labels and comment. */
export interface TypedDice {
  readonly dice: string;
  readonly dialect: Dialect | null;
}

interface SavedRoll extends TypedDice, Pick<Roll, 'seed' | 'total' | 'critical'> {
  readonly at: string;
  /** Undefined in rolls that release 0.2 stored. */
  readonly notation?: string;
}

export function linkOf({ dice, dialect }: TypedDice, seed: string): string {
  return links.roll(dice, seed, dialect);
}

/** A roll that is replayed from its seed moves to the top, and is not listed twice. */
export function saveRoll({ dice, dialect }: TypedDice, roll: Roll): void {
  const { seed, total, critical, notation } = roll;
  const kept: SavedRoll = {
    dice,
    dialect,
    seed,
    total,
    critical,
    notation,
    at: new Date().toISOString(),
  };
  const others = (load<SavedRoll[]>(KEY) ?? []).filter(
    (other) => linkOf(other, other.seed) !== linkOf(kept, seed),
  );
  save(KEY, [kept, ...others].slice(0, MAX_KEPT));
}

export function EarlierRolls(): VNode | null {
  const [rolls, update] = useStored<SavedRoll[]>(KEY, (stored) => stored ?? []);
  if (rolls.length === 0) return null;
  return (
    <section class="card stack earlier">
      <h2>{words.earlier}</h2>
      <RollList rolls={rolls.slice(0, SHOWN_AT_FIRST)} />
      {rolls.length > SHOWN_AT_FIRST && (
        <details>
          <summary>{words.moreRolls(rolls.length - SHOWN_AT_FIRST)}</summary>
          <RollList rolls={rolls.slice(SHOWN_AT_FIRST)} />
        </details>
      )}
      <p class="quiet">{words.keptRolls(MAX_KEPT)}</p>
      <ConfirmButton
        icon="cross"
        label={words.clearRolls}
        warning={words.clearRollsWarning}
        onConfirm={() => update(() => [])}
      />
    </section>
  );
}

function RollList({ rolls }: { rolls: readonly SavedRoll[] }): VNode {
  return (
    <ol class="recent">
      {rolls.map((roll) => (
        <li key={linkOf(roll, roll.seed)}>
          <a href={linkOf(roll, roll.seed)}>
            <span class="typed">{roll.dice}</span>
            <strong>{describeTotal({ notation: roll.dice, ...roll })}</strong>
            <span class="space-between whole-line">
              <span class="quiet">{formatMoment(roll.at)}</span>
              <CriticalBadge critical={roll.critical} />
            </span>
          </a>
        </li>
      ))}
    </ol>
  );
}
