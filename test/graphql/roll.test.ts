import { expect, test } from 'vitest';
import { ask, refusalOf, send } from '../support/api.ts';

const EVERY_FIELD = '{ notation seed total text dice { sides value rolled kept } }';
const ROLL = `query ($dice: String!, $seed: String) { roll(dice: $dice, seed: $seed) ${EVERY_FIELD} }`;

function manyRolls(count, expressions) {
  const fields = Array.from(
    { length: count },
    (_, at) => `r${at}: roll(dice: "${expressions[at % expressions.length]}") { ...all }`,
  );
  return `{ ${fields.join(' ')} } fragment all on Roll ${EVERY_FIELD}`;
}

test('a roll shows every die and whether it counted', async () => {
  expect((await ask(ROLL, { dice: '4W6 k3 # strength', seed: 'gandalf' })).roll).toEqual({
    notation: '4d6kh3',
    seed: 'gandalf',
    total: 14,
    text: '4d6kh3 [5, (2), 3, 6] = 14',
    dice: [5, 2, 3, 6].map((value) => ({ sides: 6, value, rolled: value, kept: value !== 2 })),
  });
});

test('a roll without a seed replays from the one it is given', async () => {
  const first = await ask(ROLL, { dice: '20d20!' });
  expect(first.roll.seed).toMatch(/^[0-9a-f]{32}$/);
  expect(await ask(ROLL, { dice: '20d20!', seed: first.roll.seed })).toEqual(first);
});

test('a refused roll does not discard the one beside it', async () => {
  const { data, errors } = await send(
    '{ a: roll(dice: "4d6r1") { dice { value } } b: roll(dice: "7") { total } }',
  );
  expect(data).toEqual({ a: null, b: { total: 7 } });
  expect(errors).toMatchObject([
    { path: ['a'], extensions: { code: 'INVALID_DICE', reason: 'AMBIGUOUS_REROLL', position: 3 } },
  ]);
});

test('too many dice are refused with the limit', async () => {
  expect(await refusalOf(ROLL, { dice: '999999999999d6' })).toMatchObject({
    code: 'LIMIT_EXCEEDED',
    reason: 'TOO_MANY_DICE',
    limit: 10_000,
  });
});

test('the largest roll comes with every field', async () => {
  expect((await ask(ROLL, { dice: '10000d1000000kh2000' })).roll.dice).toHaveLength(10_000);
});

test('hundreds of ordinary rolls fit one operation', async () => {
  const ordinary = ['1d20+5', '8d6', '4d6rr1kh3', '2d6ro<=2+3', '3d6!', '10d10!>=10>=8'];
  expect(Object.values(await ask(manyRolls(400, ordinary)))).toHaveLength(400);
});

test.each(['10000d6', '1d1000!>=2'])('ten rolls of %s with their dice do not', async (dice) => {
  expect(await refusalOf(manyRolls(10, [dice]))).toMatchObject({ reason: 'TOO_COSTLY' });
});
