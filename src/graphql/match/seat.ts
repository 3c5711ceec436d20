import { HOURS_BEFORE_CLAIM, type Side } from '../../mastermind/match/match.ts';
import type { PublicAttempt, PublicSeat } from '../../mastermind/match/public-match.ts';
import { MAX_NAME_LENGTH } from '../../people/name.ts';
import type { GameView } from '../../storage/game/moves.ts';
import type { MatchView } from '../../storage/match/client.ts';
import { formatId, parseId } from '../../storage/rpc/ids.ts';
import { builder } from '../builder.ts';
import { GameType } from '../game/game.ts';
import { PlayerType } from '../player/player.ts';
import { type Price, userTextPrice } from '../price.ts';
import { ID_PRICE } from '../relay/options.ts';
import { ComputerLevelEnum, SeatTaskEnum } from './enums.ts';

/** When a game is selected through its match, `Game.match` is already loaded and costs no call. */
export const GAME_OF_MATCH: Price = { below: { 'Game.match': {} } };

export interface SeatView extends PublicSeat {
  readonly match: MatchView;
  readonly side: Side;
}

export function seatView(match: MatchView, side: Side): SeatView {
  return { ...match.seats[side]!, match, side };
}

/** The game in which this side makes its attempt. */
export function gameView(match: MatchView, side: Side, { key, game }: PublicAttempt): GameView {
  const id = formatId({ ...parseId(match.id), key });
  return { ...game, id, playerId: match.seats[side]!.playerId, match };
}

export const SeatType = builder.objectRef<SeatView>('Seat').implement({
  description: 'One side of a match.',
  fields: (t) => ({
    id: t.id({
      description: 'Unique among the seats of all matches.',
      extensions: { price: ID_PRICE },
      resolve: ({ match, side }) => `${match.id}:seat:${side + 1}`,
    }),
    name: t.exposeString('name', {
      description:
        "The name that its player chose, or else their alias. A name that looks like the other seat's " +
        'gets a number, as in "Ada (2)". Show it as plain text.',
      extensions: { price: userTextPrice(MAX_NAME_LENGTH) },
    }),
    player: t.expose('playerId', {
      type: PlayerType,
      nullable: true,
      description: 'Null for the computer, and for a player who was deleted.',
    }),
    isViewer: t.boolean({
      description: 'Whether this is your seat. False without a credential.',
      resolve: ({ playerId }, _, { viewerId }) => playerId !== null && playerId === viewerId(),
    }),
    computer: t.expose('computer', {
      type: ComputerLevelEnum,
      nullable: true,
      description: 'The level at which the computer plays this seat. Null for a person.',
    }),
    points: t.exposeInt('points', {
      description: 'The points that this seat has earned as codemaker, in finished games.',
    }),
    next: t.expose('next', { type: SeatTaskEnum, description: 'What this seat has to do next.' }),
    claimableAt: t.expose('claimableAt', {
      type: 'DateTime',
      nullable: true,
      description:
        `When this seat may call \`claimMatch\`: ${HOURS_BEFORE_CLAIM} hours after the match ` +
        'last changed. Null unless it is waiting for the other seat.',
    }),
    game: t.field({
      type: GameType,
      nullable: true,
      description:
        'The game in which this seat guesses in the current round. Null until the other seat ' +
        'has set its secret.',
      extensions: { price: GAME_OF_MATCH },
      resolve({ match, side }) {
        const attempt = match.rounds.at(-1)?.[side];
        return attempt && gameView(match, side, attempt);
      },
    }),
  }),
});
