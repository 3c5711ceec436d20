import type { RandomSource } from '../../../src/random/source.ts';
import { answerIn } from '../../client.ts';
import { type Counters, Device } from '../device.ts';
import { OPERATOR_KEY } from '../killable-server.ts';

const SET_RANKED = `mutation ($id: ID!, $ranked: Boolean!) {
  setRanked(playerId: $id, ranked: $ranked) { __typename } }`;
const RESET_NAMES = 'mutation ($id: ID!) { resetNames(playerId: $id) { __typename } }';
const EXCUSE_DAY = `mutation ($id: ID!, $date: Date!) {
  excuseDay(playerId: $id, date: $date) { __typename } }`;

/** The operator, on a bad network. */
export class Moderator {
  readonly #device: Device;

  constructor(url: URL, random: RandomSource, counters: Counters) {
    this.#device = new Device(url, random, counters, OPERATOR_KEY);
  }

  /** Sets each value in turn. */
  async setRanked(id: string, values: readonly boolean[]): Promise<void> {
    // The last call to arrive wins. A request on a dropped connection can arrive late, so only the
    // final value is sent unreliably.
    for (const ranked of values.slice(0, -1)) {
      await this.#device.ask({ query: SET_RANKED, variables: { id, ranked } });
    }
    if (values.length > 0) await this.#sendUnreliably(SET_RANKED, { id, ranked: values.at(-1) });
  }

  resetNames(id: string): Promise<void> {
    return this.#sendUnreliably(RESET_NAMES, { id });
  }

  excuseDay(id: string, date: string): Promise<void> {
    return this.#sendUnreliably(EXCUSE_DAY, { id, date });
  }

  async #sendUnreliably(query: string, variables: Record<string, unknown>): Promise<void> {
    (await this.#device.sendUnreliably({ query, variables })).forEach(answerIn);
  }
}
