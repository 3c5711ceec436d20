import { expect, test } from 'vitest';
import { drawPosition, HARDEST, nudgedGuess } from '../../scripts/solver/games.ts';
import { resolveRules } from '../../src/mastermind/rules.ts';
import { score } from '../../src/mastermind/score.ts';
import { seededSource } from '../../src/random/seeded.ts';
import { Budget } from '../../src/solver/budget.ts';
import { CandidateSearch } from '../../src/solver/candidates/search.ts';
import { compareCodes } from '../../src/solver/codes/code-list.ts';
import { countWrongMarks } from '../../src/solver/position.ts';
import { anyPosition, fittingCodes, forAll } from './support.ts';

function expectEveryFittingCode(at, shuffler?) {
  const { codes, isComplete } = new CandidateSearch(at).find(
    Infinity,
    new Budget(Infinity),
    shuffler,
  );
  expect(isComplete).toBe(true);
  expect(codes.sort(compareCodes).join(' ')).toBe(fittingCodes(at).join(' '));
}

test('the search finds exactly the codes that fit, under any rules and in any order', async () => {
  await forAll(anyPosition(20_000, 6), 300, (at) => {
    expectEveryFittingCode(at);
    expectEveryFittingCode(at, seededSource('order'));
  });
});

test.each([
  { codeLength: 7, colorCount: 2, letterCount: 2 },
  { codeLength: 5, colorCount: 3, letterCount: 2 },
  { codeLength: 4, colorCount: 3, letterCount: 3 },
])('pruning by purples loses no code on boards with many equal pegs: %o', (choice) => {
  for (let seed = 0; seed < 60; seed++) {
    expectEveryFittingCode(drawPosition(resolveRules(choice), 1 + (seed % 4), seed));
  }
});

test.each([
  { codeLength: 6, colorCount: 5 },
  { codeLength: 4, colorCount: 4, letterCount: 3 },
  { codeLength: 4, colorCount: 4, letterCount: 3, allowRepeats: false },
])('pruning by several groups of rows loses no code: %o', (choice) => {
  const rules = resolveRules(choice);
  for (const rowCount of [7, 8, 14, 15, 22]) {
    const { secret } = drawPosition(rules, 0, rowCount);
    const source = seededSource(`${rowCount}`);
    const rows = [];
    // Weak guesses leave several candidates after many rows.
    while (rows.length < rowCount) {
      const code = nudgedGuess({ rules, rows }, source);
      rows.push({ code, feedback: score(rules, secret, code) });
    }
    expectEveryFittingCode({ rules, rows });
  }
});

test('rows beyond the 32 that are used for pruning still filter the codes', () => {
  const { rules, rows } = drawPosition(resolveRules({ variant: 'SUPER' }), 3, 1);
  expectEveryFittingCode({ rules, rows: [...rows, ...Array(47).fill(rows[2])] });
});

test('a search that runs out of steps stops at once, and says so', () => {
  const at = drawPosition(HARDEST, 3, 1);
  const budget = new Budget(1_000_000);
  const { codes, isComplete } = new CandidateSearch(at).find(Infinity, budget);
  expect(isComplete).toBe(false);
  expect(budget.steps).toBeGreaterThan(-10_000);
  expect(codes.filter((code) => countWrongMarks(at, code) > 0)).toEqual([]);
});
