import { expect, test } from 'vitest';
import { rollDice } from '../../src/dice/roll.ts';
import { thrownBy } from '../support/refusal.ts';

const notationOf = (dice) => rollDice(dice, 'notation').notation;

test.each([
  [
    '1d20',
    ['d20', 'D20', '1D20', ' 1 d 20 ', 'W20', '+d20', '01d020', '１ｄ２０', '\ufeffd20\r\n'],
  ],
  ['1d100', ['d%', '1W%']],
  ['4dF', ['4df', '4DF', '4 d F']],
  ['3d6', ['3W6', '3w6', 'sum 3d6', '(3)d6', '((3d6))']],
  ['4d6kh3', ['4d6k3', '4D6KH3', '4d6 kh 3', 'sum largest 3 4d6', 'SUM (largest 3 4D6)']],
  ['2d20kl1', ['2d20kl', 'least 1 2d20']],
  ['2d20kh1+5', ['2d20k+5', '2d20kh + 5', 'largest 1 2d20 + 5']],
  ['4d6dl1', ['4d6d1', '4d6d', '4d6dl', '4d6 dl1']],
  ['5d6dl1dh1', ['5d6dldh', '5d6d1dh']],
  ['3d20kl2kh1', ['largest 1 least 2 3d20']],
  ['2d6ro1', ['2d6ro=1', '2d6 RO 1']],
  ['2d6ro<=2', ['2d6ro≤2', '2d6 ro <= 2']],
  ['4d6rr1kh3', ['4d6rr=1k3', '4d6kh3rr1']],
  ['2d6rr<=2', ['2d6RR<=2']],
  ['3d6!', ['3d6 !', '3d6!>=6']],
  ['3d6!>=5', ['3d6! ≥ 5']],
  ['3d6!=5', ['3d6!5']],
  ['3d6!!', ['3W6!!']],
  ['4d6min2max5', ['4d6max5min2']],
  ['10d10!>=10>=8', ['10d10>=8!']],
  ['5d10>=6f1', ['5d10>=6F=1', '5d10 >= 6 f 1']],
  ['4dFro-1>=1f-1', ['4dfro=−1>=1f=-1']],
  ['4dF!-1', ['4dF! - 1']],
  ['(1d4)d6', ['(d4)W6', '(1d4) d6']],
  ['1d8+2', ['1d8[fire] + 2 # attack', '1d8\u00a0+\u202f2', '1d8 [a # b]+2[+1 🗡]', '1d8 # a\n+2']],
  ['1d20-1', ['1d20+-1', '1d20 − 1', '1d20–1', '1d20 + (-1)', '1d20-+1']],
  ['2*1d6', ['2×1d6', '2·d6']],
  ['(4d6kh3-10)/2', ['floor((4d6kh3-10)/2)', '(4d6k3-10)÷2']],
  ['1+2*3', ['1+(2*3)']],
  ['1-(2-3)', ['1-((2)-3)']],
  ['-(1d4+1)*2', ['(-(1d4+1))*2', '---(1d4+1)*2']],
])('%s is also spelt %j', (canonical, spellings) => {
  for (const dice of [canonical, ...spellings]) expect(notationOf(dice)).toBe(canonical);
});

