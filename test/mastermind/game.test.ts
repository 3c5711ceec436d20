import { expect, test } from 'vitest';
import { giveUp, guess, startGame, takeHint } from '../../src/mastermind/game.ts';
import { publicGame } from '../../src/mastermind/public-game.ts';
import { VARIANT_RULES } from '../../src/mastermind/rules.ts';
import { thrownBy } from '../support/refusal.ts';

const salt = '00112233445566778899aabbccddeeff';
const fresh = startGame(
  { codemaker: 'SERVER', rules: VARIANT_RULES.CLASSIC, secret: [0, 0, 1, 2], salt },
  0,
);

test('the commitment is the published one', () => {
  expect(fresh.commitment).toMatch(/^92d22033[0-9a-f]{50}ad5d3c$/);
});

test('a hint counts once for each row', () => {
  const hinted = takeHint(fresh, null);
  expect(takeHint(hinted, 1)).toBe(hinted);
  const later = takeHint(guess(hinted, [5, 5, 5, 5], null, 1).game, 2);
  expect(publicGame(later)).toMatchObject({ hintsTaken: 2, version: 4 });
  expect(thrownBy(() => takeHint(later, 1))).toMatchObject({ code: 'TURN_CONFLICT', nextTurn: 2 });
});

test('the public view has the secret only after the end, and no field that it does not list', () => {
  expect(publicGame({ ...fresh, added: 1 })).not.toHaveProperty('added');
  expect(publicGame(fresh)).toMatchObject({ secret: null, salt: null });
  expect(publicGame(giveUp(fresh, 5))).toMatchObject({ secret: [0, 0, 1, 2], salt, endedAt: 5 });
});
