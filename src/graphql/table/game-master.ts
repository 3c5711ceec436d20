// `openTable`, and the mutations that only a game master may use.
import { limitExceeded } from '../../dice/limits.ts';
import { checkMethod, type MethodInput } from '../../dice/method.ts';
import type { Dialect } from '../../dice/notation/dialects.ts';
import { MAX_CLIENT_SEED_LENGTH } from '../../dice/table/input.ts';
import {
  checkSets,
  type HouseRules,
  MAX_SETS,
  MAX_TITLE_LENGTH,
  notGameMaster,
} from '../../dice/table/table.ts';
import { readLine, readName } from '../../people/name.ts';
import { idempotentRequest } from '../../storage/player/idempotency.ts';
import { CREATE_CALLS } from '../../storage/room/client.ts';
import { NEW_GAME } from '../../storage/rpc/charges.ts';
import { changeTable, exitTable, type OpenedTable, openTable } from '../../storage/table/client.ts';
import { memberNumberIn } from '../../storage/table/views.ts';
import { builder } from '../builder.ts';
import { CharacterMethodInput } from '../dice/character.ts';
import { DialectType } from '../dice/dice-fields.ts';
import { charactersWork, priceWithMethod } from '../dice/prices.ts';
import { idempotencyArgs } from '../player/idempotency-key.ts';
import { nameArgs } from '../player/name.ts';
import { requireViewer } from '../player/require-viewer.ts';
import { MAX_OPERATION_COST, ONE_CALL, type Price } from '../price.ts';
import { ID_PRICE } from '../relay/options.ts';
import { SEAT_FAILURES, SMALL_MOVE, TablePayload, tableArgs } from './moves.ts';
import { TableType } from './table.ts';

/**
 * The most that rolling a member's characters may cost. The rest of the cost limit is left for the
 * response, so that the roll always fits in one operation.
 */
const MAX_CHARACTER_WORK = 0.8 * MAX_OPERATION_COST;
/** Members choose their seeds later, so the work is estimated for the longest possible seed. */
const LONGEST_SEED = 'x'.repeat(40 + 4 * MAX_CLIENT_SEED_LENGTH);

const GAME_MASTER_FAILURES = `\`FORBIDDEN\` for anyone but the game master, \`RATE_LIMITED\`, ${SEAT_FAILURES}`;

interface RulesArgs {
  readonly title: string;
  readonly method?: MethodInput | null;
  readonly sets: number;
  readonly dialect?: Dialect | null;
}

function readHouseRules({ sets, dialect = null, ...typed }: RulesArgs): HouseRules {
  const title = readLine('title', typed.title, MAX_TITLE_LENGTH);
  checkSets(sets);
  const checked = checkMethod(typed.method);
  const characterWork = Math.ceil(checked.work + charactersWork(checked, sets, LONGEST_SEED));
  if (characterWork > MAX_CHARACTER_WORK) {
    const message = `It would take too long to find ${sets} such characters. Loosen the method's bounds, or ask for fewer sets.`;
    throw limitExceeded('CHARACTERS_TOO_COSTLY', MAX_CHARACTER_WORK, message);
  }
  return { title, method: checked.method, sets, dialect, characterWork };
}

function priceOfOpening({ method }: RulesArgs): Price {
  const price = { calls: CREATE_CALLS };
  return method == null ? price : priceWithMethod(method, 0, () => price);
}

const OpenTablePayload = builder.objectRef<OpenedTable>('OpenTablePayload').implement({
  description: 'A new table and its invitation.',
  fields: (t) => ({
    table: t.expose('table', { type: TableType, description: 'The table, with an empty log.' }),
    invitation: t.string({
      description:
        'The code that players pass to `joinTable`. It has 16 characters, or 32 after ' +
        '`removeMember` has replaced it. A retry returns the current code, or `FORBIDDEN` if ' +
        'you have since transferred the table. `Viewer.invitation` also returns it.',
      resolve({ invitation }) {
        if (invitation === null) throw notGameMaster('see the invitation');
        return invitation;
      },
    }),
  }),
});

builder.mutationField('openTable', (t) =>
  t.field({
    type: OpenTablePayload,
    nullable: true,
    description:
      'Opens a table with you as its game master. Its house rules cannot be changed later. A ' +
      'retry opens a second table unless it has an `idempotencyKey`. Fails with ' +
      '`UNAUTHENTICATED` or `RATE_LIMITED`; with `INVALID_INPUT`, `INVALID_DICE` or ' +
      '`LIMIT_EXCEEDED` for a bad argument; with `CONFLICT` for a reused idempotency key; and ' +
      'with `NOT_FOUND` for a retry after you have lost your seat.',
    args: {
      title: t.arg.string({
        required: true,
        description: `1 to ${MAX_TITLE_LENGTH} characters on one line.`,
      }),
      ...nameArgs,
      method: t.arg({
        type: CharacterMethodInput,
        description: 'How characters are rolled. By default each ability is `4d6kh3`.',
      }),
      sets: t.arg.int({
        required: true,
        defaultValue: 1,
        description: `How many characters each member rolls and chooses from: 1 to ${MAX_SETS}.`,
      }),
      dialect: t.arg({
        type: DialectType,
        description: 'The platform whose notation every `rollAtTable` uses.',
      }),
      ...idempotencyArgs,
    },
    extensions: { price: priceOfOpening, rateLimit: NEW_GAME },
    resolve: (_, args, context) => {
      const viewer = requireViewer(context);
      const rules = readHouseRules(args);
      const name = readName(args.name, viewer.id);
      const { title, method, sets, dialect } = rules;
      const meaning = ['table', title, name, method, sets, dialect];
      const request = idempotentRequest(args.idempotencyKey, meaning);
      return openTable(viewer, rules, name, request);
    },
  }),
);

