import { Refusal } from '../refusal.ts';

export const MAX_NOTATION_LENGTH = 500;
export const MAX_NESTING = 32;
export const MAX_THROWS = 10_000;
export const MAX_SIDES = 1_000_000;
/** The largest Int of GraphQL. */
const MAX_TOTAL = 2 ** 31 - 1;

export function pastLimit(
  reason: string,
  limit: number,
  message: string,
  position?: number,
): Refusal {
  const details = position === undefined ? { limit } : { limit, position };
  return new Refusal('LIMIT_EXCEEDED', reason, message, details);
}

export function tooManyDice(position: number): Refusal {
  const message = `A roll can throw at most ${MAX_THROWS} dice, rerolls and explosions included. Throw fewer.`;
  return pastLimit('TOO_MANY_DICE', MAX_THROWS, message, position);
}

/** Refuses a number, or a step of the arithmetic, that an Int cannot hold. */
export function checkTotal(total: number, position: number): void {
  if (Math.abs(total) <= MAX_TOTAL) return;
  const message = `Numbers and totals must stay within ±${MAX_TOTAL}, and the one at position ${position} can pass that. Use smaller ones.`;
  throw pastLimit('TOTAL_TOO_LARGE', MAX_TOTAL, message, position);
}
