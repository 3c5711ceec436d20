// A field declares all its costs in its `extensions`, so resolvers contain no cost logic. The
// server adds up the prices before an operation runs. While it runs, metering.ts charges rate
// limits and result prices, and the storage client charges for reads and writes.
import type { Charge } from '../storage/rpc/charges.ts';

/**
 * What a field costs on top of the base cost of every field. `work` is in points: one point is
 * about a microsecond of CPU or ten bytes of the response.
 */
export interface Price {
  readonly work?: number;
  /** The maximum number of Durable Object calls that the field makes. */
  readonly calls?: number;
  /** The list's maximum length. The cost of its subfields is multiplied by this. */
  readonly items?: number;
  /**
   * Overrides the prices of nested fields whose size depends on this field. Keys are `Type.field`.
   */
  readonly below?: Readonly<Record<string, Price>>;
}

/**
 * A price function may throw a `Refusal` for bad arguments. The pricing code ignores it, so the
 * resolver must throw the same error.
 */
export type Pricing = Price | ((args: never) => Price);

declare module 'graphql' {
  interface GraphQLFieldExtensions<_TSource, _TContext, _TArgs> {
    /** Known before the operation runs. Every list field needs one, with `items`. */
    price?: Pricing;
    /**
     * What each use counts against the caller's rate limits. A query pays before its resolver runs,
     * and a mutation before its first write. Any `work` in this charge counts toward the cost limit,
     * but does not make the operation heavy, since the field's own rate limit pays for it.
     */
    rateLimit?: Charge | ((parent: _TSource, args: _TArgs) => Charge);
    /**
     * For a field whose size depends on stored data and not on its arguments. Returns the price of
     * the resolved value, which is charged together with its subfields. Returns null if `price`
     * already covers the value.
     */
    resultPrice?: (value: never) => Price | null;
  }
}

/** About a second of CPU, or a response of 10 MB. */
export const MAX_OPERATION_COST = 1_000_000;

export const BYTES_PER_POINT = 10;

/** The price of a field that makes one call to an object. */
export const ONE_CALL: Price = { calls: 1 };

/**
 * The price of a write whose true cost only the object knows. If the first call has paid too
 * little, the object says so, the rest is charged, and the call is repeated.
 */
export const UP_TO_TWO_CALLS: Price = { calls: 2 };

/** The price of a text of up to this many bytes in the JSON response. */
export function textPrice(bytes: number): Price {
  return { work: bytes / BYTES_PER_POINT };
}

const MAX_BYTES_PER_CHARACTER = 4;

/** The price of a text that a user typed, of up to this many characters in any script. */
export function userTextPrice(characters: number): Price {
  return textPrice(characters * MAX_BYTES_PER_CHARACTER);
}

/** The price of a SHA-256 hash in hexadecimal. */
export const HASH_PRICE: Price = textPrice(64);