builder.mutationField('revealRoll', (t) =>
  t.field({
    type: TablePayload,
    nullable: true,
    description:
      'Shows a hidden roll to all members, and logs a notice. A visible roll is unchanged. Fails ' +
      'with `NOT_FOUND` for an unknown entry, `FORBIDDEN` for anyone but the member who was game master ' +
      `when it was rolled, \`RATE_LIMITED\`, ${SEAT_FAILURES}`,
    args: {
      ...tableArgs,
      number: t.arg.int({ required: true, description: 'The `number` of the `RollEntry`.' }),
    },
    extensions: SMALL_MOVE,
    resolve: (_, { tableId, number }, context) =>
      changeTable(requireViewer(context), tableId, 'reveal', number),
  }),
);

builder.mutationField('allowReroll', (t) =>
  t.field({
    type: TablePayload,
    nullable: true,
    description:
      'Lets a member roll characters once more, and says so in the log. Fails with `NOT_FOUND` ' +
      `for an unknown entry, ${GAME_MASTER_FAILURES}`,
    args: {
      ...tableArgs,
      number: t.arg.int({
        required: true,
        description:
          "The `number` of the member's `CharactersEntry`, or of the voided entry if their " +
          'roll failed. Each entry allows one reroll, so a retry does not grant another.',
      }),
    },
    extensions: SMALL_MOVE,
    resolve: (_, { tableId, number }, context) =>
      changeTable(requireViewer(context), tableId, 'allowReroll', number),
  }),
);

builder.mutationField('lockTable', (t) =>
  t.field({
    type: TablePayload,
    nullable: true,
    description: `Closes the table to anyone joining, or opens it again. Of two requests, the last to arrive wins. Fails with ${GAME_MASTER_FAILURES}`,
    args: {
      ...tableArgs,
      locked: t.arg.boolean({ required: true, description: 'False unlocks the table.' }),
    },
    extensions: SMALL_MOVE,
    resolve: (_, { tableId, locked }, context) =>
      changeTable(requireViewer(context), tableId, 'lock', locked),
  }),
);

const memberArgs = builder.args((arg) => ({
  ...tableArgs,
  memberId: arg.id({ required: true, description: "The member's `id`." }),
}));

builder.mutationField('removeMember', (t) =>
  t.field({
    type: TablePayload,
    nullable: true,
    description:
      'Permanently removes a member. Since a guest could come back under a new key, it also locks the ' +
      'table and renews the invitation, which `Viewer.invitation` then shows. ' +
      `Their rolls stay. Fails with \`NOT_FOUND\` for an unknown member, ${GAME_MASTER_FAILURES}`,
    args: memberArgs,
    extensions: SMALL_MOVE,
    resolve(_, { tableId, memberId }, context) {
      const number = memberNumberIn(memberId, tableId);
      return changeTable(requireViewer(context), tableId, 'removeMember', number);
    },
  }),
);

builder.mutationField('transferTable', (t) =>
  t.field({
    type: TablePayload,
    nullable: true,
    description:
      'Makes another seated member the game master, and you an ordinary member. It gives no ' +
      'access to earlier hidden rolls. Your retry succeeds and changes nothing. Fails with ' +
      '`NOT_FOUND` for an unknown member, `CONFLICT` if they are not seated, `LIMIT_EXCEEDED` for a full ' +
      `log, ${GAME_MASTER_FAILURES}`,
    args: memberArgs,
    extensions: SMALL_MOVE,
    resolve(_, { tableId, memberId }, context) {
      const number = memberNumberIn(memberId, tableId);
      return changeTable(requireViewer(context), tableId, 'transfer', number);
    },
  }),
);

const DeleteTablePayload = builder.objectRef<{ id: string }>('DeleteTablePayload').implement({
  description: 'The result of `deleteTable`.',
  fields: (t) => ({
    deletedTableId: t.exposeID('id', {
      description: 'Its id, to evict from a cache.',
      extensions: { price: ID_PRICE },
    }),
  }),
});

builder.mutationField('deleteTable', (t) =>
  t.field({
    type: DeleteTablePayload,
    nullable: true,
    description:
      'Permanently deletes a table and its log. If the table is already deleted, or you have ' +
      'no seat at it, this succeeds and does nothing. Fails with `UNAUTHENTICATED`, or with ' +
      '`FORBIDDEN` for a member who is not the game master.',
    args: tableArgs,
    extensions: { price: ONE_CALL },
    resolve: async (_, { tableId }, context) => ({
      id: await exitTable(requireViewer(context), tableId, 'remove'),
    }),
  }),
);
