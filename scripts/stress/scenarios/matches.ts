import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { codeText, drawCode } from '../../../src/mastermind/code.ts';
import { COMPUTER_LEVELS } from '../../../src/mastermind/match/match.ts';
import { resolveRules } from '../../../src/mastermind/rules.ts';
import { seededSource } from '../../../src/random/seeded.ts';
import { type RandomSource, uniformBelow } from '../../../src/random/source.ts';
import { answerIn, inParallel, type Params, times } from '../../client.ts';
import { Codebreaker } from '../codebreaker.ts';
import type { Environment, Scenario } from '../crashes.ts';
import { codeOf, Device } from '../device.ts';
import { eventually, tracesOf } from '../traces.ts';
import { RematchPlayers } from './rematches.ts';

/** So few codes that some games are won. */
const RULES = resolveRules({ codeLength: 3, colorCount: 3, maxGuesses: 4 });
const ROUNDS = 2;
const RACERS = 3;
const GAMES_PER_MATCH = 2 * ROUNDS;
/** A match takes about 13 moves, averaged over the endings below. */
const MIN_STEPS_PER_MATCH = 10;

const ENDINGS = ['finish', 'computer', 'resign', 'finish', 'delete', 'deleteWhileJoining'] as const;
type Ending = (typeof ENDINGS)[number];

const CREATE = `mutation ($rules: RulesInput, $computer: ComputerLevel) {
  createMatch(rules: $rules, rounds: ${ROUNDS}, computer: $computer, idempotencyKey: "1") {
    invitation match { id } } }`;
const JOIN =
  'mutation ($invitation: String!) { joinMatch(invitation: $invitation) { match { id } } }';
const SET_SECRET = `mutation ($id: ID!, $round: Int!, $secret: CodeInput) {
  setSecret(matchId: $id, round: $round, secret: $secret) { match { id } } }`;
const RESIGN = 'mutation ($id: ID!) { resignMatch(matchId: $id) { match { id } } }';
const LIST = { query: '{ viewer { matches { nodes { id } } } }' };
const READ = `query ($id: ID!) { match(id: $id) { status winner { id } seats { id points player { id } }
  rounds { attempts { codemakerPoints game { id status commitment secret { text }
    turns { number code { text } feedback { black white purple } } } } } } }`;

interface Game {
  readonly id: string;
  readonly status: string;
  readonly commitment: string;
  readonly secret: { readonly text: string } | null;
  readonly turns: readonly unknown[];
}

interface Match {
  readonly status: string;
  readonly winner: { readonly id: string } | null;
  readonly seats: readonly { id: string; points: number; player: { id: string } | null }[];
  readonly rounds: readonly { attempts: readonly { codemakerPoints: number; game: Game }[] }[];
}

interface Guest {
  readonly device: Device;
  readonly id: string;
}

/** What the clients know of one round, by seat. A drawn secret is null. */
interface RoundRecord {
  readonly secrets: readonly (string | null)[];
  readonly codebreakers: readonly Codebreaker[];
}

/** The clients of one match, who play it to a chosen ending and keep their own record of it. */
class MatchPlayers {
  readonly #environment: Environment;
  readonly #random: RandomSource;
  readonly #ending: Ending;
  readonly #seated: Guest[] = [];
  readonly #turnedAway: Guest[] = [];
  readonly #rounds: RoundRecord[] = [];
  #id = '';
  #quitter: number | null = null;

  constructor(environment: Environment, index: number) {
    this.#environment = environment;
    this.#random = seededSource(`${environment.seed}/${index}`);
    this.#ending = ENDINGS[index % ENDINGS.length]!;
  }

