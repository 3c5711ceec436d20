// Idempotency keys. A key may be as guessable as `1`, so no id or token is derived from it. It is
// only used to look up the result of the first request.
import { hashTextToHex } from '../../random/hash.ts';
import { Refusal } from '../../refusal.ts';
import { isLonger } from '../../text.ts';
import type { Database } from '../persistence/database.ts';

export const MAX_KEY_LENGTH = 128;

const PREFIX = 'request:';

/** A key and the arguments that it came with, each as a hash. */
export interface IdempotentRequest {
  readonly name: string;
  readonly fingerprint: string;
}

/**
 * `meaning` is the field and its parsed arguments, so a retry may spell the same input differently.
 */
export function idempotentRequest(
  key: string | null | undefined,
  meaning: unknown,
): IdempotentRequest | null {
  if (key == null) return null;
  if (key === '' || isLonger(key, MAX_KEY_LENGTH)) {
    const message = `An idempotencyKey has 1 to ${MAX_KEY_LENGTH} characters. A UUID is a good choice.`;
    throw new Refusal('INVALID_INPUT', 'BAD_IDEMPOTENCY_KEY', message, { limit: MAX_KEY_LENGTH });
  }
  return {
    name: hashTextToHex(JSON.stringify(key)).slice(0, 24),
    fingerprint: hashTextToHex(JSON.stringify([key, meaning])).slice(0, 16),
  };
}

/** The stored result of an earlier request with the same key, or undefined if the key is new. */
export function findEarlierResult<Made>(
  database: Database,
  request: IdempotentRequest | null,
): Made | undefined {
  const known = request && database.get<[string, Made]>(PREFIX + request.name);
  if (!known) return undefined;
  if (known[0] === request.fingerprint) return known[1];
  const message = 'This idempotencyKey was sent before with other arguments. Use a new key.';
  throw new Refusal('CONFLICT', 'KEY_REUSED', message);
}

export function storeResult(
  database: Database,
  request: IdempotentRequest | null,
  made: unknown,
): void {
  if (request) database.put(PREFIX + request.name, [request.fingerprint, made]);
}

export function deleteIdempotencyKey(database: Database, name: string | null): void {
  if (name !== null) database.delete(PREFIX + name);
}
