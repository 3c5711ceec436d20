import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { seededSource } from '../../../src/random/seeded.ts';
import { type RandomSource, uniformBelow } from '../../../src/random/source.ts';
import { answerIn, type Params, type Result } from '../../client.ts';
import type { Environment } from '../crashes.ts';
import { codeOf, Device } from '../device.ts';
import { eventually } from '../traces.ts';

const RACES = ['bothAsk', 'acceptOrCallOff', 'askOrDelete'] as const;

const CREATE = 'mutation { createMatch(idempotencyKey: "1") { invitation match { id } } }';
const JOIN = 'mutation ($code: String!) { joinMatch(invitation: $code) { match { id } } }';
const LIST = { query: '{ viewer { matches { nodes { id status rematch { id } } } } }' };

type Payload = { invitation: string; match: { id: string } };
type Listed = { id: string; status: string; rematch: { id: string } | null };

function move(field: 'resignMatch' | 'callOffMatch' | 'rematch', id: string): Params {
  return {
    query: `mutation ($id: ID!) { ${field}(matchId: $id) { match { id } } }`,
    variables: { id },
  };
}

/** Two players who end a match early, and then race over its rematch. */
export class RematchPlayers {
  readonly #environment: Environment;
  readonly #random: RandomSource;
  readonly #race: (typeof RACES)[number];
  /** The player who asks first, if the race has an order, and then the other player. */
  readonly #devices: readonly [Device, Device];
  #firstId = '';
  #rematchId = '';
  #isCalledOff = false;
  deletedId: string | undefined;

  constructor(environment: Environment, index: number) {
    this.#environment = environment;
    this.#random = seededSource(`${environment.seed}/rematch/${index}`);
    this.#race = RACES[index % RACES.length]!;
    const newDevice = (): Device =>
      new Device(environment.server.url, this.#random, environment.counters);
    this.#devices = [newDevice(), newDevice()];
  }

  async play(): Promise<void> {
    const [one, other] = this.#devices;
    const [, otherId] = await Promise.all([one.becomeGuest(), other.becomeGuest()]);
    const { invitation, match } = await one.ask<Payload>({ query: CREATE });
    this.#firstId = match.id;
    await other.ask({ query: JOIN, variables: { code: invitation } });
    await one.ask(move('resignMatch', match.id));
    if (this.#race === 'bothAsk') await this.#bothAsk();
    else if (this.#race === 'acceptOrCallOff') await this.#acceptOrCallOff();
    else await this.#askOrDelete(otherId);
    this.#environment.counters.acknowledged++;
  }

  /** Throws unless each player has the first match and at most one rematch, in the right state. */
  async verify(): Promise<void> {
    if (this.#race === 'askOrDelete') return eventually(() => this.#verifyDeletion());
    const [ones, others] = await this.#listMatches();
    const first = { id: this.#firstId, status: 'RESIGNED', rematch: { id: this.#rematchId } };
    const status = this.#isCalledOff ? 'CANCELLED' : 'PLAYING';
    const rematch = { id: this.#rematchId, status, rematch: null };
    assert.deepEqual(ones, [rematch, first]);
    assert.deepEqual(others, this.#isCalledOff ? [first] : [rematch, first]);
  }

  /** A waiting rematch is called off by a message, which may still be on its way. */
  async #verifyDeletion(): Promise<void> {
    const [ones = [], others] = await this.#listMatches();
    assert.deepEqual(others, []);
    assert.ok(ones.length <= 2 && ones.at(-1)?.id === this.#firstId);
    for (const { status } of ones) assert.match(status, /^(RESIGNED|CANCELLED)$/);
  }

  #listMatches(): Promise<Listed[][]> {
    const listOf = async (device: Device): Promise<Listed[]> =>
      (await device.ask<{ matches: { nodes: Listed[] } }>(LIST)).matches.nodes;
    return Promise.all(this.#devices.map(listOf));
  }

  async #bothAsk(): Promise<void> {
    const answers = await Promise.all(this.#devices.map((device) => this.#ask(device)));
    const ids = new Set(answers.flat().map((result) => answerIn(result).match.id));
    assert.equal(ids.size, 1);
    [this.#rematchId = ''] = ids;
  }

  /** Either player calls the offer off just as it is accepted, and exactly one of the two succeeds. */
  async #acceptOrCallOff(): Promise<void> {
    const [one, other] = this.#devices;
    this.#rematchId = answerIn((await this.#ask(one))[0]!).match.id;
    const quitter = this.#devices[uniformBelow(this.#random, 2)]!;
    const [accepts, callOffs] = await Promise.all([
      this.#ask(other),
      this.#soon().then(() => quitter.sendUnreliably(move('callOffMatch', this.#rematchId))),
    ]);
    this.#isCalledOff = codeOf(callOffs[0]!) === undefined;
    const [winners, losers] = this.#isCalledOff ? [callOffs, accepts] : [accepts, callOffs];
    for (const result of winners) assert.equal(codeOf(result), undefined);
    for (const result of losers) assert.equal(codeOf(result), 'CONFLICT');
    this.#environment.counters.conflicts++;
  }

  /** A player is deleted before, during or after the offer, which either or both of them make. */
  async #askOrDelete(otherId: string): Promise<void> {
    const [one, other] = this.#devices;
    const askers = [[one], [other], [one, other]][uniformBelow(this.#random, 3)]!;
    const deletion = this.#soon().then(() => other.deleteViewer());
    const [answers] = await Promise.all([
      Promise.all(askers.map((device) => this.#ask(device))),
      deletion,
    ]);
    for (const result of answers.flat()) {
      assert.ok([undefined, 'CONFLICT', 'FORBIDDEN'].includes(codeOf(result)));
    }
    this.deletedId = otherId;
  }

  #ask(device: Device): Promise<Result<Payload>[]> {
    return device.sendUnreliably<Payload>(move('rematch', this.#firstId));
  }

  #soon(): Promise<void> {
    return sleep(2 ** uniformBelow(this.#random, 9));
  }
}
