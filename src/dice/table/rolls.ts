// Rolls at a table, by commit and reveal (docs/reference/fairness.md). A roll has three stages, so
// that nobody can learn anything about its dice without leaving an entry in the log:
//
// 1. The roll is planned without the server seed. All validation and rate limiting happens here.
// 2. `spendSeed` uses up the seed, and makes a voided entry.
// 3. The plan's `complete` throws the dice. If that fails in any way, the voided entry is logged.
import { hashTextToHex } from '../../random/hash.ts';
import { Refusal } from '../../refusal.ts';
import { rollParty } from '../character.ts';
import { type Dice, readDice } from '../dice.ts';
import { limitExceeded } from '../limits.ts';
import { ABILITY_COUNT, checkMethod } from '../method.ts';
import type { Variable } from '../notation/variables.ts';
import { Roll } from '../roll.ts';
import { BYTES_PER_CODE_UNIT, maxPackedBytes } from '../roll-size.ts';
import {
  type Entry,
  isCharacterAttempt,
  type Proof,
  type RollDetails,
  type RollEntry,
} from './entry.ts';
import { MAX_CLIENT_SEED_LENGTH, readTableDice, tableBounds } from './input.ts';
import { packRoll } from './packed-roll.ts';
import { changed, type Member, type Step, type Table, withMember } from './table.ts';
import { type DiceValue, maxVariableBytes, withFallbacks, withSource } from './variables.ts';

const MAX_TABLE_ROLLS = 100_000;

const SEED_BYTES = 40 + BYTES_PER_CODE_UNIT * MAX_CLIENT_SEED_LENGTH;
/**
 * An entry's JSON keys, its two commitments and its seeds, plus the indexed copy of its client
 * seed.
 */
const HEADER_BYTES = 350 + 2 * SEED_BYTES;
/**
 * A character's JSON keys and numbers, not counting its seed, its method's notation or its dice.
 */
const CHARACTER_BYTES = 550;
const BYTES_PER_ABILITY_DIE = 12;

/** Planning gets the table without its server seed, so that no refusal can depend on the seed. */
type TableWithoutSeed = Omit<Table, 'serverSeed'>;

export interface DiceRequest {
  readonly dice: string;
  readonly variables: readonly Variable[] | null;
  readonly hidden: boolean;
}

/**
 * The table after its server seed was replaced, and the void entry that is logged if the roll
 * fails.
 */
export interface SpentSeed extends Step {
  readonly entry: RollEntry & { readonly proof: Proof };
}

/** A roll that has passed every check, and is ready to be thrown. */
export interface RollPlan {
  /** The most bytes that the roll's entry can take in storage. */
  readonly maxBytes: number;
  /**
   * The points of work (odds/work.ts) that rolling the characters can take. 0 for a roll of dice.
   */
  readonly work: number;
  readonly by: Member;
  readonly voidedEntry: Pick<RollEntry, 'secrecy' | 'gameMaster' | 'details' | 'forCharacters'>;
  complete(spent: SpentSeed): Step;
}

export function seedOf(proof: Pick<Proof, 'serverSeed' | 'clientSeed'>): string {
  return `${proof.serverSeed}:${proof.clientSeed}`;
}

/** The most bytes that a log entry can take in storage. `text` is the dice as they were typed. */
export function maxEntryBytes(dice: Dice, text: string, hidden: boolean): number {
  // A hidden roll also stores a summary, for the members who may not see it.
  const headers = (hidden || dice.hidden ? 2 : 1) * HEADER_BYTES;
  const variables = maxVariableBytes(dice.variables);
  return headers + BYTES_PER_CODE_UNIT * text.length + variables + maxPackedBytes(dice);
}

/**
 * Checks and plans a roll of dice. `earlier` is the entry that this member already made with the
 * same client seed, if any. Returns null if the request is a retry of that entry. `own` is the
 * member's stored variables and sheet modifiers, from `memberVariables`.
 */
export function planRoll(
  table: TableWithoutSeed,
  by: Member,
  earlier: Entry | undefined,
  request: DiceRequest,
  own: readonly DiceValue[],
): RollPlan | null {
  // The member's variables may have changed since the first attempt, so a retry is parsed with the
  // values that the first attempt used.
  const usedBefore = (earlier?.kind === 'roll' && earlier.details?.variables) || [];
  const lookedUp = usedBefore.filter(({ source }) => source !== 'SENT');
  const sent = withSource(request.variables ?? [], 'SENT');
  const known = withFallbacks(sent, withFallbacks(lookedUp, own));
  const [dice, text] = readTableDice(request.dice, {
    dialect: table.rules.dialect,
    variables: known,
  });
  const variables = dice.variables.map(({ name, value }) => {
    const { source } = known.find((each) => each.name === name)!;
    return { name: name.trim(), value, source };
  });
  const details = { dice: text, variables, roll: null };
  const hidden = request.hidden || dice.hidden;
  if (earlier !== undefined) {
    if (isSameRoll(earlier, details, hidden)) return null;
    throw seedReused();
  }
  requireRoomForRoll(table);
  return {
    maxBytes: maxEntryBytes(dice, text, hidden),
    work: 0,
    by,
    voidedEntry: hidden
      ? { secrecy: 'hidden', gameMaster: table.gameMaster, details }
      : { secrecy: 'open', details },
    complete({ table, entry: { voided, ...entry } }) {
      const roll = packRoll(new Roll(dice, seedOf(entry.proof)));
      return { table, entry: { ...entry, details: { ...details, roll } } };
    },
  };
}

