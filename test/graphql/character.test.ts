import { expect, test } from 'vitest';
import { ABILITY_NAMES } from '../../src/dice/character.ts';
import { ask, refusalOf } from '../support/api.ts';

const ABILITIES = ABILITY_NAMES.map((name) => `${name} { score modifier dice dropped }`).join(' ');
const EVERY_FIELD = `{ seed hitPoints percentile ${ABILITIES} }`;
const CHARACTER = `query ($seed: String) { rollCharacter(seed: $seed) ${EVERY_FIELD} }`;
const PARTY = `query ($size: Int!) { rollParty(size: $size) ${EVERY_FIELD} }`;

test('a character shows every die', async () => {
  expect((await ask(CHARACTER, { seed: 'gandalf' })).rollCharacter).toMatchObject({
    seed: 'gandalf',
    hitPoints: 10,
    percentile: expect.closeTo(66.1029, 4),
    strength: { score: 14, modifier: 2, dice: [5, 2, 3, 6], dropped: 2 },
    charisma: { score: 14, modifier: 2, dice: [5, 3, 6, 1], dropped: 1 },
  });
});

test('a character rolled without a seed replays from the one it is given', async () => {
  const first = await ask(CHARACTER);
  expect(first.rollCharacter.seed).toMatch(/^[0-9a-f]{32}$/);
  expect(await ask(CHARACTER, { seed: first.rollCharacter.seed })).toEqual(first);
});

test('a party of 100 comes with every field, and a member replays alone', async () => {
  const { rollParty } = await ask(PARTY, { size: 100 });
  expect(rollParty).toHaveLength(100);
  const last = rollParty[99];
  expect(last.seed).toMatch(/^[0-9a-f]{32}\/100$/);
  expect((await ask(CHARACTER, { seed: last.seed })).rollCharacter).toEqual(last);
});

test.each([
  [0, 'INVALID_INPUT', 'PARTY_TOO_SMALL'],
  [-5, 'INVALID_INPUT', 'PARTY_TOO_SMALL'],
  [101, 'LIMIT_EXCEEDED', 'PARTY_TOO_LARGE'],
  [2 ** 31 - 1, 'LIMIT_EXCEEDED', 'PARTY_TOO_LARGE'],
])('a party of %i is refused', async (size, code, reason) => {
  expect(await refusalOf(PARTY, { size })).toMatchObject({ code, reason });
});

test('an empty seed is refused', async () => {
  expect(await refusalOf(CHARACTER, { seed: '' })).toMatchObject({ reason: 'EMPTY_SEED' });
});