  async play(): Promise<void> {
    const invitation = await this.#create();
    if (this.#ending === 'deleteWhileJoining') return this.#deleteWhileJoining(invitation);
    if (this.#ending !== 'computer') await this.#raceToJoin(invitation);
    const quits = this.#ending === 'resign' || this.#ending === 'delete';
    const lastRound = quits ? 1 + uniformBelow(this.#random, ROUNDS) : ROUNDS;
    for (let round = 1; round <= lastRound; round++) {
      const { codebreakers } = await this.#setSecrets(round);
      if (quits && round === lastRound) await this.#quit(codebreakers);
      else await Promise.all(codebreakers.map((codebreaker) => codebreaker.play()));
    }
  }

  /** The id of the player who was deleted, if any. */
  get deletedId(): string | undefined {
    return this.#ending === 'resign' ? undefined : this.#seated[this.#quitter ?? -1]?.id;
  }

  /** Throws unless the match holds the recorded seats and games, and its points follow from them. */
  async verify(): Promise<void> {
    const match = await this.#read();
    const staying = this.#seated.map(({ id }) => (id === this.deletedId ? undefined : id));
    assert.deepEqual(
      match.seats.map(({ player }) => player?.id),
      [staying[0], staying[1]],
    );

    const points = await this.#verifyGames(match);
    assert.deepEqual(
      match.seats.map((seat) => seat.points),
      points,
    );
    const leader = points[0] === points[1] ? -1 : points.indexOf(Math.max(...points));
    const winner = this.#quitter === null ? leader : 1 - this.#quitter;
    assert.equal(match.status, this.#quitter === null ? 'FINISHED' : 'RESIGNED');
    assert.equal(match.winner?.id, match.seats[winner]?.id);

    for (const { device, id } of [...this.#seated, ...this.#turnedAway]) {
      const nodes = staying.includes(id) ? [{ id: this.#id }] : [];
      assert.deepEqual(await device.ask(LIST), { matches: { nodes } });
    }
  }

  /** Gives each seat's points, worked out from the games. */
  async #verifyGames({ rounds }: Match): Promise<number[]> {
    assert.equal(rounds.length, Math.max(1, this.#rounds.length));
    const points = [0, 0];
    for (const [index, { secrets, codebreakers }] of this.#rounds.entries()) {
      for (const [side, { game, codemakerPoints }] of rounds[index]!.attempts.entries()) {
        const codebreaker = codebreakers[side];
        const isCutShort = codebreaker?.status === 'PLAYING';
        if (isCutShort)
          assert.deepEqual([game.status, game.turns], ['GAVE_UP', codebreaker.record]);
        else await codebreaker?.verify();
        assert.equal(game.secret!.text, secrets[1 - side] ?? game.secret!.text);
        const earned = isCutShort ? 0 : game.turns.length + (game.status === 'LOST' ? 1 : 0);
        assert.equal(codemakerPoints, earned);
        points[1 - side]! += earned;
      }
    }
    return points;
  }

  async #create(): Promise<string> {
    const creator = await this.#newGuest();
    const level = COMPUTER_LEVELS[uniformBelow(this.#random, COMPUTER_LEVELS.length)];
    const variables = { rules: RULES, computer: this.#ending === 'computer' ? level : null };
    const results = await creator.device.sendUnreliably<{
      invitation: string;
      match: { id: string };
    }>({
      query: CREATE,
      variables,
    });
    const [created, again = created] = results.map(answerIn);
    assert.deepEqual(again, created);
    this.#environment.counters.acknowledged++;
    this.#seated.push(creator);
    this.#id = created!.match.id;
    return created!.invitation;
  }

  async #raceToJoin(invitation: string): Promise<void> {
    const racers = await Promise.all(times(RACERS, () => this.#newGuest()));
    const params = { query: JOIN, variables: { invitation } };
    const winner = await this.#race(racers.map(({ device }) => ({ device, params })));
    this.#seated.push(...racers.splice(winner, 1));
    this.#turnedAway.push(...racers);
  }

  /** The join may come before the deletion, during it, or from the player's next generation. */
  async #deleteWhileJoining(invitation: string): Promise<void> {
    const guest = await this.#newGuest();
    const { device } = guest;
    await Promise.all([
      device.sendUnreliably({ query: JOIN, variables: { invitation } }),
      sleep(uniformBelow(this.#random, 100)).then(() => device.deleteViewer()),
    ]);
    await device.deleteViewer();
    this.#seated.push(guest);
    this.#quitter = 1;
  }

  async #setSecrets(round: number): Promise<RoundRecord> {
    const secrets = await Promise.all(
      this.#seated.map(({ device }) => this.#setSecret(device, round)),
    );
    const { attempts } = (await this.#read()).rounds[round - 1]!;
    const codebreakers = this.#seated.map(({ device }, side) => {
      const game = { ...attempts[side]!.game, rules: RULES };
      return new Codebreaker(game, [device], this.#random, this.#environment.counters);
    });
    this.#rounds.push({ secrets, codebreakers });
    return { secrets, codebreakers };
  }

  /**
   * Lets the server pick the secret, sends one, or races two. Returns the secret that was accepted.
   */
  async #setSecret(device: Device, round: number): Promise<string | null> {
    const codes = new Set(times(uniformBelow(this.#random, 3), () => this.#drawCode()));
    const texts = codes.size > 0 ? [...codes] : [null];
    const entries = texts.map((text) => {
      const variables = { id: this.#id, round, secret: text && { text } };
      return { device, params: { query: SET_SECRET, variables } };
    });
    return texts[await this.#race(entries)] ?? null;
  }

  /** One seat resigns or is deleted, just as the other guesses. */
  async #quit(codebreakers: readonly Codebreaker[]): Promise<void> {
    const side = uniformBelow(this.#random, 2);
    const { device } = this.#seated[side]!;
    await Promise.all([
      this.#ending === 'resign'
        ? device
            .sendUnreliably({ query: RESIGN, variables: { id: this.#id } })
            .then((all) => all.map(answerIn))
        : device.deleteViewer(),
      codebreakers[1 - side]!.guess(this.#drawCode(), 1),
    ]);
    this.#quitter = side;
  }

  /**
   * Races requests of which only one can succeed, however often each is retried. Returns the
   * winner's index.
   */
  async #race(entries: readonly { device: Device; params: Params }[]): Promise<number> {
    const answers = await Promise.all(
      entries.map(({ device, params }) => device.sendUnreliably(params)),
    );
    const winner = answers.findIndex(([first]) => codeOf(first!) === undefined);
    assert.notEqual(winner, -1, JSON.stringify(answers));
    for (const [index, results] of answers.entries()) {
      for (const result of results)
        assert.equal(codeOf(result), index === winner ? undefined : 'CONFLICT');
    }
    this.#environment.counters.acknowledged++;
    this.#environment.counters.conflicts += entries.length - 1;
    return winner;
  }

  async #newGuest(): Promise<Guest> {
    const device = new Device(
      this.#environment.server.url,
      this.#random,
      this.#environment.counters,
    );
    return { device, id: await device.becomeGuest() };
  }

  #drawCode(): string {
    return codeText(RULES, drawCode(RULES, this.#random));
  }

  #read(): Promise<Match> {
    return this.#seated[0]!.device.ask({ query: READ, variables: { id: this.#id } });
  }
}

/** Matches with racing joins, secrets and rematches, resignations, deleted players and the computer. */
export function matchesScenario(environment: Environment): Scenario {
  const count = Math.ceil(environment.size / GAMES_PER_MATCH);
  const matches = times(count, (index) => [
    new MatchPlayers(environment, index),
    new RematchPlayers(environment, index),
  ]).flat();
  return {
    name: `${count} matches, and as many races for a rematch`,
    minSteps: count * MIN_STEPS_PER_MATCH,
    // A few at a time, so that each kill meets matches at every environment.
    play: async () => void (await inParallel(Math.ceil(count / 4), matches, (each) => each.play())),
    async verify() {
      const deleted = matches.flatMap(({ deletedId }) => deletedId ?? []);
      await eventually(() => assert.deepEqual(tracesOf(environment.server.folder, deleted), []));
      await inParallel(16, matches, (each) => each.verify());
    },
  };
}
