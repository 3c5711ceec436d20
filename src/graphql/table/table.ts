import type { CharacterMethod } from '../../dice/method.ts';
import { MAX_SEATS } from '../../dice/table/members.ts';
import { MAX_TITLE_LENGTH } from '../../dice/table/table.ts';
import { listingCalls } from '../../storage/room/client.ts';
import { normalizeId } from '../../storage/rpc/ids.ts';
import { numberIn } from '../../storage/rpc/page.ts';
import { MAX_WATCHERS } from '../../storage/subscriptions/watchers.ts';
import {
  listTables,
  readLog,
  readMembership,
  readTable,
  watchTable,
} from '../../storage/table/client.ts';
import { type LogRange, MAX_UPDATE_ENTRIES } from '../../storage/table/log-pages.ts';
import type { TableUpdate, TableView } from '../../storage/table/views.ts';
import { builder } from '../builder.ts';
import type { Context } from '../context.ts';
import { CharacterMethodType } from '../dice/character.ts';
import { DialectType } from '../dice/dice-fields.ts';
import { requireViewer, viewerOf } from '../player/require-viewer.ts';
import { ViewerType } from '../player/viewer.ts';
import { HASH_PRICE, ONE_CALL, type Price, userTextPrice } from '../price.ts';
import {
  backwardPageArgs,
  connectionOf,
  connectionType,
  type PageArgs,
  pageArgs,
  pagePrices,
  pageRequest,
  pageSize,
  twoWayConnectionOf,
} from '../relay/connection.ts';
import { TableEntryType } from './entry.ts';
import { MemberStatusEnum, MemberType } from './member.ts';
import { LIST_WITH_MEMBERS, plainTextPrice, pricedByValue } from './prices.ts';

/** Small, because each table on a page needs its own Durable Object call. */
const MAX_TABLES_PAGE = 20;

interface LogArgs extends PageArgs {
  readonly last?: number | null;
  readonly before?: string | null;
}

function sizesOf({ first, last }: LogArgs): Pick<LogRange, 'first' | 'last'> {
  if (last == null) return { first: pageSize(first), last: null };
  return { first: first == null ? null : pageSize(first), last: pageSize(last) };
}

function rangeOf(args: LogArgs): LogRange {
  const after = numberIn(normalizeId(args.after ?? '') || null, 0);
  const before = numberIn(normalizeId(args.before ?? '') || null, Number.MAX_SAFE_INTEGER);
  return { ...sizesOf(args), after, before };
}

/** One call reads the log, and a second may load the members' characters and variables. */
function priceOfLog(args: LogArgs): Price {
  const { first, last } = sizesOf(args);
  const size = Math.min(first ?? last!, last ?? first!);
  return { calls: 2, below: pagePrices('TableEntry', size) };
}

/** A caller without a credential gets null, like anyone else without a seat. */
function tableFor(context: Context, id: string): Promise<TableView | null> | null {
  const viewer = viewerOf(context);
  return viewer && readTable(viewer, id);
}

const TableEntryConnection = connectionType('TableEntry', TableEntryType);

export const TableType = builder.objectRef<TableView>('Table');

builder.node(TableType, {
  description:
    "A group's shared log of dice rolls, in which nobody can redo, forge or delete a roll. " +
    'Only its members can read it.',
  id: {
    description: "The table's id. It does not reveal the invitation.",
    resolve: ({ id }) => id,
  },
  loadWithoutCache: (id, context) => tableFor(context, id),
  fields: (t) => ({
    version: t.exposeInt('version', {
      description:
        'Increases with every change. Ignore a response whose version is lower than one you ' +
        'already have.',
    }),
    title: t.exposeString('title', {
      description: 'The title that the game master chose. Show it as plain text.',
      extensions: { price: userTextPrice(MAX_TITLE_LENGTH) },
    }),
    method: t.expose('method', {
      type: CharacterMethodType,
      description: 'How characters are rolled here.',
      extensions: pricedByValue(({ dice }: CharacterMethod) => ({
        below: { 'CharacterMethod.dice': plainTextPrice(dice.length) },
      })),
    }),
    sets: t.exposeInt('sets', {
      description: 'How many characters each member rolls and chooses from.',
    }),
    dialect: t.expose('dialect', {
      type: DialectType,
      nullable: true,
      description: 'The platform whose notation every roll at this table uses, if any.',
    }),
    locked: t.exposeBoolean('locked', {
      description: 'Whether the table is closed to anyone joining.',
    }),
    members: t.expose('members', {
      type: [MemberType],
      description: `Everyone who has had a seat, in the order of joining. Up to ${MAX_SEATS} are seated.`,
      extensions: LIST_WITH_MEMBERS,
    }),
    nextCommitment: t.exposeString('nextCommitment', {
      description: "The hex SHA-256 of the server's seed for the next roll.",
      extensions: { price: HASH_PRICE },
    }),
    entryCount: t.exposeInt('entryCount', {
      description: 'The `number` of the newest entry, and 0 while the log is empty.',
    }),
    log: t.field({
      type: TableEntryConnection,
      description:
        "The log, oldest entry first. Use `last` for the newest entries. An entry's cursor is " +
        'its `number` as a string. A page of very large entries can have fewer items than ' +
        'requested, so use `pageInfo` to detect the end.',
      args: { ...pageArgs(), ...backwardPageArgs },
      extensions: { price: priceOfLog },
      async resolve({ id }, args, context) {
        const page = await readLog(requireViewer(context), id, rangeOf(args));
        const edges = page.entries.map((node) => ({ cursor: `${node.number}`, node }));
        return twoWayConnectionOf({ edges, hasMore: page.hasLater }, page.hasEarlier);
      },
    }),
  }),
});