function isSameRoll(earlier: Entry, { dice, variables }: RollDetails, hidden: boolean): boolean {
  return (
    earlier.kind === 'roll' &&
    !earlier.forCharacters &&
    (earlier.secrecy !== 'open') === hidden &&
    earlier.details?.dice === dice &&
    earlier.details.variables.every(
      ({ value, source }, index) =>
        value === variables[index]?.value && source === variables[index].source,
    )
  );
}

/** Checks and plans a member's roll of characters. Returns null for a retry, as `planRoll` does. */
export function planCharacters(
  table: TableWithoutSeed,
  by: Member,
  earlier: Entry | undefined,
): RollPlan | null {
  if (isCharacterAttempt(earlier)) return null;
  if (earlier !== undefined) throw seedReused();
  if (by.attemptEntry !== null) {
    const message = `You rolled your characters in entry ${by.attemptEntry}. Ask the game master to allow another roll.`;
    throw new Refusal('CONFLICT', 'CHARACTERS_ALREADY_ROLLED', message);
  }
  requireRoomForRoll(table);
  const { sets, method, characterWork } = table.rules;
  const diceBytes =
    ABILITY_COUNT * tableBounds(readDice(method.dice)).throws * BYTES_PER_ABILITY_DIE;
  const details = { dice: method.dice, variables: [], roll: null };
  // The member's one attempt is recorded in the same step that uses up the server seed, so a failed
  // roll does not give them a second try.
  const roller = { ...by, attemptEntry: table.entryCount + 1 };
  return {
    maxBytes: HEADER_BYTES + sets * (CHARACTER_BYTES + SEED_BYTES + method.dice.length + diceBytes),
    work: characterWork,
    by: roller,
    voidedEntry: { secrecy: 'open', details, forCharacters: true },
    complete({ table, entry: { number, member, at, proof } }) {
      const characters = rollParty(sets, seedOf(proof), checkMethod(method));
      const members = withMember(table.members, { ...roller, offersIn: number, choice: null });
      const entry = { kind: 'characters', number, member, at, proof, characters } as const;
      return { table: { ...table, members }, entry };
    },
  };
}

/**
 * Uses up the table's server seed and commits to the next one. `clientSeed` must have been
 * validated by `readClientSeed`.
 */
export function spendSeed(
  table: Table,
  { by, voidedEntry }: Pick<RollPlan, 'by' | 'voidedEntry'>,
  { clientSeed, nextServerSeed }: { clientSeed: string; nextServerSeed: string },
  now: number,
): SpentSeed {
  const next = changed(table, {
    members: withMember(table.members, by),
    entryCount: table.entryCount + 1,
    rollCount: table.rollCount + 1,
    serverSeed: nextServerSeed,
    commitment: hashTextToHex(nextServerSeed),
  });
  const { commitment, serverSeed } = table;
  const proof = { commitment, serverSeed, clientSeed, nextCommitment: next.commitment };
  const header = { number: next.entryCount, member: by.number, at: now };
  return {
    table: next,
    entry: { kind: 'roll', ...header, proof, voided: 'FAILED', ...voidedEntry },
  };
}

/**
 * Replaces the server seed of a table that was restored from a backup, because a roll made after
 * the backup may have revealed it. The void entry that records this omits the old seed, because the
 * original table may still be using it.
 */
export function discardSeed(table: Table, nextServerSeed: string, now: number): Step {
  const by = table.members[table.gameMaster - 1]!;
  const plan = { by, voidedEntry: { secrecy: 'open', details: null } } as const;
  const spent = spendSeed(table, plan, { clientSeed: '', nextServerSeed }, now);
  const proof = { ...spent.entry.proof, serverSeed: null };
  return { table: spent.table, entry: { ...spent.entry, voided: 'RESTORED', proof } };
}

function requireRoomForRoll({ rollCount }: TableWithoutSeed): void {
  if (rollCount < MAX_TABLE_ROLLS) return;
  const message = `A table holds ${MAX_TABLE_ROLLS} rolls, and this one is full. Open a new table.`;
  throw limitExceeded('TOO_MANY_TABLE_ROLLS', MAX_TABLE_ROLLS, message);
}

function seedReused(): Refusal {
  const message = 'You already used this clientSeed for another roll. Use a new one each time.';
  return new Refusal('CONFLICT', 'CLIENT_SEED_REUSED', message);
}

/** The error for a roll that was logged as void, and for every retry of it. */
export function rollFailed({ number }: Entry): Refusal {
  const message = `The roll failed on our side after its seed was used. It is logged as void, in entry ${number}.`;
  return new Refusal('INTERNAL_SERVER_ERROR', 'ROLL_FAILED', message, { number });
}
