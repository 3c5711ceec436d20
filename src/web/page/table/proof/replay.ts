// Checks one roll by itself, as docs/reference/fairness.md describes. The dice are thrown again here, with
// the same pure code that the server runs.
import { rollParty } from '../../../../dice/character.ts';
import { checkMethod } from '../../../../dice/method.ts';
import { toPlainLine } from '../../../../dice/notation/words.ts';
import { rollDice } from '../../../../dice/roll.ts';
import { hashTextToHex } from '../../../../random/hash.ts';
import { Refusal } from '../../../../refusal.ts';
import type { ProvenEntry, Table } from '../operations.ts';

export type HouseRules = Pick<Table, 'method' | 'sets' | 'dialect'>;

/** SEALED is a hidden roll, whose server seed is not shown yet. VOID has no dice to check. */
export type Replay = 'CHECKED' | 'SEALED' | 'VOID' | 'WRONG_SEED' | 'WRONG_DICE' | 'UNREADABLE';

export function replay(entry: ProvenEntry, rules: HouseRules): Replay {
  const { commitment, serverSeed, clientSeed } = entry.proof;
  const isSealed = entry.__typename === 'RollEntry' && entry.hidden && entry.roll === null;
  if (isSealed) return 'SEALED';
  const isVoid = entry.__typename === 'RollEntry' && entry.voided !== null && entry.roll === null;
  // The entry that a restore from a backup adds is void, and does not reveal its server seed.
  if (isVoid && serverSeed === null) return 'VOID';
  if (serverSeed === null || hashTextToHex(serverSeed) !== commitment) return 'WRONG_SEED';
  if (isVoid) return 'VOID';
  try {
    return followsFrom(`${serverSeed}:${clientSeed}`, entry, rules) ? 'CHECKED' : 'WRONG_DICE';
  } catch (error) {
    if (error instanceof Refusal) return 'UNREADABLE';
    throw error;
  }
}

function followsFrom(
  seed: string,
  entry: ProvenEntry,
  { method, sets, dialect }: HouseRules,
): boolean {
  if (entry.__typename === 'CharactersEntry') {
    return agrees(entry.characters, rollParty(sets, seed, checkMethod(method)));
  }
  const { dice, variables, roll } = entry;
  return agrees(roll, rollDice(dice ?? '', seed, { dialect, variables }));
}

/** A percentile may differ in its last digits from one JavaScript engine to another. */
const TOLERANCE = 1e-9;

/** Whether every field that the server sent has the value that was worked out here. */
function agrees(sent: unknown, expected: unknown): boolean {
  if (typeof sent === 'number' && typeof expected === 'number') {
    return Math.abs(sent - expected) < TOLERANCE;
  }
  if (!isObject(sent) || !isObject(expected)) return sent === (expected ?? null);
  if (Array.isArray(expected) && sent.length !== expected.length) return false;
  return Object.entries(sent).every(([name, value]) => agrees(value, expected[name]));
}

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null;
}

/** The request that this browser sent for a roll. `dice` is undefined for a roll of characters. */
export interface Sent {
  readonly clientSeed: string;
  readonly dice?: string;
  /** The newest commitment that this browser had seen when it sent the roll. */
  readonly commitment: string;
}

/**
 * Whether the logged roll has the client seed and the dice that were sent. A server that changed
 * either could choose the result.
 */
export function isAsSent(entry: ProvenEntry, { clientSeed, dice = '' }: Sent): boolean {
  const rolled = entry.__typename === 'RollEntry' ? (entry.dice ?? '') : '';
  return entry.proof.clientSeed === clientSeed && toPlainLine(rolled) === toPlainLine(dice);
}