export const TABLE_ID_DESCRIPTION = "The table's `id`, from `openTable` or `joinTable`.";

builder.queryField('table', (t) =>
  t.field({
    type: TableType,
    nullable: true,
    description:
      'The table with this id, or null unless you have a seat at it. Fails with `UNAVAILABLE` ' +
      'if storage cannot be reached.',
    args: { id: t.arg.id({ required: true, description: TABLE_ID_DESCRIPTION }) },
    extensions: { price: ONE_CALL },
    resolve: (_, { id }, context) => tableFor(context, id),
  }),
);

const TableConnection = connectionType('Table', TableType);

builder.objectField(ViewerType, 'tables', (t) =>
  t.field({
    type: TableConnection,
    description: 'The tables at which you have a seat, most recently joined first.',
    args: pageArgs(MAX_TABLES_PAGE),
    extensions: {
      price: ({ first }: PageArgs) => {
        const size = pageSize(first, MAX_TABLES_PAGE);
        return { calls: listingCalls(size), below: pagePrices('Table', size) };
      },
    },
    resolve: async (viewer, args) => {
      const request = pageRequest(args, MAX_TABLES_PAGE);
      return connectionOf(await listTables(viewer, request), request);
    },
  }),
);

builder.objectField(ViewerType, 'membership', (t) =>
  t.field({
    type: MemberStatusEnum,
    nullable: true,
    description:
      'Your status at a table. Null if the table does not exist or you never joined it. Use ' +
      'it to find out why `table` is null: you left, you were removed, or the table was ' +
      'deleted.',
    args: { tableId: t.arg.id({ required: true, description: TABLE_ID_DESCRIPTION }) },
    extensions: { price: ONE_CALL },
    resolve: (viewer, { tableId }) => readMembership(viewer, tableId),
  }),
);

const TableUpdateType = builder.objectRef<TableUpdate>('TableUpdate').implement({
  description:
    `The table's current state, and up to ${MAX_UPDATE_ENTRIES} entries that this ` +
    'subscription has not sent yet.',
  fields: (t) => ({
    table: t.expose('table', {
      type: TableType,
      description:
        'The current state. While older entries are still being sent, it is newer than ' +
        '`entries`.',
    }),
    entries: t.expose('entries', {
      type: [TableEntryType],
      description:
        'The new entries, in order. Empty if only the table changed, for example by being ' +
        'locked.',
      extensions: LIST_WITH_MEMBERS,
    }),
  }),
});

builder.subscriptionField('tableUpdated', (t) =>
  t.field({
    type: TableUpdateType,
    description:
      "Sends the table's current state, and again after each change, with each log entry once " +
      'and in order. After a lost connection, subscribe again with `after`. Fails with ' +
      '`UNAUTHENTICATED`, or with `INVALID_INPUT` if `after` is beyond the end of the log. It ' +
      'ends with `NOT_FOUND` when you lose your seat or the table is deleted; after a removal ' +
      'the reason is `REMOVED_FROM_TABLE`. It fails with `LIMIT_EXCEEDED` beyond ' +
      `${MAX_WATCHERS} subscribers, or if there are more entries than one connection can ` +
      'carry. In that last case the error has the `after` to resume with.',
    args: {
      id: t.arg.id({ required: true, description: TABLE_ID_DESCRIPTION }),
      after: t.arg.int({
        description:
          'The `number` of the last entry that you have, or 0 for all. Without it, only new ' +
          'entries are sent.',
      }),
    },
    extensions: { price: ONE_CALL },
    subscribe: (_, { id, after }, context) => watchTable(requireViewer(context), id, after ?? null),
    resolve: (update) => update,
  }),
);
