import type { VariablesOf } from 'gql.tada';
import type { Method } from '../api/dice-operations.ts';
import { type Attempt, simpleHandler } from '../mutations/attempt.ts';
import { links } from '../route.ts';
import {
  AllowReroll,
  ChooseCharacter,
  DeleteTable,
  JoinTable,
  LeaveTable,
  LockTable,
  OpenTable,
  type ProvenEntry,
  RemoveMember,
  RevealRoll,
  RollAtTable,
  RollCharactersAtTable,
  SetVariables,
  TransferTable,
} from './operations.ts';
import type { Sent } from './proof/replay.ts';
import { newestCommitment, rememberCommitment } from './proof/seen-commitments.ts';
import { saveRepeat } from './rolling/repeats.ts';

/** Returns the table's address. */
async function openTable(
  table: Omit<VariablesOf<typeof OpenTable>, 'key'> & { readonly method: Method },
  { key, request }: Attempt,
): Promise<string> {
  return links.table((await request(OpenTable, { ...table, key })).openTable!.table.id);
}

/** Returns the table's address. */
async function joinTable(
  seat: { readonly invitation: string; readonly name?: string },
  { request }: Attempt,
): Promise<string> {
  return links.table((await request(JoinTable, seat)).joinTable!.table.id);
}

export interface OwnRoll {
  readonly entry: ProvenEntry;
  readonly sent: Sent;
}

/**
 * The mutation's key is the client seed, so every retry sends the same one. With a new seed, a
 * server that drops the requests whose results it dislikes would get a second try.
 */
async function sendRoll(
  { id, dice }: { readonly id: string; readonly dice?: string },
  { key, pin }: Attempt,
  send: () => Promise<ProvenEntry>,
): Promise<OwnRoll> {
  const commitment = pin(newestCommitment(id));
  const entry = await send();
  rememberCommitment(id, { entryCount: entry.number, nextCommitment: entry.proof.nextCommitment });
  return { entry, sent: { clientSeed: key, dice, commitment } };
}

function roll(
  input: { readonly id: string; readonly dice: string; readonly hidden: boolean },
  attempt: Attempt,
): Promise<OwnRoll> {
  return sendRoll(input, attempt, async () => {
    const answer = await attempt.request(RollAtTable, { ...input, clientSeed: attempt.key });
    const { entry } = answer.rollAtTable!;
    saveRepeat(entry.member.id, { dice: input.dice, hidden: entry.hidden, lastUsed: entry.number });
    return entry;
  });
}

function rollCharacters(input: { readonly id: string }, attempt: Attempt): Promise<OwnRoll> {
  return sendRoll(input, attempt, async () => {
    const variables = { ...input, clientSeed: attempt.key };
    return (await attempt.request(RollCharactersAtTable, variables)).rollCharacterAtTable!.entry;
  });
}

export const tableHandlers = {
  openTable,
  joinTable,
  roll,
  rollCharacters,
  chooseCharacter: simpleHandler(ChooseCharacter),
  setVariables: simpleHandler(SetVariables),
  transferTable: simpleHandler(TransferTable),
  allowReroll: simpleHandler(AllowReroll),
  lockTable: simpleHandler(LockTable),
  remove: simpleHandler(RemoveMember),
  reveal: simpleHandler(RevealRoll),
  leaveTable: simpleHandler(LeaveTable),
  deleteTable: simpleHandler(DeleteTable),
} as const;
