import * as fc from 'fast-check';
import {
  getNamedType,
  getNullableType,
  isEnumType,
  isInputObjectType,
  isListType,
  isNonNullType,
  isObjectType,
} from 'graphql';
import { expect, test } from 'vitest';
import { schema } from '../../src/graphql/schema.ts';
import { REFUSAL_CODES } from '../../src/refusal.ts';
import { post } from '../support/api.ts';
import { start } from '../support/games.ts';
import { TRANSPORTS, until } from '../support/watchers.ts';

const PIECES = [
  ...'0123456789rgbABCDdkh!<>=+-*/()%F ,:#[]\n',
  'red ',
  'grün',
  '10',
  'd6',
  '\ud800',
  '\0',
  '__proto__',
];
const text = fc.oneof(
  fc.string({ unit: 'binary' }),
  fc.string({ unit: fc.constantFrom(...PIECES), maxLength: 12 }),
  fc.constantFrom('1123', 'RGBY', 'A1 B2 C3 D4', '4d6kh3', ' '.repeat(2000)),
);
const number = fc.oneof(
  fc.integer({ min: -1, max: 9 }),
  fc.integer({ min: 1, max: 4 }),
  fc.integer(),
);

/** Mostly of the right type, so that it gets past GraphQL and reaches the resolver. */
function oddValue(type) {
  const inner = getNullableType(type);
  const fitting = isListType(inner)
    ? fc.array(oddValue(inner.ofType), { maxLength: 5 })
    : isInputObjectType(inner)
      ? objectOf(inner)
      : isEnumType(inner)
        ? fc.constantFrom(...inner.getValues().map(({ name }) => name))
        : { Int: number, Boolean: fc.boolean(), String: text, ID: text }[inner.name];
  return fc.oneof(
    { arbitrary: fitting, weight: 40 },
    { arbitrary: fc.constantFrom(null, undefined), weight: isNonNullType(type) ? 0 : 25 },
    { arbitrary: fc.jsonValue({ maxDepth: 2 }), weight: 1 },
  );
}

function objectOf(type) {
  const fields = Object.values(type.getFields()).map(({ name, type }) => [name, oddValue(type)]);
  if (!type.isOneOf) return fc.record(Object.fromEntries(fields));
  return fc.oneof(...fields.map(([name, value]) => fc.record({ [name]: value })));
}

function everythingIn(type) {
  if (!isObjectType(getNamedType(type))) return '';
  const fields = Object.values(getNamedType(type).getFields());
  return `{ ${fields.map(({ name, args, type }) => `${name}${args.length ? '(total: -5)' : ''} ${everythingIn(type)}`)} }`;
}

function expectOnlyRefusals({ data, errors = [] }) {
  expect(data !== undefined || errors.length > 0).toBe(true);
  for (const { message, extensions } of errors) {
    expect([...REFUSAL_CODES, 'PERSISTED_QUERY_NOT_FOUND'], message).toContain(extensions.code);
    expect(extensions.reason).toMatch(/^[A-Z_]+$/);
  }
}

const ROOT_FIELDS = ['query', 'mutation', 'subscription'].flatMap((kind) =>
  Object.values(schema.getRootType(kind).getFields()).map((field) => [field.name, kind, field]),
);

test.each(ROOT_FIELDS)(
  '%s meets odd input with an answer or a refusal',
  async (name, kind, { args, type }) => {
    const query = `${kind} (${args.map((arg) => `$${arg.name}: ${arg.type}`)}) {
    ${name}(${args.map((arg) => `${arg.name}: $${arg.name}`)}) ${everythingIn(type)} }`;
    const odd = fc.record(Object.fromEntries(args.map((arg) => [arg.name, oddValue(arg.type)])));
    await fc.assert(
      fc.asyncProperty(odd, fc.boolean(), async (variables, withRealKeys) => {
        if (withRealKeys && 'gameId' in variables) {
          const { id, token, ownerToken } = await start();
          variables = { ...variables, gameId: id, token, ownerToken };
        }
        const stream = await TRANSPORTS.events({ query, variables });
        await until(() => expect(stream.done).toBe(true));
        expectOnlyRefusals(stream.results[0]);
      }),
      { seed: 3, numRuns: 100 },
    );
  },
);

test('a malformed request gets a refusal', async () => {
  const tokens = [
    '{',
    '}',
    '(',
    ')',
    'query',
    'rules',
    'id',
    '...',
    'on',
    '$a',
    ':',
    '@skip',
    '"',
    'type',
    'Query',
  ];
  const query = fc.oneof(
    fc.jsonValue(),
    fc.constant('{ __typename }'),
    fc.array(fc.constantFrom(...tokens)).map((all) => all.join(' ')),
  );
  const persisted = fc.record({
    persistedQuery: fc.oneof(
      fc.jsonValue(),
      fc.record({ version: fc.constant(1), sha256Hash: text }),
    ),
  });
  const any = fc.jsonValue({ maxDepth: 1 });
  const params = fc.record(
    {
      query,
      variables: any,
      operationName: any,
      extensions: fc.oneof(any, persisted),
      onError: any,
    },
    { requiredKeys: [] },
  );
  await fc.assert(
    fc.asyncProperty(fc.oneof(any, params, fc.record({ query })), async (body) =>
      expectOnlyRefusals(await (await post(body)).json()),
    ),
    { seed: 3, numRuns: 1000 },
  );
});
