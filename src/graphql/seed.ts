import { MAX_SEED_LENGTH } from '../random/seeded.ts';
import type { Price } from './price.ts';

/**
 * The points that keep an operation's answer within memory. A point buys 64 bytes, and a character
 * is held several times over on its way out: as a value, in the JSON and in the encoded body.
 */
export function textWork(characters: number): number {
  return characters / 16;
}

/** JSON spells a control character with six. */
export const SEED_PRICE: Price = { work: textWork(6 * MAX_SEED_LENGTH) };

export function describeSeedArgument(maxLength: number): string {
  return (
    `Any text of 1 to ${maxLength} characters; letter case and spaces count. The same seed gives ` +
    'the same dice for ever. Leave it out for fresh dice.'
  );
}
