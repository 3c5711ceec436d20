/**
 * What a field costs beyond the flat price of any field. The server adds these up over a whole
 * operation before it runs any of it. Work is in points: a point is about a microsecond of CPU.
 */
export interface Price {
  readonly work?: number;
  /** The most items that this list can hold. What is selected inside is multiplied by it. */
  readonly items?: number;
  /** Prices, by `Type.field`, for fields further down whose size this field's arguments decide. */
  readonly below?: Readonly<Record<string, Price>>;
}

/** A price that depends on arguments may throw a refusal, which is left for the resolver to give. */
export type Pricing = Price | ((args: never) => Price);

declare module 'graphql' {
  interface GraphQLFieldExtensions<_TSource, _TContext, _TArgs> {
    /** Every list field needs one, with `items`. */
    price?: Pricing;
  }
}

/** About a second of CPU. */
export const MAX_OPERATION_COST = 1_000_000;

/** Above about 10 ms, a field draws on the smaller allowance for heavy work. */
const HEAVY_WORK = 10_000;

export type Allowance = 'NEW_GAME' | 'LIGHT_WORK' | 'HEAVY_WORK';

export function allowanceFor(work: number): Allowance {
  return work > HEAVY_WORK ? 'HEAVY_WORK' : 'LIGHT_WORK';
}
