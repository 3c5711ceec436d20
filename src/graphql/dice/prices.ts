// Prices of the dice fields, in points. One point is about a microsecond of CPU or ten bytes of the
// response.
import type { Dice } from '../../dice/dice.ts';
import { formatExpression } from '../../dice/formatting/format.ts';
import { MAX_CANONICAL_LENGTH } from '../../dice/limits.ts';
import {
  ABILITY_COUNT,
  type CheckedMethod,
  checkMethod,
  DEFAULT_DICE,
  MAX_METHOD_WORK,
  type MethodInput,
} from '../../dice/method.ts';
import type { ParseOptions } from '../../dice/notation/parse.ts';
import { MAX_VARIABLES } from '../../dice/notation/variables.ts';
import { MAX_PLANNING_WORK } from '../../dice/odds/planning/scope.ts';
import { BYTES_PER_CODE_UNIT, BYTES_PER_DIE, BYTES_PER_PART } from '../../dice/roll-size.ts';
import { nodesOf } from '../../dice/tree.ts';
import { MAX_SEED_LENGTH, pairsOfMarksIn } from '../../random/seeded.ts';
import { Refusal } from '../../refusal.ts';
import { BYTES_PER_POINT, type Price, textPrice } from '../price.ts';

export interface DiceArguments extends ParseOptions {
  readonly dice: string;
}

type Prices = NonNullable<Price['below']>;
type Seed = string | null | undefined;

function textWork(bytes: number): number {
  return bytes / BYTES_PER_POINT;
}

/** A character takes at most six bytes in JSON, as an escape such as `\u0001`. */
export const SEED_PRICE: Price = textPrice(6 * MAX_SEED_LENGTH);

/**
 * The cost of parsing dice twice: once to price them, and once in the resolver. The constant covers
 * the cost of an error.
 */
export function parsingWork({ dice, variables }: DiceArguments): number {
  // Input that is far over a limit is rejected without being parsed, so it adds no cost.
  const length = dice.length > MAX_CANONICAL_LENGTH ? 0 : dice.length;
  const named = variables != null && variables.length <= MAX_VARIABLES ? variables : [];
  return 40 + 4 * length + named.reduce((sum, { name }) => sum + 1 + name.length / 20, 0);
}

/** The cost of validating a seed and normalizing its Unicode. */
export function seedWork(seed: Seed): number {
  if (seed == null) return 1;
  return 5 + Math.min(seed.length, 8 * MAX_SEED_LENGTH) / 10 + pairsOfMarksIn(seed) / 200;
}

/**
 * The cost of generating 32 random bytes, which hashes the whole seed. Unicode normalization can
 * triple the seed's length.
 */
function hashWork(seed: Seed): number {
  if (seed == null) return 2;
  const bytes = /[^ -~]/.test(seed.slice(0, MAX_SEED_LENGTH)) ? 9 * seed.length : seed.length;
  return 2 + Math.min(bytes, 4 * MAX_SEED_LENGTH) / 60;
}

/** The cost of rolling parsed dice once. */
export function rollingWork({ bounds }: Dice, seed: Seed): number {
  const { throws, steps, tests } = bounds;
  // A die uses up to three random bytes. Sorting thousands of dice takes about a dozen comparisons
  // per die.
  return throws * (0.15 + hashWork(seed) / 10) + steps * 0.2 + tests * (throws > 20 ? 0.3 : 0.05);
}

export function notationWork({ expression }: Dice): number {
  const { length } = formatExpression(expression);
  return 1 + length / 2 + textWork(3 * length);
}

/** The prices of the fields of `Roll`, for a roll of these dice. */
export function rollPrices(dice: Dice): Prices {
  const { throws, steps, copies } = dice.bounds;
  const nodes = nodesOf(dice.expression);
  const labels = nodes.flatMap(({ label }) => label ?? []);
  const label = textPrice(BYTES_PER_CODE_UNIT * Math.max(0, ...labels.map(({ length }) => length)));
  const comment = textWork(BYTES_PER_CODE_UNIT * (dice.comment?.length ?? 0));
  const notation = notationWork(dice);
  const line =
    copies * (notation + textWork(BYTES_PER_PART * nodes.length)) +
    textWork(throws * BYTES_PER_DIE);
  const words = copies * textWork(BYTES_PER_CODE_UNIT * labels.join('').length) + comment;
  return {
    'Roll.dice': { work: steps / 5 + throws / 10, items: throws },
    'Roll.notation': { work: notation },
    'Roll.text': { work: line },
    'Roll.markdown': { work: line + words },
    'Roll.comment': { work: comment },
    'Roll.critical': { work: (steps + throws) / 5 },
    'Roll.subtotals': { work: steps * (1 + labels.length / 8), items: labels.length + 1 },
    'Subtotal.label': label,
    'Die.label': label,
  };
}

/** The cost of rolling until `count` characters are within the method's bounds. */
export function charactersWork({ dice, chance }: CheckedMethod, count: number, seed: Seed): number {
  // The expected number of sets, with a margin of ten characters for bad luck. Fewer than one seed
  // in 10^13 needs three times as many.
  const sets = chance === 1 ? count : (count + 10 * (1 - chance)) / chance;
  return count * (3 + hashWork(seed)) + sets * ABILITY_COUNT * (0.3 + rollingWork(dice, seed));
}

/** The prices of the fields of `Character`, for a character rolled by this method. */
export function characterPrices({ dice, method }: CheckedMethod): Prices {
  return {
    'Ability.dice': { items: dice.bounds.throws },
    'CharacterMethod.dice': { work: textWork(3 * method.dice.length) },
  };
}

/**
 * The price of a field that takes dice. Parsing is charged even if the arguments are
 * invalid. The field's subfields are then free, since they do not run.
 */
export function priceOfDice(
  parsing: number,
  priceOfAnswer: () => Price,
  workOfRefusal: (refusal: Refusal) => number = () => 0,
): Price {
  try {
    const price = priceOfAnswer();
    return { ...price, work: parsing + (price.work ?? 0) };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { work: parsing + workOfRefusal(error), items: 0 };
  }
}

/**
 * The price of a field that takes a character method. Checking the method is charged twice, because
 * it happens here and again in the resolver.
 */
export function priceWithMethod(
  method: MethodInput | null | undefined,
  fixedWork: number,
  priceOfAnswer: (checked: CheckedMethod) => Price,
): Price {
  const parsing = method == null ? 0 : 4 * parsingWork({ dice: method.dice ?? DEFAULT_DICE });
  return priceOfDice(
    parsing + fixedWork,
    () => {
      const checked = checkMethod(method);
      const price = priceOfAnswer(checked);
      return { ...price, work: 2 * checked.work + (price.work ?? 0) };
    },
    () => (method == null ? 0 : 2 * Math.max(MAX_METHOD_WORK, MAX_PLANNING_WORK)),
  );
}
