import {
  NOTICE_KINDS,
  type NoticeKind,
  VOID_REASONS,
  type VoidReason,
} from '../../dice/table/entry.ts';
import { MAX_CLIENT_SEED_LENGTH } from '../../dice/table/input.ts';
import { unpackRoll } from '../../dice/table/packed-roll.ts';
import type { PublicProof } from '../../dice/table/public-table.ts';
import { seedOf } from '../../dice/table/rolls.ts';
import { placeScores } from '../../dice/table/sheets.ts';
import { withSource } from '../../dice/table/variables.ts';
import type { CharactersView, EntryView, NoticeView, RollView } from '../../storage/table/views.ts';
import { builder } from '../builder.ts';
import { CharacterType } from '../dice/character.ts';
import { RollType } from '../dice/roll.ts';
import { describeValues } from '../enum-values.ts';
import { HASH_PRICE, userTextPrice } from '../price.ts';
import { ID_PRICE } from '../relay/options.ts';
import { DiceValueType } from './dice-value.ts';
import { MemberType, SheetType } from './member.ts';
import {
  LIST_OF_CHARACTERS,
  plainTextPrice,
  pricedByValue,
  rollPrice,
  sheetPrice,
  variablesPrice,
} from './prices.ts';

const PROOF_DESCRIPTION =
  'The seeds and commitments with which anyone can verify this roll and its position in ' +
  'the log.';

const TYPE_NAMES: Record<EntryView['kind'], string> = {
  roll: 'RollEntry',
  characters: 'CharactersEntry',
  notice: 'NoticeEntry',
};

const NOTICE_DESCRIPTIONS: Record<NoticeKind, string> = {
  JOINED: 'The member took a seat, or came back.',
  LEFT: 'The member left, or their player was deleted.',
  REMOVED:
    'The game master removed the member, which also locked the table and renewed its invitation.',
  CHOSE: 'The member chose one of their rolled characters, and assigned its scores to abilities.',
  REROLL_ALLOWED: 'The game master let the member roll characters once more.',
  REVEALED: 'The member revealed a roll that was hidden while they were game master.',
  SET_VARIABLES: 'The member replaced their stored variables.',
  BECAME_GAME_MASTER:
    'The table passed to the member, by a transfer or because its game master was deleted.',
};

const NoticeKindEnum = builder.enumType('NoticeKind', {
  description: 'What happened, other than a roll.',
  values: describeValues(NOTICE_KINDS, (kind) => NOTICE_DESCRIPTIONS[kind]),
});

const VOID_DESCRIPTIONS: Record<VoidReason, string> = {
  FAILED: 'The roll failed after its seed was used.',
  RESTORED:
    'The table was restored from a backup, so the seed may have been seen. The entry names the game master, and has no dice, no server seed and an empty `clientSeed`.',
};

const VoidReasonEnum = builder.enumType('VoidReason', {
  description: 'Why a server seed was used up without a result.',
  values: describeValues(VOID_REASONS, (reason) => VOID_DESCRIPTIONS[reason]),
});

const ProofType = builder.objectRef<PublicProof>('Proof').implement({
  description:
    'The proof that a roll was fair. The dice come from the seed ' +
    '`<serverSeed>:<clientSeed>`. Each proof also commits to the server seed of the next ' +
    'roll.',
  fields: (t) => ({
    commitment: t.exposeString('commitment', {
      description: 'The hex SHA-256 of `serverSeed`, which was published before this roll.',
      extensions: { price: HASH_PRICE },
    }),
    serverSeed: t.exposeString('serverSeed', {
      nullable: true,
      description:
        '128 random bits in hex. Null while the roll is hidden from the viewer, and if it is voided as `RESTORED`.',
    }),
    clientSeed: t.exposeString('clientSeed', {
      description: "The roller's part of the seed, in Unicode's form NFC. Show it as text.",
      extensions: { price: userTextPrice(MAX_CLIENT_SEED_LENGTH) },
    }),
    nextCommitment: t.exposeString('nextCommitment', {
      description: 'The `commitment` of the next roll, whether of dice or of characters.',
      extensions: { price: HASH_PRICE },
    }),
  }),
});

