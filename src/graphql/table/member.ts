import { ABILITY_NAMES } from '../../dice/character.ts';
import { type Sheet, sheetOf } from '../../dice/table/sheets.ts';
import { MEMBER_STATUSES, type MemberStatus } from '../../dice/table/table.ts';
import { memberVariables } from '../../dice/table/variables.ts';
import { MAX_NAME_LENGTH } from '../../people/name.ts';
import type { MemberView } from '../../storage/table/views.ts';
import { builder } from '../builder.ts';
import { AbilityType, CharacterType } from '../dice/character.ts';
import { describeValues } from '../enum-values.ts';
import { PlayerType } from '../player/player.ts';
import { userTextPrice } from '../price.ts';
import { ID_PRICE } from '../relay/options.ts';
import { DiceValueType } from './dice-value.ts';
import { LIST_OF_CHARACTERS, pricedByValue, sheetPrice, variablesPrice } from './prices.ts';

const STATUS_DESCRIPTIONS: Record<MemberStatus, string> = {
  SEATED: 'At the table, and able to read it and roll.',
  LEFT: 'Left by their own choice. The current invitation lets them back, unless the table is locked.',
  REMOVED: 'Removed by the game master, and unable to join again.',
};

export const MemberStatusEnum = builder.enumType('MemberStatus', {
  description: 'Whether a member is still at the table.',
  values: describeValues(MEMBER_STATUSES, (status) => STATUS_DESCRIPTIONS[status]),
});

export const SheetType = builder.objectRef<Sheet & { id: string }>('Sheet').implement({
  description:
    'A character sheet: the character that a member chose, with its six rolls assigned to ' +
    'abilities.',
  fields: (t) => ({
    id: t.exposeID('id', {
      description:
        'An id for client caches. `Member.sheet` keeps its id when the member chooses again. ' +
        'Each `NoticeEntry.sheet` has a separate id.',
      extensions: { price: ID_PRICE },
    }),
    character: t.expose('character', {
      type: CharacterType,
      description: 'The character as it was rolled, before its scores were assigned.',
    }),
    ...Object.fromEntries(
      ABILITY_NAMES.map((name) => [
        name,
        t.expose(name, {
          type: AbilityType,
          description: `The roll that was assigned to ${name}.`,
        }),
      ]),
    ),
    hitPoints: t.exposeInt('hitPoints', {
      description: '10 plus the modifier of the roll that was assigned to constitution.',
    }),
  }),
});

async function loadSheet({ choice, offers }: MemberView): Promise<Sheet | null> {
  return choice && sheetOf(await offers(), choice);
}

export const MemberType = builder.objectRef<MemberView>('Member').implement({
  description: 'Someone who sits at a table, or once did.',
  fields: (t) => ({
    id: t.exposeID('id', {
      description:
        'Identifies the member at this table. It stays the same if they leave and rejoin.',
      extensions: { price: ID_PRICE },
    }),
    name: t.exposeString('name', {
      description:
        'The name that the member chose. Show it as plain text. A duplicate name gets a ' +
        'number, as in `Mira (2)`. For a deleted player it is `Deleted player`.',
      extensions: { price: userTextPrice(MAX_NAME_LENGTH) },
    }),
    player: t.expose('playerId', {
      type: PlayerType,
      nullable: true,
      description: 'Null for a player who was deleted.',
    }),
    isViewer: t.boolean({
      description: 'Whether this member is the caller.',
      resolve: ({ playerId }, _, { viewerId }) => playerId !== null && playerId === viewerId(),
    }),
    isGameMaster: t.exposeBoolean('isGameMaster', {
      description: 'Whether they run the table now. Exactly one member does.',
    }),
    status: t.expose('status', {
      type: MemberStatusEnum,
      description: 'Whether they are still at the table.',
    }),
    mayRollCharacters: t.exposeBoolean('mayRollCharacters', {
      description: 'Whether `rollCharacterAtTable` is allowed for them now.',
    }),
    offersNumber: t.exposeInt('offersIn', {
      nullable: true,
      description:
        'The `number` of the entry with their offers, as `chooseCharacter` and `allowReroll` ' +
        'take it. Null until they roll.',
    }),
    offers: t.field({
      type: [CharacterType],
      description: 'The characters that this member rolled last. Empty until they roll.',
      extensions: LIST_OF_CHARACTERS,
      resolve: (member) => (member.offersIn === null ? [] : member.offers()),
    }),
    sheet: t.field({
      type: SheetType,
      nullable: true,
      description: 'Null until they choose among their offers, and again once they roll again.',
      extensions: pricedByValue(sheetPrice),
      resolve: (member) =>
        member.choice &&
        loadSheet(member).then((sheet) => ({ ...sheet!, id: `${member.id}:sheet` })),
    }),
    variables: t.field({
      type: [DiceValueType],
      description:
        "What `@name` means in their rolls: their stored variables, and then their sheet's " +
        'modifiers, except for those that a stored variable overrides.',
      extensions: pricedByValue(variablesPrice),
      resolve: async (member) =>
        memberVariables(await member.storedVariables(), await loadSheet(member)),
    }),
  }),
});