test.each([
  ['', 'UNEXPECTED_END', 0, '2d6+3'],
  ['# attack', 'UNEXPECTED_END', 8, '2d6+3'],
  ['1d20+', 'UNEXPECTED_END', 5, 'dice or a number'],
  ['3d', 'UNEXPECTED_END', 2, 'd6, d% or dF'],
  ['(1d6', 'UNEXPECTED_END', 4, '")"'],
  ['2d6ro', 'UNEXPECTED_END', 5, 'a whole number'],
  ['1d6)', 'UNEXPECTED_TEXT', 3, 'found ")"'],
  ['2d6 1d4', 'UNEXPECTED_TEXT', 4, '+, -, *, /'],
  ['10d6! 2d4', 'UNEXPECTED_TEXT', 6, '+, -, *, /'],
  ['2(1d6)', 'UNEXPECTED_TEXT', 1, '*'],
  ['1d(6)', 'UNEXPECTED_TEXT', 2, 'sides'],
  ['1d6²', 'UNEXPECTED_TEXT', 3, 'found "²"'],
  ['1d6*1.5', 'UNEXPECTED_TEXT', 5, '*3/2'],
  ['2d6x10', 'UNEXPECTED_TEXT', 3, '* to multiply, or ! to explode'],
  ['1d20 adv', 'UNEXPECTED_TEXT', 5, '2d20kh1'],
  ['1d8 Damage', 'UNEXPECTED_TEXT', 4, /found "Damage".*\[label\]/],
  ['1d8[fire', 'UNEXPECTED_TEXT', 3, '1d8[fire]'],
  ['ceil(1d6/2)', 'UNEXPECTED_TEXT', 0, '(1d6+1)/2'],
  ['/roll 1d20', 'UNEXPECTED_TEXT', 0, 'found "/"'],
  ['10d10=>8', 'UNEXPECTED_TEXT', 6, '>='],
  ['5d10f1', 'UNEXPECTED_TEXT', 4, '5d10>=6f1'],
  ['2d6ro-1', 'UNEXPECTED_TEXT', 5, 'a whole number'],
  ['largest 3 4', 'UNEXPECTED_TEXT', 10, 'largest 3 4d6'],
  ['4d6r1', 'AMBIGUOUS_REROLL', 3, /ro1 .* rr1 /],
  ['2d6r<=2', 'AMBIGUOUS_REROLL', 3, /ro<=2 .* rr<=2 /],
  ['10d10>7', 'AMBIGUOUS_COMPARISON', 5, />=7 .* >=8 /],
  ['2d6ro<3', 'AMBIGUOUS_COMPARISON', 5, /<=3 .* <=2 /],
  ['3d6!>5', 'AMBIGUOUS_COMPARISON', 4, />=5 .* >=6 /],
  ['1d20 d4', 'AMBIGUOUS_DROP', 5, /\+d4 .* dl4 /],
  ['8d6[fire]d4', 'AMBIGUOUS_DROP', 9, '+d4'],
  ['1d20 dF', 'AMBIGUOUS_DROP', 5, '+dF'],
  ['8W6W4', 'AMBIGUOUS_DROP', 3, '+d4'],
  ['1d20+5>=15', 'COMPARED_TOTAL', 6, 'odds { atLeast }'],
  ['(2d6)>7', 'COMPARED_TOTAL', 5, 'odds { atLeast }'],
  ['2d6>=7', 'IMPOSSIBLE_SUCCESS', 0, 'odds { atLeast }'],
  ['1d20+1d4>=15', 'IMPOSSIBLE_SUCCESS', 5, 'odds { atLeast }'],
  ['6#4d6kh3', 'REPEATED_ROLL', 1, 'comment'],
  ['3d6!!!', 'REPEATED_MODIFIER', 5, 'explosion'],
  ['3d6min2min3', 'REPEATED_MODIFIER', 7, 'min'],
  ['1d0', 'NO_SIDES', 2, 'at least one'],
  ['4d6dl4', 'DROPS_EVERY_DIE', 0, 'Keep one'],
  ['4d6kh0', 'DROPS_EVERY_DIE', 0, 'Keep one'],
  ['1+4d6kh2dl2', 'DROPS_EVERY_DIE', 2, 'Keep one'],
  ['1d20d4', 'DROPS_EVERY_DIE', 0, '+'],
  ['d1!', 'NEVER_ENDS', 0, 'never end'],
  ['d2rr1rr2', 'NEVER_ENDS', 0, 'never end'],
  ['d2rr1!!', 'NEVER_ENDS', 0, 'never end'],
  ['1d6min5max2', 'MIN_ABOVE_MAX', 0, 'min5 is above max2'],
  ['(1d4-2)d6', 'NEGATIVE_COUNT', 0, '0 or more'],
  ['1/0', 'DIVISOR_CAN_BE_ZERO', 1, 'above 0'],
  ['1d6/(1d100-1)', 'DIVISOR_CAN_BE_ZERO', 3, 'above 0'],
  ['1d6/1dF', 'DIVISOR_CAN_BE_ZERO', 3, 'above 0'],
  ['1/(1000-1d6!)', 'DIVISOR_CAN_BE_ZERO', 1, 'above 0'],
])('%j is refused as %s at %i', (dice, reason, position, words) => {
  const refusal = thrownBy(() => notationOf(dice));
  expect(refusal).toMatchObject({ code: 'INVALID_DICE', reason, position });
  expect(refusal.message).toMatch(words);
});

const nested = (depth) => `${'('.repeat(depth)}1d6${')'.repeat(depth)}`;

test.each([
  ['NOTATION_TOO_LONG', 500, `1#${'🎲'.repeat(498)}`, `1#${'x'.repeat(499)}`],
  ['NESTED_TOO_DEEP', 32, nested(32), nested(33)],
  ['TOO_MANY_DICE', 10_000, '10000d6', '10001d6'],
  ['TOO_MANY_DICE', 10_000, '5000d6+5000d6', '5000d6+5001d6'],
  ['TOO_MANY_DICE', 10_000, '(1d9999)d6', '(1d10000)d6'],
  ['TOO_MANY_DICE', 10_000, '7000d6!', '9000d6!'],
  ['TOO_MANY_DICE', 10_000, '7000d6!!', '9000d6!!'],
  ['TOO_MANY_DICE', 10_000, '4000d2rr1', '6000d2rr1'],
  ['TOO_MANY_DICE', 10_000, '9d6', '999999999999d6'],
  ['TOO_MANY_SIDES', 1_000_000, 'd1000000', 'd1000001'],
  ['TOTAL_TOO_LARGE', 2 ** 31 - 1, '2147483647', '9'.repeat(400)],
  ['TOTAL_TOO_LARGE', 2 ** 31 - 1, '2147d1000000', '2148d1000000'],
  ['TOTAL_TOO_LARGE', 2 ** 31 - 1, '-2147483641-1d6', '-2147483642-1d6'],
  ['TOTAL_TOO_LARGE', 2 ** 31 - 1, '4000d1000000!', '5000d1000000!'],
])('%s (%i) lets the last good input by and stops the next (%#)', (reason, limit, good, bad) => {
  expect(rollDice(good, 'limits').total).toBeTypeOf('number');
  const refusal = thrownBy(() => rollDice(bad, 'limits'));
  expect(refusal).toMatchObject({ code: 'LIMIT_EXCEEDED', reason, limit });
});
