import * as fc from 'fast-check';
import { execute, getIntrospectionQuery, getNamedType, isObjectType, parse } from 'graphql';
import { expect, test } from 'vitest';
import { schema } from '../../src/graphql/schema.ts';
import { guess, startGame } from '../../src/mastermind/game.ts';
import { publicGame } from '../../src/mastermind/public-game.ts';
import { VARIANT_RULES } from '../../src/mastermind/rules.ts';
import { findOperation, planFor } from '../../src/server/operations.ts';

const fresh = startGame(
  { codemaker: 'PERSON', rules: VARIANT_RULES.CLASSIC, secret: [0, 0, 1, 2], salt: '00' },
  0,
);
const played = guess(fresh, [0, 1, 2, 3], null, 1).game;
const view = (game, faults) => ({ ...publicGame(game), id: 'id', ...faults });

// Broken games make fields fail at each depth, in lists too, so that nulls have to travel.
const GAMES = {
  playing: view(played),
  won: view(guess(played, fresh.secret, null, 2).game),
  nullInList: view(played, {
    turns: [{ ...played.turns[0], feedback: { black: null, white: 0, purple: 0 } }],
  }),
  badLeaf: view(played, { version: 'one' }),
  badNullable: view(played, { endedAt: Number.NaN, secret: [15] }),
  missing: null,
};
const context = {
  meter: { admit: async () => {}, spend() {} },
  games: { read: async (id) => (id === 'fault' ? Promise.reject(new Error('Lost')) : GAMES[id]) },
};

const ROOTS = [
  ...[...Object.keys(GAMES), 'fault'].map((id) => ['game', `(id: "${id}")`]),
  ['rules', ''],
  ['rules', '(rules: { codeLength: 0 })'],
  ['rollCharacter', '(seed: "a")'],
  ['rollParty', '(size: 2, seed: "a")'],
  ['roll', '(dice: "4d6kh3", seed: "a")'],
  ['odds', '(dice: "2d4")'],
  ['solve', ''],
];

const directive = fc.constantFrom(
  '',
  '',
  '',
  '@skip(if: $a)',
  '@include(if: $b)',
  '@skip(if: false)',
);

/** Selections with aliases, repeats that must merge, inline fragments and directives. */
function selections(type) {
  const fields = Object.values(type.getFields()).filter(({ args }) => args.length === 0);
  const item = fc.oneof(
    fc.constant('__proto__: __typename'),
    ...fields.map(({ name, type: inner }) =>
      fc
        .tuple(
          fc.constantFrom('', '', `my_${name}:`),
          directive,
          belowOf(inner),
          fc.option(directive, { freq: 2 }),
        )
        .map(([alias, marks, below, wrap]) => {
          const field = `${alias} ${name} ${marks} ${below}`;
          return wrap === null ? field : `... on ${type.name} ${wrap} { ${field} }`;
        }),
    ),
  );
  return fc.array(item, { minLength: 1, maxLength: 8 }).map((items) => `{ ${items.join(' ')} }`);
}

function belowOf(type) {
  return isObjectType(getNamedType(type)) ? selections(getNamedType(type)) : fc.constant('');
}

async function expectSameAsGraphqlJs(query, variableValues = {}) {
  const variables = { sources: {}, coerced: variableValues };
  const ours = await planFor(findOperation(query), variables).execute(
    undefined,
    context,
    variables,
  );
  const theirs = await execute({
    schema,
    document: parse(query),
    contextValue: context,
    variableValues,
  });
  // As text, since the order of keys counts.
  expect(JSON.stringify(ours.data)).toBe(JSON.stringify(theirs.data));
  // The spec leaves open which errors are reported below a place that another has made null.
  const places = ({ errors = [] }) =>
    errors.map(({ path, locations }) => JSON.stringify([path, locations]));
  const roots = ({ errors = [] }) => new Set(errors.map(({ path }) => path[0]));
  expect(roots(ours)).toEqual(roots(theirs));
  if (ours.errors?.length === roots(ours).size)
    expect(places(theirs)).toEqual(expect.arrayContaining(places(ours)));
  return ours;
}

test('compiled plans answer as graphql-js does', async () => {
  const root = fc.oneof(
    ...ROOTS.map(([name, args]) => {
      const { type } = schema.getQueryType().getFields()[name];
      return fc.tuple(
        fc.constant(name + args),
        fc.constant(getNamedType(type)),
        belowOf(type),
        belowOf(type),
      );
    }),
  );
  let failures = 0;
  await fc.assert(
    fc.asyncProperty(
      fc.array(root, { minLength: 1, maxLength: 3 }),
      fc.boolean(),
      fc.boolean(),
      async (roots, a, b) => {
        const fields = roots.map(
          ([call, , own], n) => `r${n}: ${call} ${own} r${n}: ${call} { ...F${n} ...F${n} }`,
        );
        const fragments = roots.map(
          ([, type, , shared], n) => `fragment F${n} on ${type} ${shared}`,
        );
        const head =
          'query ($a: Boolean!, $b: Boolean!) { __typename @skip(if: $a) @include(if: $b)';
        const query = `${head} ${fields} } ${fragments}`;
        if ((await expectSameAsGraphqlJs(query, { a, b })).errors) failures++;
        await expectSameAsGraphqlJs(query, { a: !a, b });
      },
    ),
    { seed: 17, numRuns: 400 },
  );
  expect(failures).toBeGreaterThan(50);
});

test('introspection answers as graphql-js does', async () => {
  await expectSameAsGraphqlJs(getIntrospectionQuery({ inputValueDeprecation: true, oneOf: true }));
});

test('the fields of a mutation run one after another', async () => {
  const events = [];
  async function remove(id) {
    events.push(`start ${id}`);
    await scheduler.wait(1);
    events.push(`end ${id}`);
    return id;
  }
  const query = `mutation { ${['a', 'b'].map((id) => `${id}: deleteGame(gameId: "${id}", ownerToken: "") { deletedGameId }`)} }`;
  const variables = { sources: {}, coerced: {} };
  await planFor(findOperation(query), variables).execute(
    undefined,
    { games: { remove } },
    variables,
  );
  expect(events).toEqual(['start a', 'end a', 'start b', 'end b']);
});
