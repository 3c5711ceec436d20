import { MAX_TITLE_LENGTH } from '../../dice/table/table.ts';
import { MAX_NAME_LENGTH } from '../../people/name.ts';
import { type MatchView, matchInvitation, previewMatch } from '../../storage/match/client.ts';
import { NEW_GAME } from '../../storage/rpc/charges.ts';
import { parseId } from '../../storage/rpc/ids.ts';
import { previewTable, tableInvitation } from '../../storage/table/client.ts';
import type { TableView } from '../../storage/table/views.ts';
import { builder } from '../builder.ts';
import { MatchType } from '../match/match.ts';
import { ONE_CALL, userTextPrice } from '../price.ts';
import { TableType } from '../table/table.ts';
import { ViewerType } from './viewer.ts';

const InvitationStatusEnum = builder.enumType('InvitationStatus', {
  description: 'Whether you can accept an invitation.',
  values: {
    OPEN: { description: 'You could join now.' },
    SEATED: { description: 'You have a seat there already.' },
    CLOSED: { description: 'The match is taken or called off, or the table will not admit you.' },
  },
});

interface InvitationView {
  readonly status: typeof InvitationStatusEnum.$inferType;
  readonly hostName: string;
  readonly match?: MatchView;
  readonly tableTitle?: string;
  readonly table?: TableView | null;
}

const InvitationType = builder.objectRef<InvitationView>('Invitation').implement({
  description: 'What an invitation leads to: a match or a table.',
  fields: (t) => ({
    status: t.expose('status', {
      type: InvitationStatusEnum,
      description: 'Whether you could join. Without a credential, whether a new player could.',
    }),
    hostName: t.exposeString('hostName', {
      description: "The name of the match's creator or the table's game master. Show it as text.",
      extensions: { price: userTextPrice(MAX_NAME_LENGTH) },
    }),
    match: t.expose('match', {
      type: MatchType,
      nullable: true,
      description: 'The match, which anyone may watch. Null for a table.',
    }),
    tableTitle: t.exposeString('tableTitle', {
      nullable: true,
      description: "The table's title. Show it as text. Null for a match.",
      extensions: { price: userTextPrice(MAX_TITLE_LENGTH) },
    }),
    table: t.expose('table', {
      type: TableType,
      nullable: true,
      description: 'The table, if you are seated at it. Otherwise null.',
    }),
  }),
});

builder.queryField('invitation', (t) =>
  t.field({
    type: InvitationType,
    nullable: true,
    description:
      'Previews the match or table of an invitation without joining it. Returns null for an ' +
      'unknown invitation. It needs no player. Every call counts against the rate limit for ' +
      'new games, whether the invitation is valid or not. Fails with `RATE_LIMITED`, or ' +
      '`UNAVAILABLE` if storage cannot be reached.',
    args: {
      code: t.arg.string({
        required: true,
        description:
          "The invitation, in any letter case and with any dashes and spaces, or the page's link.",
      }),
    },
    // Valid invitations are counted too. Otherwise a caller who is over the rate limit could keep
    // guessing, and recognize a valid one by its success.
    extensions: { price: { calls: 2 }, rateLimit: NEW_GAME },
    resolve: async (_, { code }, context) =>
      (await previewMatch(context, code)) ?? previewTable(context, code),
  }),
);

builder.objectField(ViewerType, 'invitation', (t) =>
  t.string({
    nullable: true,
    description:
      'The invitation to a waiting match that you created, or to a table that you run. Null for ' +
      'any other id.',
    args: { id: t.arg.id({ required: true, description: "The match's or the table's `id`." }) },
    extensions: { price: ONE_CALL },
    resolve(viewer, { id }) {
      const { holder } = parseId(id);
      if (holder === 'match') return matchInvitation(viewer, id);
      return holder === 'table' ? tableInvitation(viewer, id) : null;
    },
  }),
);
