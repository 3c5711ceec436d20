import { expect, test } from 'vitest';
import { possibleCodes, resolveRules, rulesId, variantOf } from '../../src/mastermind/rules.ts';
import { thrownBy } from '../support/refusal.ts';

test.each([
  ['CLASSIC', 4, 6, 1, 12, 1296],
  ['SUPER', 5, 8, 1, 12, 32_768],
  ['SUPER_MEISTER_MIND', 4, 4, 4, 18, 65_536],
])(
  '%s has its published settings',
  (variant, codeLength, colorCount, letterCount, maxGuesses, codes) => {
    const rules = resolveRules({ variant });
    expect(rules).toEqual({ codeLength, colorCount, letterCount, maxGuesses, allowRepeats: true });
    expect(possibleCodes(rules)).toBe(codes);
    expect(variantOf(rules)).toBe(variant);
  },
);

test('settings decide the variant and the id, however they were chosen', () => {
  const byHand = resolveRules({ codeLength: 5, colorCount: 8, letterCount: null });
  expect(variantOf(byHand)).toBe('SUPER');
  expect(rulesId(byHand)).toBe(rulesId(resolveRules({ variant: 'SUPER' })));
  expect(variantOf(resolveRules({ maxGuesses: 10 }))).toBeNull();
});

test.each([
  [{ allowRepeats: false }, 360],
  [{ codeLength: 1, colorCount: 2 }, 2],
  [{ codeLength: 6, colorCount: 7, letterCount: 7 }, 13_841_287_201],
  [{ codeLength: 6, colorCount: 8, letterCount: 8 }, 2 ** 36],
])('%o allows %d codes', (choice, codes) => {
  expect(possibleCodes(resolveRules(choice))).toBe(codes);
});

test.each([
  [{ codeLength: 0 }, 'SETTING_OUT_OF_RANGE'],
  [{ codeLength: 9 }, 'SETTING_OUT_OF_RANGE'],
  [{ colorCount: 11 }, 'SETTING_OUT_OF_RANGE'],
  [{ letterCount: 9 }, 'SETTING_OUT_OF_RANGE'],
  [{ maxGuesses: 51 }, 'SETTING_OUT_OF_RANGE'],
  [{ colorCount: 1 }, 'TOO_FEW_CODES'],
  [{ colorCount: 3, allowRepeats: false }, 'TOO_FEW_PEGS'],
  [{ codeLength: 6, colorCount: 9, letterCount: 8 }, 'TOO_MANY_CODES'],
])('%o is refused as %s', (choice, reason) => {
  expect(thrownBy(() => resolveRules(choice))).toMatchObject({ code: 'INVALID_RULES', reason });
});
