import type { GraphQLResolveInfo, VariableValues } from 'graphql';
import type { FieldMeter } from '../../graphql/context.ts';
import type { Price } from '../../graphql/price.ts';
import { type Charge, MAX_LIGHT_WORK, RATE_LIMITS } from '../../storage/rpc/charges.ts';
import type { Caller } from '../caller.ts';
import { enforce, LIMITS } from './limits.ts';
import { type PlannedField, plannedAt, type Selection } from './plan.ts';
import { cpuOf, pointsOf, type Quote, requote } from './quote.ts';
import { countAgainstRateLimit } from './rate-limits.ts';

export interface PricedOperation {
  readonly fields: Selection;
  readonly variables: VariableValues;
  readonly quote: Quote;
}

/**
 * An operation of up to this many points (about 50 ms) counts against no rate limit, unless one of
 * its fields does.
 */
const MAX_FREE_OPERATION = 50_000;
/**
 * An operation that costs more than this counts against the rate limit for heavy work. One that
 * costs less, but is not free, counts against the rate limit for light work.
 */
const MAX_LIGHT_OPERATION = 100_000;
const LIGHT_OPERATION_UNITS = MAX_LIGHT_OPERATION / MAX_LIGHT_WORK;

/** Loading this many bytes from a Durable Object costs one point, whichever fields are selected. */
const LOADED_BYTES_PER_POINT = 40;

/**
 * How far a mutation's result may exceed the cost limit, so that a move that was stored still gets
 * its response. The next mutation is then rejected before it stores anything.
 */
const MUTATION_MARGIN = 200_000;

/** Keeps one operation within its cost limit and the caller's rate limits. */
export class OperationMeter implements FieldMeter {
  readonly #caller: Caller;
  readonly #operation: PricedOperation;
  /** Caches `plannedAt`. The key is the field's AST nodes, which all items of a list share. */
  #plannedFields: WeakMap<object, PlannedField> | undefined;
  /** Points for the bytes that objects have sent. */
  #loaded = 0;
  /** Points charged through `resultPrice`. */
  #results = 0;
  /** Points for work that a field's rate limit has paid for. */
  #rateLimitedWork = 0;
  #margin = 0;
  #lightPayment: Promise<void> | undefined;
  #heavyPayment: Promise<void> | undefined;
  /**
   * The first heavy field shares its unit of the heavy rate limit with the operation as a whole.
   */
  #hasHeavyField = false;

  constructor(caller: Caller, operation: PricedOperation) {
    this.#caller = caller;
    this.#operation = operation;
    caller.usage.reserve(this, operation.quote);
  }

  /** The operation's cost so far. */
  get points(): number {
    return pointsOf(this.#operation.quote) + this.#loaded + this.#results + this.#rateLimitedWork;
  }

  get hasRoomForBacklog(): boolean {
    return this.#loaded < LIMITS.cost.max / 2 && !this.#caller.usage.isNearRetirement;
  }

  async charge(charge: Charge): Promise<void> {
    const { work = 0 } = charge;
    if (work > 0) enforce(LIMITS.cost, this.points + work);
    this.#rateLimitedWork += work;
    this.#caller.usage.addWork(work);
    for (const name of RATE_LIMITS) {
      const units = charge[name];
      if (!units) continue;
      if (name === 'HEAVY_WORK' && !this.#hasHeavyField) {
        this.#hasHeavyField = true;
        await this.#payHeavy();
      } else {
        await countAgainstRateLimit(this.#caller, name, units);
      }
    }
  }

  countCall(): void {
    this.#caller.usage.addCall();
  }

  countLoaded(bytes: number): void {
    this.#loaded += bytes / LOADED_BYTES_PER_POINT;
    this.#caller.usage.addWork(bytes / LOADED_BYTES_PER_POINT);
  }

  check(): Promise<void> | undefined {
    enforce(LIMITS.cost, this.points - this.#margin);
    const cpu = cpuOf(this.#operation.quote) + this.#loaded + this.#results;
    if (cpu <= MAX_FREE_OPERATION) return undefined;
    if (cpu > MAX_LIGHT_OPERATION) return this.#payHeavy();
    this.#lightPayment ??= countAgainstRateLimit(this.#caller, 'LIGHT_WORK', LIGHT_OPERATION_UNITS);
    return this.#lightPayment;
  }

  startMutation(): Promise<void> | undefined {
    this.#margin = 0;
    const payment = this.check();
    this.#margin = MUTATION_MARGIN;
    return payment;
  }

  chargeResult({ fieldNodes, path }: GraphQLResolveInfo, price: Price): Promise<void> | undefined {
    const { fields, variables } = this.#operation;
    this.#plannedFields ??= new WeakMap();
    const field = this.#plannedFields.get(fieldNodes) ?? plannedAt(fields, path);
    this.#plannedFields.set(fieldNodes, field);
    const points = pointsOf(requote(field, variables, price));
    enforce(LIMITS.cost, this.points + points - this.#margin);
    this.#results += points;
    this.#caller.usage.addWork(points);
    return this.check();
  }

  /**
   * Resets the cost for a subscription's next event. Only the bytes loaded accumulate across
   * events.
   */
  startEvent(): void {
    this.#results = 0;
    this.#rateLimitedWork = 0;
  }

  #payHeavy(): Promise<void> {
    this.#heavyPayment ??= countAgainstRateLimit(this.#caller, 'HEAVY_WORK', 1);
    return this.#heavyPayment;
  }
}
