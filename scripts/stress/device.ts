import { setTimeout as sleep } from 'node:timers/promises';
import { type RandomSource, uniformBelow } from '../../src/random/source.ts';
import { answerIn, newAddress, type Params, post, type Result } from '../client.ts';

const MAX_TRIES = 300;

/** What all the clients of a scenario have seen so far. */
export class Counters {
  acknowledged = 0;
  replayed = 0;
  conflicts = 0;
  dropped = 0;
  failed = 0;
}

export function codeOf({ errors }: Result<unknown>): string | undefined {
  return errors?.[0]?.extensions.code;
}

/** A client on a bad network. */
export class Device {
  readonly #url: URL;
  readonly #random: RandomSource;
  readonly #counters: Counters;
  readonly #address = newAddress();
  credential: string | undefined;

  constructor(url: URL, random: RandomSource, counters: Counters, credential?: string) {
    this.#url = url;
    this.#random = random;
    this.#counters = counters;
    this.credential = credential;
  }

  /** Returns the new guest's id. */
  async becomeGuest(): Promise<string> {
    const query = 'mutation { createGuest { key player { id } } }';
    const { key, player } = await this.ask<{ key: string; player: { id: string } }>({ query });
    this.credential = key;
    return player.id;
  }

  async deleteViewer(): Promise<void> {
    const query = 'mutation { deleteViewer { deletedPlayerId } }';
    (await this.sendUnreliably({ query })).forEach(answerIn);
  }

  /** Sends the same request until the server answers it. */
  async retryUntilAnswered<Answer>(params: Params): Promise<Result<Answer>> {
    for (let tries = 0; tries < MAX_TRIES; tries++) {
      const result = await this.#post<Answer>(params).catch(() => null);
      if (result !== null && codeOf(result) !== 'UNAVAILABLE') return result;
      this.#counters.failed++;
      await sleep(200 + 4 * uniformBelow(this.#random, 200));
    }
    throw new Error('The server did not come back');
  }

  /** Like `retryUntilAnswered`, for a request that must succeed. */
  async ask<Answer>(params: Params): Promise<Answer> {
    return answerIn(await this.retryUntilAnswered<Answer>(params));
  }

  /** Sends a request once, twice at once, or again after a lost connection. Returns every answer. */
  async sendUnreliably<Answer>(params: Params): Promise<Result<Answer>[]> {
    const failureMode = uniformBelow(this.#random, 3);
    if (failureMode === 0)
      return Promise.all([params, params].map((same) => this.retryUntilAnswered<Answer>(same)));
    if (failureMode === 1) {
      // The connection is lost before or after the request arrives.
      const drop = AbortSignal.timeout(2 ** uniformBelow(this.#random, 11));
      await this.#post(params, drop).catch(() => this.#counters.dropped++);
    }
    return [await this.retryUntilAnswered<Answer>(params)];
  }

  #post<Answer>(params: Params, signal?: AbortSignal): Promise<Result<Answer>> {
    return post(this.#url, { credential: this.credential, ...params }, this.#address, signal);
  }
}
