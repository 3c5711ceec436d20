import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { codeText, drawCode } from '../../src/mastermind/code.ts';
import { readCode } from '../../src/mastermind/read-code.ts';
import type { Rules } from '../../src/mastermind/rules.ts';
import { type Feedback, score } from '../../src/mastermind/score.ts';
import { type RandomSource, uniformBelow } from '../../src/random/source.ts';
import { answerIn } from '../client.ts';
import { type Counters, codeOf, type Device } from './device.ts';

interface Turn {
  readonly number: number;
  readonly code: { readonly text: string };
  readonly feedback: Feedback;
}

interface Game {
  readonly status: string;
  readonly commitment: string;
  readonly salt: string;
  readonly secret: { readonly text: string };
  readonly turns: readonly Turn[];
}

/** A game as it was started. A game that belongs to a player needs no token. */
export interface StartedGame {
  readonly id: string;
  readonly commitment: string;
  readonly rules: Rules;
  readonly token?: string;
}

const TURN = '{ number code { text } feedback { black white purple } }';
const GUESS = `mutation ($id: ID!, $token: String, $text: String!, $turn: Int) {
  guess(gameId: $id, token: $token, code: { text: $text }, turn: $turn) { replayed turn ${TURN} } }`;
const READ = `query ($id: ID!) { game(id: $id) { status commitment salt secret { text } turns ${TURN} } }`;

/** Plays one game at random from one device or several, and keeps its own record of it. */
export class Codebreaker {
  readonly game: StartedGame;
  readonly record: Turn[] = [];
  won = false;
  readonly #devices: readonly Device[];
  readonly #random: RandomSource;
  readonly #counters: Counters;
  readonly #tried = new Set<string>();

  constructor(
    game: StartedGame,
    devices: readonly Device[],
    random: RandomSource,
    counters: Counters,
  ) {
    this.game = game;
    this.#devices = devices;
    this.#random = random;
    this.#counters = counters;
  }

  get status(): string {
    if (this.won) return 'WON';
    return this.record.length < this.game.rules.maxGuesses ? 'PLAYING' : 'LOST';
  }

  /** Plays to the end, or until so many rows are filled. */
  async play(rows = Number.POSITIVE_INFINITY): Promise<void> {
    while (this.status === 'PLAYING' && this.record.length < rows) {
      const turn = uniformBelow(this.#random, 2) === 0 ? this.record.length + 1 : null;
      // Now and then two different guesses race.
      const guesses = uniformBelow(this.#random, 4) === 0 ? [turn, turn] : [turn];
      await Promise.all(guesses.map((row) => this.guess(this.#newCode(), row)));
    }
  }

  async guess(text: string, row: number | null): Promise<void> {
    const { id, token } = this.game;
    const device = this.#devices[uniformBelow(this.#random, this.#devices.length)]!;
    const params = { query: GUESS, variables: { id, token, text, turn: row } };
    for (const result of await device.sendUnreliably<{ turn: Turn; replayed: boolean }>(params)) {
      if (['TURN_CONFLICT', 'GAME_OVER'].includes(codeOf(result) ?? '')) {
        this.#counters.conflicts++;
        continue;
      }
      const { turn, replayed } = answerIn(result);
      assert.equal(turn.code.text, text);
      const earlier = this.record.find((played) => played?.code.text === text);
      assert.deepEqual(earlier ?? this.record[turn.number - 1] ?? turn, turn, 'a row changed');
      if (earlier === undefined) this.#counters.acknowledged++;
      if (replayed) this.#counters.replayed++;
      this.record[turn.number - 1] = turn;
      this.won ||= turn.feedback.black === this.game.rules.codeLength;
    }
  }

  /** Throws unless the server's game equals this record, and its feedback and commitment are right. */
  async verify(): Promise<void> {
    const { id, rules, commitment } = this.game;
    const game = await this.#devices[0]!.ask<Game>({ query: READ, variables: { id } });
    assert.deepEqual(game.turns, this.record);
    assert.equal(game.status, this.status);
    if (this.status === 'PLAYING') return;
    const secret = readCode(rules, game.secret);
    for (const { code, feedback } of game.turns) {
      assert.deepEqual(feedback, score(rules, secret, readCode(rules, code)));
    }
    const revealed = createHash('sha256').update(`${game.secret.text}:${game.salt}`);
    assert.equal(revealed.digest('hex'), commitment);
  }

  #newCode(): string {
    const text = codeText(this.game.rules, drawCode(this.game.rules, this.#random));
    if (this.#tried.has(text)) return this.#newCode();
    this.#tried.add(text);
    return text;
  }
}
