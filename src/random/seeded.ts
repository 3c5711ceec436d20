import { Refusal } from '../refusal.ts';
import { hashText } from './hash.ts';
import { freshSeed } from './secure.ts';
import { type RandomSource, sourceFromBlocks } from './source.ts';

export const MAX_SEED_LENGTH = 256;

/** The bytes of SHA-256 over `<seed>:0`, then `<seed>:1`, and so on: the same in every release. */
export function seededSource(seed: string): RandomSource {
  return sourceFromBlocks((index) => hashText(`${seed}:${index}`));
}

/** The caller's seed in its normal form, or a fresh one where the caller gave none. */
export function resolveSeed(typed: string | null | undefined, maxLength = MAX_SEED_LENGTH): string {
  if (typed == null) return freshSeed();
  if (typed === '') {
    const message = 'The seed is empty. Give it some text, or leave it out for a fresh roll.';
    throw new Refusal('INVALID_INPUT', 'EMPTY_SEED', message);
  }
  // UTF-8 has no spelling for half a character, so two such seeds would roll the same dice.
  if (!typed.isWellFormed()) {
    const message = 'The seed holds half of a character, as a cut emoji does. Send whole ones.';
    throw new Refusal('INVALID_INPUT', 'MALFORMED_SEED', message);
  }
  // NFC joins at most four code points, of two units each, so a longer text cannot come to fit.
  const seed = typed.length > 8 * maxLength ? typed : typed.normalize('NFC');
  if (seed.length > maxLength && [...seed].length > maxLength) {
    const message = `This seed can have at most ${maxLength} characters. Shorten it.`;
    throw new Refusal('INVALID_INPUT', 'SEED_TOO_LONG', message, { limit: maxLength });
  }
  return seed;
}
