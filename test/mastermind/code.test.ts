import { expect, test } from 'vitest';
import { drawCode } from '../../src/mastermind/code.ts';
import { possibleCodes, resolveRules } from '../../src/mastermind/rules.ts';
import { seededSource } from '../../src/random/seeded.ts';

// The bounds are chi-square's at p < 0.0001, for one degree of freedom fewer than there are codes.
test.each([
  [{}, 1492.9],
  [{ allowRepeats: false }, 467.3],
  [{ codeLength: 2, colorCount: 3, letterCount: 3, allowRepeats: false }, 124.1],
])('every secret of %o is equally likely', (choice, bound) => {
  const rules = resolveRules(choice);
  const source = seededSource('secrets');
  const counts = new Map();
  for (let draw = 0; draw < 100 * possibleCodes(rules); draw++) {
    const code = drawCode(rules, source).join();
    counts.set(code, (counts.get(code) ?? 0) + 1);
  }
  expect(counts.size).toBe(possibleCodes(rules));
  expect(counts.values().reduce((sum, count) => sum + (count - 100) ** 2 / 100, 0)).toBeLessThan(
    bound,
  );
});
