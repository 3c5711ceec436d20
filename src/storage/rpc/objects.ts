import type { Charge, Meter } from './charges.ts';
import { explainCallError } from './errors.ts';
import { type Credit, Payment } from './payment.ts';
import { openReply, type Reply } from './reply.ts';

/**
 * A read's size is known only when it returns. Limiting concurrent reads limits how much an
 * operation can load after it becomes too costly. This many still fetch a full page of rooms in one
 * batch.
 */
const MAX_CONCURRENT_READS = 21;

type WaitUntil = ExecutionContext['waitUntil'];

/** Who makes a call. */
export interface Actor {
  readonly objects: Objects;
  /** The id of the player whose credential came with the request, or null without one. */
  viewerId(): string | null;
  /** The name from which that id was derived. Null without a player, or for one addressed by id. */
  viewerName(): string | null;
}

/** One operation's access to the Durable Objects. Every call is made here, and is charged here. */
export class Objects {
  readonly env: object;
  readonly meter: Meter;
  /** Lets a call finish even if the response is sent before it returns. */
  readonly waitUntil: WaitUntil;
  #payment: Payment | undefined;
  /** The reads that are under way or waiting, by their object, method and arguments. */
  #reads: Map<string, Promise<unknown>> | undefined;
  #activeReads = 0;
  readonly #waitingReads: (() => void)[] = [];

  constructor(env: object, meter: Meter, waitUntil: WaitUntil) {
    this.env = env;
    this.meter = meter;
    this.waitUntil = waitUntil;
  }

  /** What the current mutation has paid. */
  get payment(): Payment {
    this.#payment ??= new Payment(this.meter, null);
    return this.#payment;
  }

  /** GraphQL runs mutation fields one at a time, so each can have a payment of its own. */
  startMutation(expected: Charge | null): void {
    this.#payment = new Payment(this.meter, expected);
    this.#reads = undefined;
  }

  /**
   * A read is charged by the bytes of its reply. Concurrent reads with the same key share one call.
   */
  read<Value>(key: string, call: () => Promise<Reply<Value>>): Promise<Value> {
    this.#reads ??= new Map();
    const reads = this.#reads;
    if (!reads.has(key)) {
      reads.set(
        key,
        this.#load(call).finally(() => reads.delete(key)),
      );
    }
    return reads.get(key) as Promise<Value>;
  }

  /**
   * A write is charged beforehand. Its reply adds to the cost, but cannot fail a write that has
   * been made.
   */
  write<Value>(call: (credit: Credit) => Promise<Reply<Value>>): Promise<Value> {
    return this.payment.call(async (credit) => openReply(await this.#send(() => call(credit))));
  }

  async #load<Value>(call: () => Promise<Reply<Value>>): Promise<Value> {
    const mustWait = this.#activeReads++ >= MAX_CONCURRENT_READS;
    try {
      if (mustWait) {
        await new Promise<void>((resume) => this.#waitingReads.push(resume));
        await this.meter.check();
      }
      const text = await this.#send(call);
      await this.meter.check();
      return openReply(text);
    } finally {
      this.#activeReads--;
      this.#waitingReads.shift()?.();
    }
  }

  async #send<Value>(call: () => Promise<Reply<Value>>): Promise<Reply<Value>> {
    this.meter.countCall();
    const text = await call().catch((error) => Promise.reject(explainCallError(error)));
    this.meter.countLoaded(text.length);
    return text;
  }
}
