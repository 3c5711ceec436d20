import {
  ABILITY_NAMES,
  type Ability,
  type AbilityName,
  type Character,
  checkPartySize,
  MAX_PARTY_SIZE,
  rollCharacter,
  rollParty,
} from '../../dice/character.ts';
import { MAX_CANONICAL_LENGTH } from '../../dice/limits.ts';
import {
  type CharacterMethod,
  checkMethod,
  DEFAULT_DICE,
  MAX_ABILITY_THROWS,
  MAX_SCORE,
  MAX_SETS_PER_PASS,
  type MethodInput,
} from '../../dice/method.ts';
import { MAX_NUMBERED_SEED_LENGTH, MAX_SEED_LENGTH } from '../../random/seeded.ts';
import { builder } from '../builder.ts';
import { type Price, textPrice } from '../price.ts';
import { describeSeedArgument } from './dice-fields.ts';
import {
  characterPrices,
  charactersWork,
  priceWithMethod,
  SEED_PRICE,
  seedWork,
} from './prices.ts';

const ABILITY_DESCRIPTIONS: Record<AbilityName, string> = {
  strength: 'Muscle: lifting, climbing and hitting hard.',
  dexterity: 'Agility: dodging, sneaking and aiming.',
  constitution: 'Stamina. Its modifier decides the hit points.',
  intelligence: 'Learning and reasoning.',
  wisdom: 'Alertness and good sense.',
  charisma: 'Charm and force of will.',
};

const METHOD_DESCRIPTIONS: Record<keyof CharacterMethod, string> = {
  dice: `The roll for each ability, such as \`3d6\` or \`2d6+6\`. Its total must be from 1 to ${MAX_SCORE}.`,
  minTotal: 'The six scores sum to at least this.',
  maxTotal: 'The six scores sum to at most this.',
  minHighest: 'The best score is at least this.',
};

export const CharacterMethodInput = builder.inputType('CharacterMethodInput', {
  description:
    'House rules for rolling a character. If a set of six scores is outside a bound, all ' +
    `six are rolled again. At least 1 set in ${MAX_SETS_PER_PASS} must be within the ` +
    'bounds.',
  fields: (t) => ({
    dice: t.string({
      required: true,
      defaultValue: DEFAULT_DICE,
      description: METHOD_DESCRIPTIONS.dice,
    }),
    minTotal: t.int({ description: METHOD_DESCRIPTIONS.minTotal }),
    maxTotal: t.int({ description: METHOD_DESCRIPTIONS.maxTotal }),
    minHighest: t.int({ description: METHOD_DESCRIPTIONS.minHighest }),
  }),
});

export const CharacterMethodType = builder.objectRef<CharacterMethod>('CharacterMethod').implement({
  description: 'The house rules by which a character is rolled. A bound that is not set is null.',
  fields: (t) => ({
    dice: t.exposeString('dice', {
      description: 'The roll for each ability, in canonical notation.',
      extensions: { price: textPrice(MAX_CANONICAL_LENGTH) },
    }),
    minTotal: t.exposeInt('minTotal', {
      nullable: true,
      description: METHOD_DESCRIPTIONS.minTotal,
    }),
    maxTotal: t.exposeInt('maxTotal', {
      nullable: true,
      description: METHOD_DESCRIPTIONS.maxTotal,
    }),
    minHighest: t.exposeInt('minHighest', {
      nullable: true,
      description: METHOD_DESCRIPTIONS.minHighest,
    }),
  }),
});

export const AbilityType = builder.objectRef<Ability>('Ability').implement({
  description: 'One of six scores. By default it is the best three of four six-sided dice.',
  fields: (t) => ({
    score: t.exposeInt('score', { description: 'The total of its roll: by default, 3 to 18.' }),
    modifier: t.exposeInt('modifier', {
      description: 'What the score adds to a check: (score − 10) / 2, rounded down.',
    }),
    dice: t.exposeIntList('dice', {
      description: 'Every die thrown for it, in order.',
      extensions: { price: { items: MAX_ABILITY_THROWS } },
    }),
    dropped: t.exposeInt('dropped', {
      description: 'The sum of the dice that did not count: by default the lowest. 0 for none.',
    }),
  }),
});

export const CharacterType = builder.objectRef<Character>('Character').implement({
  description: 'A new Dungeons & Dragons character, with every die that made it.',
  fields: (t) => ({
    seed: t.exposeString('seed', {
      description:
        'Give this to `rollCharacter` with the same method to get the same character again.',
      extensions: { price: SEED_PRICE },
    }),
    ...Object.fromEntries(
      ABILITY_NAMES.map((name) => [
        name,
        t.expose(name, { type: AbilityType, description: ABILITY_DESCRIPTIONS[name] }),
      ]),
    ),
    hitPoints: t.exposeInt('hitPoints', {
      description: 'How much harm the character can take: 10 plus the constitution modifier.',
    }),
    percentile: t.exposeFloat('percentile', {
      description:
        "How lucky the roll was: the exact share of the method's characters whose six scores sum " +
        'to less, from 0 to 100.',
    }),
    method: t.expose('method', { type: CharacterMethodType, description: 'How it was rolled.' }),
    rejectedSets: t.exposeInt('rejectedSets', {
      description: 'How many sets of six scores were rejected before this one.',
    }),
  }),
});

interface CharacterArguments {
  readonly seed?: string | null;
  readonly method?: MethodInput | null;
  readonly size?: number;
}

function priceOfCharacters({ seed, method, size }: CharacterArguments): Price {
  return priceWithMethod(method, seedWork(seed), (checked) => {
    if (size !== undefined) checkPartySize(size);
    const work = charactersWork(checked, size ?? 1, seed);
    return { work, items: size, below: characterPrices(checked) };
  });
}

const CHARACTER_FAILURES =
  'Fails with `INVALID_INPUT` for a bad seed or a method that is out of range or too ' +
  "strict, `INVALID_DICE` if the method's dice cannot be parsed, or `LIMIT_EXCEEDED` if " +
  'the request is too large.';

const METHOD_ARGUMENT = {
  type: CharacterMethodInput,
  description: 'House rules. By default each ability is `4d6kh3`, and nothing is rolled again.',
};

builder.queryField('rollCharacter', (t) =>
  t.field({
    type: CharacterType,
    nullable: true,
    description: `Rolls the six abilities of a character, in order. ${CHARACTER_FAILURES}`,
    args: {
      seed: t.arg.string({ description: describeSeedArgument(MAX_SEED_LENGTH) }),
      method: t.arg(METHOD_ARGUMENT),
    },
    extensions: { price: priceOfCharacters },
    resolve: (_, { seed, method }) => rollCharacter(seed, checkMethod(method)),
  }),
);

builder.queryField('rollParty', (t) =>
  t.field({
    type: [CharacterType],
    nullable: true,
    description: `Rolls several characters. Character i, counted from 1, has the seed \`<seed>/<i>\`. ${CHARACTER_FAILURES}`,
    args: {
      size: t.arg.int({
        required: true,
        description: `How many characters: 1 to ${MAX_PARTY_SIZE}.`,
      }),
      seed: t.arg.string({ description: describeSeedArgument(MAX_NUMBERED_SEED_LENGTH) }),
      method: t.arg(METHOD_ARGUMENT),
    },
    extensions: { price: priceOfCharacters },
    resolve: (_, { size, seed, method }) => {
      checkPartySize(size);
      return rollParty(size, seed, checkMethod(method));
    },
  }),
);
