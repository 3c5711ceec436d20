import {
  type Condition,
  type Expression,
  type Pool,
  plainPool,
  type Selection,
} from '../expression.ts';
import { invalidDice } from '../invalid.ts';
import { checkTotal, MAX_SIDES, pastLimit } from '../limits.ts';
import { highestFace } from '../modifiers.ts';
import {
  bareReroll,
  forgottenPlus,
  isComparison,
  quote,
  strictComparison,
  unexpected,
} from './mistakes.ts';
import type { Cursor, Token } from './tokens.ts';

type Draft = { -readonly [Field in keyof Pool]: Pool[Field] };

const SELECTION_RULES = new Map<string, Selection['rule']>([
  ['k', 'kh'],
  ['kh', 'kh'],
  ['kl', 'kl'],
  ['d', 'dl'],
  ['dl', 'dl'],
  ['dh', 'dh'],
]);

/** Reads what follows the `d` of a pool: its sides, then its modifiers in any order. */
export function parsePool(cursor: Cursor, count: Expression, position: number): Pool {
  const fate = cursor.accept('f');
  const pool: Draft = plainPool(count, fate ? 3 : parseSides(cursor), position);
  if (fate) pool.lowestFace = -1;
  while (parseModifier(cursor, pool));
  return pool;
}

export function parseNumber(cursor: Cursor): number {
  const token = cursor.take();
  if (token.kind !== 'number') throw unexpected(token, 'a whole number');
  const value = Number(token.text);
  checkTotal(value, token.position);
  return value;
}

function parseSides(cursor: Cursor): number {
  const token = cursor.take();
  if (token.text === '%') return 100;
  if (token.kind !== 'number') throw unexpected(token, 'the sides of the die, as in d6, d% or dF');
  const sides = Number(token.text);
  if (sides === 0) {
    const remedy = 'Give it at least one; a percentile die is d100 or d%';
    throw invalidDice('NO_SIDES', token.position, 'a die has 0 sides', remedy);
  }
  if (sides > MAX_SIDES) {
    const message = `A die can have at most ${MAX_SIDES} sides. Use a smaller one.`;
    throw pastLimit('TOO_MANY_SIDES', MAX_SIDES, message, token.position);
  }
  return sides;
}

/** Whether there was a modifier to read. */
function parseModifier(cursor: Cursor, pool: Draft): boolean {
  const token = cursor.peek();
  const { text } = token;
  const rule = SELECTION_RULES.get(text);
  if (rule !== undefined) {
    cursor.take();
    // W spells dice, and never a drop.
    if (text === 'd' && (token.spaced || /w/i.test(token.typed)))
      throw forgottenPlus(token, cursor);
    const count = cursor.peek().kind === 'number' ? parseNumber(cursor) : 1;
    pool.selections = [...pool.selections, { rule, count }];
  } else if (cursor.accept('r')) {
    throw bareReroll(token, cursor);
  } else if (cursor.accept('ro') || cursor.accept('rr')) {
    const field = text === 'ro' ? 'rerollOnce' : 'rerollAlways';
    pool[field] = [...pool[field], parseCondition(cursor, pool)];
  } else if (cursor.accept('!') || cursor.accept('!!')) {
    const explosion = { compounds: text === '!!', when: parseExplodingFaces(cursor, pool) };
    setOnce(pool, 'explosion', explosion, token);
  } else if (text === 'min' || text === 'max') {
    cursor.take();
    setOnce(pool, text, parseFace(cursor, pool), token);
  } else if (isComparison(token)) {
    setOnce(pool, 'success', parseCondition(cursor, pool), token);
  } else if (cursor.accept('f')) {
    if (pool.success === undefined) throw unexpected(token, 'successes first, as in 5d10>=6f1');
    setOnce(pool, 'failure', parseCondition(cursor, pool), token);
  } else {
    return false;
  }
  return true;
}

function setOnce<Field extends keyof Draft>(
  pool: Draft,
  field: Field,
  value: Draft[Field],
  token: Token,
): void {
  if (pool[field] !== undefined) {
    const fault = `${quote(token)} gives these dice a second ${field} rule`;
    throw invalidDice('REPEATED_MODIFIER', token.position, fault, 'Keep one of the two');
  }
  pool[field] = value;
}

function parseExplodingFaces(cursor: Cursor, pool: Pool): Condition {
  const next = cursor.peek();
  // A number after a space is more likely the next term, short of its operator.
  const named = isComparison(next) || (next.kind === 'number' && !next.spaced);
  return named ? parseCondition(cursor, pool) : { comparison: '>=', target: highestFace(pool) };
}

function parseCondition(cursor: Cursor, pool: Pool): Condition {
  const sign = isComparison(cursor.peek()) ? cursor.take() : undefined;
  if (sign && isComparison(cursor.peek())) throw unexpected(cursor.peek(), '=, <= or >= alone');
  const target = parseFace(cursor, pool);
  if (sign === undefined) return { comparison: '=', target };
  const { text } = sign;
  if (text === '=' || text === '<=' || text === '>=') return { comparison: text, target };
  throw strictComparison(sign, target);
}

/** Only a Fate die has a face below zero. */
function parseFace(cursor: Cursor, pool: Pool): number {
  return pool.lowestFace < 0 && cursor.accept('-') ? 0 - parseNumber(cursor) : parseNumber(cursor);
}
