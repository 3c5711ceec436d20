import { constant, type Expression, type Operator, type Pool } from '../expression.ts';
import { MAX_NESTING, MAX_NOTATION_LENGTH, MAX_THROWS, pastLimit, tooManyDice } from '../limits.ts';
import { leftOver, refuseRepeatSign, unexpected } from './mistakes.ts';
import { parseNumber, parsePool } from './parse-pool.ts';
import { Cursor, tokenize } from './tokens.ts';

/**
 * The tree that a text spells. Whether it can be rolled is for `boundsOf` to say.
 *
 *     sum     = product { ("+" | "-") product }
 *     product = signed { ("*" | "/") signed }
 *     signed  = { "+" | "-" } term
 *     term    = "sum" term | ("largest" | "least") number term | [value] "d" pool | value
 *     value   = number | ["floor"] "(" sum ")"
 */
export function parse(text: string): Expression {
  checkLength(text);
  const cursor = new Cursor(tokenize(text));
  const expression = parseSum(cursor, 0);
  if (cursor.peek().text !== '') throw leftOver(cursor.peek(), 'the end');
  if (expression.kind === 'constant') refuseRepeatSign(text);
  return expression;
}

function checkLength(text: string): void {
  const limit = MAX_NOTATION_LENGTH;
  // An emoji in a label is one character in two units.
  if (text.length <= limit || (text.length <= 2 * limit && [...text].length <= limit)) return;
  const message = `An expression can have at most ${limit} characters. Shorten it.`;
  throw pastLimit('NOTATION_TOO_LONG', limit, message);
}

function parseSum(cursor: Cursor, depth: number): Expression {
  let left = parseProduct(cursor, depth);
  for (;;) {
    const { text, position } = cursor.peek();
    if (text !== '+' && text !== '-') return left;
    cursor.take();
    const right = parseProduct(cursor, depth);
    // A character sheet pastes a negative modifier after its plus: 1d20+-1 is 1d20-1.
    left =
      text === '+' && right.kind === 'negation'
        ? arithmetic(position, '-', left, right.operand)
        : arithmetic(position, text, left, right);
  }
}

function parseProduct(cursor: Cursor, depth: number): Expression {
  let left = parseSigned(cursor, depth);
  for (;;) {
    const { text, position } = cursor.peek();
    if (text !== '*' && text !== '/') return left;
    cursor.take();
    left = arithmetic(position, text, left, parseSigned(cursor, depth));
  }
}

function arithmetic(
  position: number,
  operator: Operator,
  left: Expression,
  right: Expression,
): Expression {
  return { kind: 'arithmetic', position, operator, left, right };
}

function parseSigned(cursor: Cursor, depth: number): Expression {
  if (cursor.accept('+')) return parseSigned(cursor, depth);
  if (!cursor.accept('-')) return parseTerm(cursor, depth);
  const operand = parseSigned(cursor, depth);
  return operand.kind === 'negation' ? operand.operand : { kind: 'negation', operand };
}

function parseTerm(cursor: Cursor, depth: number): Expression {
  const { text, position } = cursor.peek();
  if (text === 'largest' || text === 'least') return parseTrollKeep(cursor, depth);
  if (cursor.accept('sum')) return parseTerm(cursor, depth);
  if (cursor.peek(1).text === 'd' && Number(text) > MAX_THROWS) throw tooManyDice(position);
  const value = text === 'd' ? constant(1) : parseValue(cursor, depth);
  return cursor.accept('d') ? parsePool(cursor, value, position) : value;
}

function parseTrollKeep(cursor: Cursor, depth: number): Pool {
  const rule = cursor.take().text === 'largest' ? 'kh' : 'kl';
  const count = parseNumber(cursor);
  const start = cursor.peek();
  const pool = parseTerm(cursor, depth);
  if (pool.kind !== 'pool') throw unexpected(start, 'dice of one kind, as in largest 3 4d6');
  return { ...pool, selections: [...pool.selections, { rule, count }] };
}

function parseValue(cursor: Cursor, depth: number): Expression {
  if (cursor.peek().kind === 'number') return constant(parseNumber(cursor));
  // Every value is whole already, since "/" rounds down, so floor( ) only groups.
  const floored = cursor.accept('floor');
  const opening = cursor.take();
  if (opening.text !== '(')
    throw unexpected(opening, floored ? '"("' : 'dice or a number, as in 2d6+3');
  if (depth === MAX_NESTING) {
    const message = `Parentheses can nest ${MAX_NESTING} deep. Leave some out.`;
    throw pastLimit('NESTED_TOO_DEEP', MAX_NESTING, message, opening.position);
  }
  const inner = parseSum(cursor, depth + 1);
  if (!cursor.accept(')')) throw leftOver(cursor.peek(), '")"');
  return inner;
}
