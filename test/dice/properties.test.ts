import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { boundsOf } from '../../src/dice/bounds.ts';
import { parse } from '../../src/dice/notation/parse.ts';
import { spell } from '../../src/dice/notation/spell.ts';
import { planFaces } from '../../src/dice/odds/die.ts';
import { planDropFew } from '../../src/dice/odds/drop.ts';
import { planKeep } from '../../src/dice/odds/keep.ts';
import { oddsOf } from '../../src/dice/odds/odds.ts';
import { Roll, rollDice } from '../../src/dice/roll.ts';
import { stretchesOf } from '../../src/dice/stretches.ts';
import { seededSource } from '../../src/random/seeded.ts';
import { Refusal } from '../../src/refusal.ts';
import { chiSquare } from '../random/chi-square.ts';
import { expressions, pools, SEED, unlessRefused } from './arbitraries.ts';
import { bruteForce } from './brute-force.ts';

const finite = expressions(pools({ mostDice: 5, mostSides: 5 }));
const anyPool = pools({ mostDice: 4, mostSides: 8, explosions: ['!', '!!'] });

function check(arbitrary, numRuns, holds) {
  fc.assert(fc.property(arbitrary, holds), { seed: SEED, numRuns });
}

/** Odds that are quick enough to compute by the hundred. */
function smallOdds(dice) {
  const odds = unlessRefused(() => oddsOf(dice));
  fc.pre(odds.plan.work < 20_000);
  return odds;
}

test('odds equal brute force', () => {
  check(finite, 1000, (dice) => {
    const { outcomes, denominator } = unlessRefused(() => oddsOf(dice));
    const expected = [...bruteForce(parse(dice))].sort(([one], [other]) => one - other);
    const ways = expected.reduce((sum, [, weight]) => sum + weight, 0n);
    expect(outcomes.map(({ total, weight }) => [total, weight * ways])).toEqual(
      expected.map(([total, weight]) => [total, weight * denominator]),
    );
  });
});

test('the method for dropping a few of many dice agrees with the one for keeping', () => {
  const sizes = [fc.integer({ min: 1, max: 12 }), fc.integer({ min: 1, max: 4 }), fc.boolean()];
  check(fc.tuple(pools({ mostDice: 2, mostSides: 8 }), ...sizes), 300, ([dice, kept, few, low]) => {
    const pool = parse(dice);
    unlessRefused(() => boundsOf(pool));
    const die = planFaces(pool, stretchesOf(pool));
    const ranks = { lowDropped: low ? few : 0, kept, highDropped: low ? 0 : few };
    expect(planDropFew(die, ranks).compute()).toEqual(planKeep(die, ranks).compute());
  });
});

test('odds stay within their plan and their bounds, and lose less than 1e-12', () => {
  check(expressions(anyPool), 500, (dice) => {
    const odds = smallOdds(dice);
    const { plan, outcomes, denominator } = odds;
    for (const range of [plan, boundsOf(parse(dice))]) {
      expect(odds.min).toBeGreaterThanOrEqual(range.min);
      expect(odds.max).toBeLessThanOrEqual(range.max);
    }
    expect(outcomes.length).toBeLessThanOrEqual(plan.size);
    expect(denominator).toBeLessThanOrEqual(2n ** BigInt(Math.ceil(plan.bits)));
    const lost = outcomes.reduce((left, { weight }) => left - weight, denominator);
    expect(odds.exact ? lost === 0n : lost > 0n && lost * 10n ** 12n < denominator).toBe(true);
  });
});

test('rolls follow the odds, explosions included', () => {
  const ROLLS = 3000;
  check(expressions(anyPool, 1), 250, (dice) => {
    const odds = smallOdds(dice);
    // Neighbouring totals share a bin until it expects enough rolls for the statistic to hold.
    const binOf = new Map();
    const chances = [0];
    let left = 1;
    for (const { total, weight } of odds.outcomes) {
      if (chances.at(-1) > 0.02 && left > 0.02) chances.push(0);
      chances[chances.length - 1] += odds.chanceOf(weight);
      left -= odds.chanceOf(weight);
      binOf.set(total, chances.length - 1);
    }
    const counts = chances.map(() => 0);
    const [expression, source] = [parse(dice), seededSource(dice)];
    for (let roll = 0; roll < ROLLS; roll++) {
      counts[binOf.get(new Roll(expression, '', source).total)]++;
    }
    expect(counts.reduce((sum, count) => sum + count)).toBe(ROLLS);
    // Laurent and Massart's bound, which chance alone passes less than once in e^12.
    const freedom = chances.length - 1;
    expect(chiSquare(counts, chances)).toBeLessThan(freedom + 2 * Math.sqrt(12 * freedom) + 24);
  });
});

test('a roll stays within its bounds, and replays from its notation and seed', () => {
  check(fc.tuple(expressions(anyPool), fc.string({ minLength: 1 })), 1000, ([dice, seed]) => {
    const { min, max, throws } = unlessRefused(() => boundsOf(parse(dice)));
    const roll = rollDice(dice, seed);
    expect(roll.total).toBeGreaterThanOrEqual(min);
    expect(roll.total).toBeLessThanOrEqual(max);
    expect(roll.dice.length).toBeLessThanOrEqual(throws);
    expect(rollDice(roll.notation, roll.seed).text).toBe(roll.text);
  });
});

function expectRoundTrip(tree) {
  const withoutPositions = (node) =>
    JSON.stringify(node, (key, value) => (key === 'position' ? undefined : value));
  expect(withoutPositions(parse(spell(tree)))).toBe(withoutPositions(tree));
}

test('the canonical spelling parses back to the same tree', () => {
  check(expressions(anyPool, 3), 1000, (dice) => expectRoundTrip(parse(dice)));
});

const PIECES = [
  ...'0 1 2 6 20 9999 1000000 2147483647 d d d D W dF d% 2d6 4d6 (1d4) + - * / ( ) floor('.split(
    ' ',
  ),
  ...'k kh kl dl dh r ro rr ! !! < > = <= >= f min max sum largest least [ ] [a] # − × . ²'.split(
    ' ',
  ),
  ...[' ', '\u00a0', '\n', '\u200b', 'İ', '🎲', '\ud83c', 'constructor', '__proto__'],
];
const piece = fc.constantFrom(...PIECES);
const mangled = fc
  .tuple(expressions(anyPool), fc.nat(40), fc.nat(2), piece)
  .map(([dice, at, cut, added]) => dice.slice(0, at) + added + dice.slice(at + cut));

test.each([
  ['pieces of notation', fc.array(piece, { maxLength: 7 }).map((pieces) => pieces.join(''))],
  ['mangled expressions', mangled],
  ['any text', fc.string({ unit: 'binary' })],
])('%s give a result or a clear refusal, and nothing else', (_, texts) => {
  check(texts, 5000, (text) => {
    try {
      const { total } = rollDice(text, 'fuzz');
      expect(total).toBe(total | 0);
      expectRoundTrip(parse(text));
      const odds = oddsOf(text);
      expect(odds.plan.work).toBeGreaterThan(0);
      if (odds.plan.work < 2000) expect(Number.isFinite(odds.standardDeviation)).toBe(true);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const { code, position, limit } = error.extensions;
      expect(['INVALID_DICE', 'LIMIT_EXCEEDED']).toContain(code);
      expect(position).toBeLessThanOrEqual(text.length);
      expect(limit !== undefined).toBe(code === 'LIMIT_EXCEEDED');
      expect(error.message).not.toMatch(/undefined|NaN|Infinity/);
    }
  });
});