export const TableEntryType = builder.interfaceRef<EntryView>('TableEntry').implement({
  description: "An entry in a table's log. Entries are never removed.",
  resolveType: ({ kind }) => TYPE_NAMES[kind],
  fields: (t) => ({
    id: t.exposeID('id', {
      description: 'A stable id for client caches.',
      extensions: { price: ID_PRICE },
    }),
    number: t.exposeInt('number', {
      description: "The entry's position in the log, counted from 1 with no gaps.",
    }),
    member: t.expose('member', {
      type: MemberType,
      description: 'The member who rolled, or whom a notice is about, in their current state.',
    }),
    at: t.expose('at', { type: 'DateTime', description: 'When it happened.' }),
  }),
});

export const RollEntryType = builder.objectRef<RollView>('RollEntry').implement({
  description: 'A roll of dice at a table.',
  interfaces: [TableEntryType],
  fields: (t) => ({
    proof: t.expose('proof', { type: ProofType, description: PROOF_DESCRIPTION }),
    hidden: t.exposeBoolean('hidden', {
      description:
        'Whether only its roller and whoever was game master at the time can see it. False once it is revealed.',
    }),
    dice: t.string({
      nullable: true,
      description:
        'The dice expression as it was typed, on one line. Null while the roll is hidden from the viewer, and if it is voided as `RESTORED`.',
      extensions: pricedByValue((dice: string) => plainTextPrice(dice.length)),
      resolve: ({ cast }) => cast?.dice,
    }),
    variables: t.field({
      type: [DiceValueType],
      nullable: true,
      description:
        'The variables that the dice used, with their values at the time. Null whenever `dice` is.',
      extensions: pricedByValue(variablesPrice),
      resolve: ({ cast }) => cast?.variables,
    }),
    roll: t.field({
      type: RollType,
      nullable: true,
      description: 'How the dice fell. Null while that is hidden from the viewer, and if `voided`.',
      extensions: pricedByValue(rollPrice),
      resolve({ cast, proof: { serverSeed, clientSeed } }) {
        if (!cast?.roll || serverSeed === null) return null;
        return unpackRoll(cast.roll, seedOf({ serverSeed, clientSeed }));
      },
    }),
    voided: t.expose('voided', {
      type: VoidReasonEnum,
      nullable: true,
      description: 'Set if a server seed was used up without a result. `roll` is then null.',
    }),
  }),
});

export const CharactersEntryType = builder.objectRef<CharactersView>('CharactersEntry').implement({
  description: "A member's roll of characters, by the table's method.",
  interfaces: [TableEntryType],
  fields: (t) => ({
    proof: t.expose('proof', { type: ProofType, description: PROOF_DESCRIPTION }),
    characters: t.expose('characters', {
      type: [CharacterType],
      description:
        "The rolled characters, as many as the table's `sets`. `rollParty` reproduces them from " +
        "the proof's seed.",
      extensions: LIST_OF_CHARACTERS,
    }),
  }),
});

builder.objectRef<NoticeView>('NoticeEntry').implement({
  description: 'Something that happened at a table, other than a roll.',
  interfaces: [TableEntryType],
  fields: (t) => ({
    kind: t.expose('notice', { type: NoticeKindEnum, description: 'What happened.' }),
    revealed: t.expose('revealed', {
      type: RollEntryType,
      nullable: true,
      description: 'For `REVEALED`, the roll that all can now see.',
    }),
    sheet: t.field({
      type: SheetType,
      nullable: true,
      description:
        'For `CHOSE`, the sheet as chosen. Null in entries from release 0.2, which did not log it.',
      extensions: pricedByValue(sheetPrice),
      resolve: ({ id, sheet }) =>
        sheet && { ...placeScores(sheet.character, sheet.order), id: `${id}:sheet` },
    }),
    variables: t.field({
      type: [DiceValueType],
      nullable: true,
      description: "For `SET_VARIABLES`, the new values. Null once the member's player is deleted.",
      extensions: pricedByValue(variablesPrice),
      resolve: ({ variables }) => variables && withSource(variables, 'STORED'),
    }),
  }),
});
