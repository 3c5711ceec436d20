import { readDice } from '../../dice/dice.ts';
import { MAX_CANONICAL_LENGTH, MAX_NOTATION_LENGTH, MAX_THROWS } from '../../dice/limits.ts';
import { checkRollCount, MAX_ROLLS, type Roll, rollDice, rollSeveral } from '../../dice/roll.ts';
import type { Subtotal } from '../../dice/rolling/subtotals.ts';
import type { Die } from '../../dice/rolling/throw-pool.ts';
import { MAX_NUMBERED_SEED_LENGTH, MAX_SEED_LENGTH } from '../../random/seeded.ts';
import { builder } from '../builder.ts';
import { type Price, textPrice, userTextPrice } from '../price.ts';
import {
  DICE_FAILURES,
  describeSeedArgument,
  diceArguments,
  NOTATION_DESCRIPTION,
} from './dice-fields.ts';
import {
  type DiceArguments,
  parsingWork,
  priceOfDice,
  rollingWork,
  rollPrices,
  SEED_PRICE,
  seedWork,
} from './prices.ts';

// A field that returns a Roll must price its subfields with `below`, as `rollPrices` does. The
// length of `text` and `markdown` depends too much on the dice for a fixed price.
const LABEL_OR_COMMENT_PRICE: Price = userTextPrice(MAX_NOTATION_LENGTH);

const CriticalType = builder.enumType('Critical', {
  description: 'A critical success or failure on a d20.',
  values: {
    SUCCESS: { description: 'A natural 20, or a face that matches `cs` in the `ROLL20` dialect.' },
    FAILURE: { description: 'A natural 1, or a face that matches `cf` in the `ROLL20` dialect.' },
  },
});

const DieType = builder.objectRef<Die>('Die').implement({
  description:
    'One die of a roll. With `!!` (compounding), a die and its extra throws count as one ' + 'die.',
  fields: (t) => ({
    sides: t.exposeInt('sides', { description: 'How many faces it has: 3 for a Fate die.' }),
    value: t.exposeInt('value', {
      description: 'What it shows, after `min` and `max`. A Fate die shows −1, 0 or 1.',
    }),
    rolled: t.exposeInt('rolled', { description: 'What it showed before `min` and `max`.' }),
    kept: t.exposeBoolean('kept', {
      description: 'Whether it counted: false for a die that was rerolled or dropped.',
    }),
    label: t.exposeString('label', {
      nullable: true,
      description: 'The nearest label around it: `fire` for the dice of `2d6[fire]`.',
      extensions: { price: LABEL_OR_COMMENT_PRICE },
    }),
    rerolled: t.exposeBoolean('rerolled', { description: 'Whether a reroll replaced this die.' }),
    exploded: t.exposeBoolean('exploded', { description: 'Whether it earned another throw.' }),
    success: t.exposeInt('success', {
      nullable: true,
      description:
        '1 for a success, −1 for a failure, and 0 otherwise or if the die was not kept. Null if ' +
        'the roll does not count successes.',
    }),
  }),
});

const SubtotalType = builder.objectRef<Subtotal>('Subtotal').implement({
  description: 'What the terms with one label add to the total.',
  fields: (t) => ({
    label: t.exposeString('label', {
      nullable: true,
      description: 'Null for the terms without a label, and for a product of mixed labels.',
      extensions: { price: LABEL_OR_COMMENT_PRICE },
    }),
    total: t.exposeInt('total', { description: 'Negative where the terms are subtracted.' }),
  }),
});

export const RollType = builder.objectRef<Pick<Roll, keyof Roll>>('Roll').implement({
  description: 'One roll of an expression, with every die that was thrown.',
  fields: (t) => ({
    notation: t.exposeString('notation', {
      description: NOTATION_DESCRIPTION,
      extensions: { price: textPrice(MAX_CANONICAL_LENGTH) },
    }),
    seed: t.exposeString('seed', {
      description: 'Give this to `roll` with the same dice to get the same roll again.',
      extensions: { price: SEED_PRICE },
    }),
    total: t.exposeInt('total', {
      description:
        'The result: a sum, a count of successes, or 1 or 0 for a passed or failed check.',
    }),
    dice: t.expose('dice', {
      type: [DieType],
      description: 'Every die thrown, in order, including dropped and rerolled dice.',
      extensions: { price: { items: MAX_THROWS } },
    }),
    text: t.exposeString('text', {
      description:
        'One line of plain text, such as `4d6kh3 [5, (2), 3, 6] = 14`. A die in parentheses did ' +
        'not count.',
    }),
    comment: t.exposeString('comment', {
      nullable: true,
      description: 'The words after `#`, or in some dialects after a space, as one line.',
      extensions: { price: LABEL_OR_COMMENT_PRICE },
    }),
    subtotals: t.expose('subtotals', {
      type: [SubtotalType],
      description:
        'The total split by label, in order of first appearance. They add up to `total`.',
      extensions: { price: { items: MAX_NOTATION_LENGTH / '1[a]+'.length + 1 } },
    }),
    critical: t.expose('critical', {
      type: CriticalType,
      nullable: true,
      description: 'Set if exactly one d20 was kept, and it shows 20 or 1. Otherwise null.',
    }),
    markdown: t.exposeString('markdown', {
      description:
        'The roll as Markdown for a chat message, with labels and the comment. Dropped dice ' +
        'are struck through, and text that the player typed is escaped.',
    }),
  }),
});

interface RollArguments extends DiceArguments {
  readonly seed?: string | null;
  readonly count?: number;
}

function priceOfRolls(args: RollArguments): Price {
  const { seed, count } = args;
  return priceOfDice(parsingWork(args) + seedWork(seed), () => {
    if (count !== undefined) checkRollCount(count);
    const dice = readDice(args.dice, args);
    const work = (count ?? 1) * (ROLL_WORK + rollingWork(dice, seed));
    return { work, items: count, below: rollPrices(dice) };
  });
}

/** The fixed cost of a roll: creating its random generator and hashing the longest seed once. */
const ROLL_WORK = 20;

builder.queryField('roll', (t) =>
  t.field({
    type: RollType,
    nullable: true,
    description: `Rolls any dice, up to ${MAX_THROWS} of them, and shows each one. ${DICE_FAILURES}`,
    args: {
      ...diceArguments,
      seed: t.arg.string({ description: describeSeedArgument(MAX_SEED_LENGTH) }),
    },
    extensions: { price: priceOfRolls },
    resolve: (_, args) => rollDice(args.dice, args.seed, args),
  }),
);

builder.queryField('rolls', (t) =>
  t.field({
    type: [RollType],
    nullable: true,
    description: `Rolls the same dice several times. Roll i, counted from 1, has the seed \`<seed>/<i>\`. ${DICE_FAILURES}`,
    args: {
      ...diceArguments,
      count: t.arg.int({ required: true, description: `How many rolls: 1 to ${MAX_ROLLS}.` }),
      seed: t.arg.string({ description: describeSeedArgument(MAX_NUMBERED_SEED_LENGTH) }),
    },
    extensions: { price: priceOfRolls },
    resolve: (_, args) => {
      checkRollCount(args.count);
      return rollSeveral(readDice(args.dice, args), args.count, args.seed);
    },
  }),
);
