// A member who subscribes to a table on a bad network, and keeps every entry that they are sent.
import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { type RandomSource, uniformBelow } from '../../src/random/source.ts';
import type { Result } from '../client.ts';
import type { Subscribe } from '../subscriptions.ts';
import { codeOf } from './device.ts';

const PROOF = 'proof { commitment serverSeed clientSeed nextCommitment }';
export const ENTRY = `number at member { id } ... on NoticeEntry { kind variables { name } }
  ... on RollEntry { ${PROOF} dice roll { text } }
  ... on CharactersEntry { ${PROOF} characters { percentile wisdom { dice } } }`;

const SUBSCRIBE = `subscription ($id: ID!, $after: Int) {
  tableUpdated(id: $id, after: $after) { entries { ${ENTRY} } } }`;

export interface Entry {
  readonly number: number;
  readonly member: { readonly id: string };
  readonly kind?: string;
  readonly dice?: string | null;
  readonly roll?: object | null;
  readonly variables?: readonly { readonly name: string }[] | null;
  readonly proof?: { readonly serverSeed: string | null; readonly clientSeed: string };
}

type Update = Result<{ entries: Entry[] }>;

export class TableSubscriber {
  readonly seen: Entry[] = [];
  readonly #open: (after: number, signal: AbortSignal) => AsyncIterable<Update>;
  readonly #random: RandomSource;

  constructor(url: URL, id: string, credential: string, via: Subscribe, random: RandomSource) {
    this.#open = (after, signal) =>
      via(url, { query: SUBSCRIBE, variables: { id, after }, credential }, signal);
    this.#random = random;
  }

  /** Reconnects after each crash, and at random besides, until it has what `isDone` asks for. */
  async listen(isDone: () => boolean): Promise<void> {
    while (!isDone()) {
      const hangUp = AbortSignal.timeout(2 ** (7 + uniformBelow(this.#random, 7)));
      const updates = this.#open(this.seen.length, hangUp)[Symbol.asyncIterator]();
      // A lost connection is expected. A wrong answer is not, so only errors in reading are ignored.
      const next = () => updates.next().catch(() => ({ done: true }) as const);
      for (let step = await next(); !step.done; step = await next()) this.#take(step.value);
      await sleep(100 + uniformBelow(this.#random, 400));
    }
  }

  #take(update: Update): void {
    if (codeOf(update) === 'UNAVAILABLE') return;
    assert.equal(update.errors, undefined, JSON.stringify(update.errors));
    for (const entry of update.data!.tableUpdated!.entries) {
      assert.equal(entry.number, this.seen.length + 1, 'a subscriber missed or repeated an entry');
      this.seen.push(entry);
    }
  }
}
