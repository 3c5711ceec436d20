import type { Refusal } from '../../refusal.ts';
import { ASK_FOR_ODDS, invalidDice } from '../invalid.ts';
import type { Cursor, Token } from './tokens.ts';

/** Habits from other rollers and from paper, with what works here. */
const HINTS: readonly (readonly [RegExp, string])[] = [
  [/^x$/, 'Write * to multiply, or ! to explode'],
  [/^(adv|dis)/, 'Write 2d20kh1 for advantage, and 2d20kl1 for disadvantage'],
  [/^(ceil|round)$/, '/ rounds down; to halve and round up, write (1d6+1)/2'],
  [/^[.,]$/, 'Send one expression of whole numbers; for 1.5 times, write *3/2'],
  [/^[[\]]$/, 'A label is one pair of brackets, as in 1d8[fire]; group with ( )'],
  [/^\p{L}{3}/u, 'Put words in a [label] or after #'],
];

export function isComparison({ text }: Token): boolean {
  return text === '=' || text[0] === '<' || text[0] === '>';
}

export function quote({ typed }: Token): string {
  return JSON.stringify(typed.slice(0, 24));
}

export function unexpected(token: Token, wanted: string): Refusal {
  const { text, position } = token;
  if (text === '') {
    return invalidDice('UNEXPECTED_END', position, 'the expression ends', `Expected ${wanted}`);
  }
  const hint = HINTS.find(([pattern]) => pattern.test(text))?.[1];
  const remedy = `Expected ${wanted}${hint ? `. ${hint}` : ''}`;
  return invalidDice('UNEXPECTED_TEXT', position, `found ${quote(token)}`, remedy);
}

/** For what follows a whole expression, where only an operator or `closing` could. */
export function leftOver(token: Token, closing: string): Refusal {
  if (!isComparison(token)) return unexpected(token, `+, -, *, / or ${closing}`);
  const fault = `${quote(token)} compares a total, and only dice can be compared, as in 10d10>=8`;
  return invalidDice('COMPARED_TOTAL', token.position, fault, ASK_FOR_ODDS);
}

/** Roll20 reads `<` as `<=` and `>` as `>=`, where others read them strictly. */
export function strictComparison({ text, position }: Token, target: number): Refusal {
  const beyond = text === '<' ? target - 1 : target + 1;
  const remedy = `Write ${text}=${target} to include ${target}, or ${text}=${beyond} to leave it out`;
  const fault = `rollers disagree on "${text}${target}"`;
  return invalidDice('AMBIGUOUS_COMPARISON', position, fault, remedy);
}

/** Roll20 repeats a bare `r`, where Foundry rerolls once. */
export function bareReroll({ position }: Token, cursor: Cursor): Refusal {
  const comparison = isComparison(cursor.peek()) ? cursor.take().text : '';
  const faces = comparison.replace(/^[<>]$/, '$&=') + numberAhead(cursor);
  const remedy = `Write ro${faces} to reroll once, or rr${faces} to reroll until it no longer applies`;
  return invalidDice('AMBIGUOUS_REROLL', position, 'rollers disagree on a bare "r"', remedy);
}

export function forgottenPlus(token: Token, cursor: Cursor): Refusal {
  const number = numberAhead(cursor);
  const sides = /^[%f]$/.test(cursor.peek().text) ? cursor.peek().typed : number;
  const fault = `${quote(token)} here could be more dice, or a drop`;
  const remedy = `Write +d${sides} to add a die, or dl${number} to drop the lowest`;
  return invalidDice('AMBIGUOUS_DROP', token.position, fault, remedy);
}

function numberAhead(cursor: Cursor): string {
  const { kind, text } = cursor.peek();
  return kind === 'number' ? text : '1';
}

/** Troll and several chat bots repeat a roll with `6#4d6`. As a comment, it would roll a plain 6. */
export function refuseRepeatSign(input: string): void {
  if (!/^\s*\d+\s*#\s*(sum|largest|least|\d*[dw][\d%f])/i.test(input)) return;
  const fault = '"#" starts a comment, and does not repeat a roll';
  throw invalidDice('REPEATED_ROLL', input.indexOf('#'), fault, 'Ask for each roll on its own');
}
