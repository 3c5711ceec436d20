import * as fc from 'fast-check';
import { Refusal } from '../../src/refusal.ts';

export const SEED = 1974;

/** The result of `action`, or the end of this run of a property where the dice are refused. */
export function unlessRefused(action) {
  try {
    return action();
  } catch (error) {
    fc.pre(!(error instanceof Refusal));
    throw error;
  }
}

const joined = (...parts) => fc.tuple(...parts).map((texts) => texts.join(''));
const between = (min, max) => fc.integer({ min, max });
const oneOf = (...texts) => fc.constantFrom(...texts);
const sometimes = (text) =>
  fc.oneof({ weight: 2, arbitrary: oneOf('') }, { weight: 1, arbitrary: text });

/** Pools with every kind of modifier. `explosions` lists the spellings to choose among. */
export function pools({ mostDice, mostSides, explosions = [] }) {
  const plain = between(1, mostSides).map((sides) => [sides, between(1, sides)]);
  const die = fc.oneof(
    { weight: 5, arbitrary: plain },
    { weight: 1, arbitrary: oneOf(['F', between(-1, 1)]) },
  );
  const count = fc.oneof(
    { weight: 6, arbitrary: between(1, mostDice) },
    { weight: 1, arbitrary: oneOf('0', '(1d2)', '(1d3-1)', `(1d${mostDice})`) },
  );
  const selection = sometimes(joined(oneOf('kh', 'kl', 'dh', 'dl'), between(1, mostDice - 1)));
  return die.chain(([sides, face]) => {
    const condition = joined(oneOf('=', '<=', '>='), face);
    return joined(
      count,
      oneOf(`d${sides}`),
      sometimes(joined(oneOf('ro', 'rr'), condition)),
      sometimes(joined(oneOf('ro', 'rr'), face)),
      explosions.length > 0
        ? fc.oneof(oneOf(''), joined(oneOf(...explosions), condition))
        : oneOf(''),
      sometimes(joined(oneOf('min', 'max'), face)),
      selection,
      selection,
      sometimes(joined(condition, sometimes(joined(oneOf('f'), condition)))),
    );
  });
}

/** One pool, or arithmetic on several. */
export function expressions(pool, maxDepth = 2) {
  if (maxDepth === 0) return fc.oneof(pool, pool, between(0, 12).map(String));
  const inner = expressions(pool, maxDepth - 1);
  const operation = joined(inner, oneOf('+', '+', '-', '*', '/', '+-'), inner);
  return fc.oneof(pool, operation, joined(oneOf('(', '-(', 'floor('), operation, oneOf(')')));
}
