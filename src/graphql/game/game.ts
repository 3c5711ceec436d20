import {
  CODEMAKERS,
  type Codemaker,
  GAME_STATUSES,
  type GameStatus,
} from '../../mastermind/game.ts';
import { guessesLeft } from '../../mastermind/public-game.ts';
import { VARIANT_RULES } from '../../mastermind/rules.ts';
import { readGame, watchGame } from '../../storage/game/client.ts';
import type { GameView } from '../../storage/game/moves.ts';
import { builder } from '../builder.ts';
import { describeValues } from '../enum-values.ts';
import { HASH_PRICE, ONE_CALL, type Price } from '../price.ts';
import { CodeType, codePrices } from './code.ts';
import { RulesType } from './rules.ts';
import { TurnType, type TurnView, turnView } from './turn.ts';

const STATUS_DESCRIPTIONS: Record<GameStatus, string> = {
  PLAYING: 'The game is in progress, and the secret is hidden.',
  WON: 'A guess was all black.',
  LOST: 'All guesses were used without finding the secret.',
  GAVE_UP: 'The codebreaker gave up.',
};

const CODEMAKER_DESCRIPTIONS: Record<Codemaker, string> = {
  SERVER: 'The server chose it at random, with every legal code equally likely.',
  PERSON: 'Whoever started the game chose it.',
};

export const GameStatusEnum = builder.enumType('GameStatus', {
  description: 'Whether a game is in progress, or how it ended.',
  values: describeValues(GAME_STATUSES, (status) => STATUS_DESCRIPTIONS[status]),
});

const CodemakerEnum = builder.enumType('Codemaker', {
  description: 'Who set the secret.',
  values: describeValues(CODEMAKERS, (codemaker) => CODEMAKER_DESCRIPTIONS[codemaker]),
});

const { CLASSIC } = VARIANT_RULES;

function rowsPrice(rows: number, codeLength: number): Price {
  return { items: rows, below: codePrices(codeLength) };
}

/**
 * If `turns` were priced for the largest board, an ordinary list of games would count against the
 * heavy rate limit. So it is priced for a full classic board, and a game with more rows or pegs is
 * charged once it has been loaded.
 */
function priceOfLargeBoard(turns: readonly TurnView[]): Price | null {
  const rows = turns.length;
  const codeLength = turns[0]?.game.rules.codeLength ?? 0;
  const fitsClassicBoard =
    rows <= CLASSIC.maxGuesses && rows * codeLength <= CLASSIC.maxGuesses * CLASSIC.codeLength;
  return fitsClassicBoard ? null : rowsPrice(rows, codeLength);
}

export const GameType = builder.objectRef<GameView>('Game');

builder.node(GameType, {
  description: 'A game of Mastermind: find the secret code from the marks that your guesses earn.',
  id: {
    description:
      'Anyone who has the id can read the game. To play, you need its token or must be its ' +
      'player.',
    resolve: ({ id }) => id,
  },
  loadWithoutCache: (id, context) => readGame(context, id),
  fields: (t) => ({
    version: t.exposeInt('version', {
      description:
        'Increases with every change. Ignore a response whose version is lower than one you ' +
        'already have.',
    }),
    codemaker: t.expose('codemaker', { type: CodemakerEnum, description: 'Who set the secret.' }),
    rules: t.expose('rules', { type: RulesType, description: 'The settings of this game.' }),
    status: t.expose('status', {
      type: GameStatusEnum,
      description: 'Whether the game is in progress, or how it ended.',
    }),
    turns: t.field({
      type: [TurnType],
      description: 'The rows played so far, in order.',
      extensions: {
        price: rowsPrice(CLASSIC.maxGuesses, CLASSIC.codeLength),
        resultPrice: priceOfLargeBoard,
      },
      resolve: (game) => game.turns.map((_, index) => turnView(game, index + 1)),
    }),
    guessesLeft: t.int({
      description: 'How many guesses remain. 0 once the game is over.',
      resolve: guessesLeft,
    }),
    hintsTaken: t.exposeInt('hintsTaken', {
      description: 'The number of turns on which a hint was taken.',
    }),
    commitment: t.exposeString('commitment', {
      description:
        'The hex SHA-256 of `<secret.text>:<salt>`. Keep it from the start and check it at the ' +
        'end, to prove that the secret never changed.',
      extensions: { price: HASH_PRICE },
    }),
    secret: t.field({
      type: CodeType,
      nullable: true,
      description: 'The hidden code. Null while the game is in progress.',
      resolve: ({ rules, secret }) => secret && { rules, code: secret },
    }),
    salt: t.exposeString('salt', {
      nullable: true,
      description:
        'Random text that stops anyone from finding the secret by trying codes against ' +
        '`commitment`. Null while the game is in progress.',
    }),
    startedAt: t.expose('startedAt', { type: 'DateTime', description: 'When the game began.' }),
    endedAt: t.expose('endedAt', {
      type: 'DateTime',
      nullable: true,
      description: 'When the game ended. Null while it is in progress.',
    }),
  }),
});

const ID_DESCRIPTION = "The game's id, from `startGame`.";

builder.queryField('game', (t) =>
  t.field({
    type: GameType,
    nullable: true,
    description:
      'The game with this id, or null if there is none. Fails with `UNAVAILABLE` if storage ' +
      'cannot be reached.',
    args: { id: t.arg.id({ required: true, description: ID_DESCRIPTION }) },
    extensions: { price: ONE_CALL },
    resolve: (_, { id }, context) => readGame(context, id),
  }),
);

builder.subscriptionField('gameUpdated', (t) =>
  t.field({
    type: GameType,
    description:
      "Sends the game's current state, and again after each change. Completes when the game " +
      'ends. Each event holds the whole game, so a subscriber that reconnects misses nothing. ' +
      'Fails with `GAME_NOT_FOUND` for an unknown or deleted game, or `LIMIT_EXCEEDED` beyond ' +
      '1,000 subscribers.',
    args: { id: t.arg.id({ required: true, description: ID_DESCRIPTION }) },
    extensions: { price: ONE_CALL },
    subscribe: (_, { id }, context) => watchGame(context, id),
    resolve: (game) => game,
  }),
);
