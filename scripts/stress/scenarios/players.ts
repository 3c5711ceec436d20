import assert from 'node:assert/strict';
import { VARIANT_RULES } from '../../../src/mastermind/rules.ts';
import { seededSource } from '../../../src/random/seeded.ts';
import { type RandomSource, uniformBelow } from '../../../src/random/source.ts';
import { answerIn, inParallel, times } from '../../client.ts';
import { Codebreaker } from '../codebreaker.ts';
import type { Environment, Scenario } from '../crashes.ts';
import { type Counters, Device } from '../device.ts';
import { eventually, tracesOf } from '../traces.ts';
import { Moderator } from './moderator.ts';

const GAMES_EACH = 5;
/** Small enough that guessing at random wins now and then. */
const RULES = { ...VARIANT_RULES.CLASSIC, codeLength: 3, colorCount: 3, maxGuesses: 8 };

const START = `mutation ($rules: RulesInput, $key: String) {
  startGame(rules: $rules, idempotencyKey: $key) { token game { id commitment } } }`;
const DELETE_GAME = 'mutation ($id: ID!) { deleteGame(gameId: $id) { deletedGameId } }';
const RUDE_NAME = 'Rude Name';
const OPEN_ROOMS = [
  `mutation { createMatch(name: "${RUDE_NAME}", idempotencyKey: "match") { __typename } }`,
  `mutation { openTable(title: "Inn", name: "${RUDE_NAME}", idempotencyKey: "table") { __typename } }`,
];
const NAMES = `{ viewer { player { alias }
  matches { nodes { seats { name } } } tables { nodes { members { name } } } } }`;
const VIEWER = `{ viewer { games { nodes { id status } }
  stats { played won distribution { guesses games } } } }`;

/** A person with two devices, who keeps their own record of their games. The operator resets their name. */
class Player {
  id = '';
  isDeleted = false;
  readonly played: Codebreaker[] = [];
  readonly #deleted = new Set<Codebreaker>();
  readonly #devices: Device[];
  readonly #moderator: Moderator;
  readonly #random: RandomSource;
  readonly #counters: Counters;

  constructor(url: URL, random: RandomSource, counters: Counters) {
    this.#devices = times(2, () => new Device(url, random, counters));
    this.#moderator = new Moderator(url, random, counters);
    this.#random = random;
    this.#counters = counters;
  }

  async play(): Promise<void> {
    const [phone, tablet] = this.#devices as [Device, Device];
    this.id = await phone.becomeGuest();
    tablet.credential = phone.credential;
    for (const query of OPEN_ROOMS) await phone.ask({ query });
    await this.#moderator.resetNames(this.id);
    for (let number = 1; number <= GAMES_EACH; number++) {
      const codebreaker = await this.#start(`${number}`);
      const ending = uniformBelow(this.#random, 6);
      await codebreaker.play(ending < 2 ? 3 : undefined);
      if (ending % 3 !== 0) continue;
      const variables = { id: codebreaker.game.id };
      (await tablet.sendUnreliably({ query: DELETE_GAME, variables })).forEach(answerIn);
      this.#deleted.add(codebreaker);
    }
    this.isDeleted = uniformBelow(this.#random, 4) === 0;
    if (this.isDeleted) await phone.deleteViewer();
  }

  async verify(): Promise<void> {
    const played = this.isDeleted ? [] : this.played;
    const kept = played.filter((each) => !this.#deleted.has(each));
    const counted = played.filter((each) => each.status !== 'PLAYING' || this.#deleted.has(each));
    const rows = counted.filter(({ won }) => won).map(({ record }) => record.length);
    const distribution = [...Map.groupBy(rows.toSorted(), (guesses) => guesses)].map(
      ([guesses, { length }]) => ({ guesses, games: length }),
    );
    assert.deepEqual(await this.#devices[0]!.ask({ query: VIEWER }), {
      games: { nodes: kept.map(({ game, status }) => ({ id: game.id, status })).reverse() },
      stats: { played: counted.length, won: rows.length, distribution },
    });
    for (const codebreaker of kept) await codebreaker.verify();
    if (!this.isDeleted) await eventually(() => this.#verifyNames());
  }

  async #verifyNames(): Promise<void> {
    type Names = { player: { alias: string } };
    const { player, ...rooms } = await this.#devices[0]!.ask<Names>({ query: NAMES });
    const names = [{ name: player.alias }];
    assert.deepEqual(rooms, {
      matches: { nodes: [{ seats: names }] },
      tables: { nodes: [{ members: names }] },
    });
  }

  /** Both devices start the same game at once. */
  async #start(key: string): Promise<Codebreaker> {
    const params = { query: START, variables: { rules: RULES, key } };
    type Started = { game: { id: string; commitment: string } };
    const results = await Promise.all(
      this.#devices.map((each) => each.sendUnreliably<Started>(params)),
    );
    const [first, ...retried] = results.flat().map(answerIn);
    for (const again of retried) assert.deepEqual(again, first, 'a retry made another game');
    const game = { ...first!.game, rules: RULES };
    this.played.push(new Codebreaker(game, this.#devices, this.#random, this.#counters));
    return this.played.at(-1)!;
  }
}

export function playersScenario({ server, counters, seed, size }: Environment): Scenario {
  const players = times(
    Math.ceil(size / GAMES_EACH),
    (index) => new Player(server.url, seededSource(`${seed}/${index}`), counters),
  );
  const storedTextsOf = ({ id, played }: Player): string[] => [
    id,
    ...played.map(({ game }) => game.commitment),
  ];
  return {
    name: `${players.length} players`,
    minSteps: 3 * size,
    play: async () => void (await Promise.all(players.map((player) => player.play()))),
    async verify() {
      await inParallel(16, players, (player) => player.verify());
      const { true: gone = [], false: staying = [] } = Object.groupBy(
        players,
        ({ isDeleted }) => `${isDeleted}` as const,
      );
      assert.notDeepEqual(tracesOf(server.folder, staying.flatMap(storedTextsOf)), []);
      await eventually(() =>
        assert.deepEqual(tracesOf(server.folder, gone.flatMap(storedTextsOf)), []),
      );
    },
  };
}
