import { newGuestKey, objectNameOfGuest } from '../../people/guest-key.ts';
import { Refusal } from '../../refusal.ts';
import { deletePlayer, playerIdOf } from '../../storage/player/client.ts';
import { builder } from '../builder.ts';
import { textPrice } from '../price.ts';
import { ID_PRICE } from '../relay/options.ts';
import { PlayerType } from './player.ts';
import { requireViewer } from './require-viewer.ts';

const CreateGuestPayload = builder
  .objectRef<{ key: string; player: string }>('CreateGuestPayload')
  .implement({
    description: 'A new guest.',
    fields: (t) => ({
      key: t.exposeString('key', {
        description:
          'Send it as `Authorization: Bearer <key>`, from any device. Whoever has it is this ' +
          'player. It is shown only here, and a lost one cannot be recovered.',
        extensions: { price: textPrice(50) },
      }),
      player: t.expose('player', { type: PlayerType, description: 'Your public profile.' }),
    }),
  });

builder.mutationField('createGuest', (t) =>
  t.field({
    type: CreateGuestPayload,
    nullable: true,
    description:
      'Creates a guest key, which identifies a new player. Nothing is stored until they first ' +
      'play, so it is safe to retry. Fails with `FORBIDDEN` if the server does not allow ' +
      'guests.',
    resolve: (_, _args, { allowsGuests, objects }) => {
      if (!allowsGuests) {
        throw new Refusal('FORBIDDEN', 'GUESTS_OFF', 'This server does not allow guests. Sign in.');
      }
      const key = newGuestKey();
      return { key, player: playerIdOf(objects, objectNameOfGuest(key)!) };
    },
  }),
);

/**
 * The cost of deleting a player's database, even an empty one. Deleting its contents was charged
 * when they were written.
 */
const DELETION_WORK = 1500;

const DeleteViewerPayload = builder.objectRef<{ id: string }>('DeleteViewerPayload').implement({
  description: 'The result of `deleteViewer`.',
  fields: (t) => ({
    deletedPlayerId: t.exposeID('id', {
      description: 'Their id, to evict from a cache.',
      extensions: { price: ID_PRICE },
    }),
  }),
});

builder.mutationField('deleteViewer', (t) =>
  t.field({
    type: DeleteViewerPayload,
    nullable: true,
    description:
      'Deletes your games, statistics and standings, resigns your matches, and removes your ' +
      "name and stored variables from your tables. If you are a table's game master, the " +
      'seated member who joined first takes over. If there is none, the table is deleted. The ' +
      'same credential can then be used again, with an empty history. If the operator has ' +
      'taken you off the leaderboards, that outlasts the deletion: `Viewer.ranked` stays ' +
      'false. Fails with `UNAUTHENTICATED` without a player.',
    extensions: { price: { calls: 1, work: DELETION_WORK } },
    resolve: async (_, _args, context) => {
      const viewer = requireViewer(context);
      await deletePlayer(viewer);
      return viewer;
    },
  }),
);
