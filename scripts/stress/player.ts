import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { codeText, drawCode } from '../../src/mastermind/code.ts';
import { readCode } from '../../src/mastermind/read-code.ts';
import { type Rules, VARIANT_RULES, VARIANTS } from '../../src/mastermind/rules.ts';
import { type Feedback, score } from '../../src/mastermind/score.ts';
import { type RandomSource, uniformBelow } from '../../src/random/source.ts';
import { answerIn, newAddress, type Params, post, type Result } from '../client.ts';

export const ROWS = 8;
const MOST_TRIES = 300;

interface Turn {
  readonly number: number;
  readonly code: { readonly text: string };
  readonly feedback: Feedback;
}

interface Game {
  readonly id: string;
  readonly status: string;
  readonly commitment: string;
  readonly salt: string;
  readonly secret: { readonly text: string };
  readonly turns: readonly Turn[];
}

const TURN = '{ number code { text } feedback { black white purple } }';
const START =
  'mutation ($rules: RulesInput) { startGame(rules: $rules) { token game { id commitment } } }';
const GUESS = `mutation ($id: ID!, $token: String!, $text: String!, $turn: Int) {
  guess(gameId: $id, token: $token, code: { text: $text }, turn: $turn) { replayed turn ${TURN} } }`;
const READ = `query ($id: ID!) { game(id: $id) { status commitment salt secret { text } turns ${TURN} } }`;

/** What all players have seen so far. */
export const tally = { acknowledged: 0, replayed: 0, conflicts: 0, dropped: 0, failed: 0 };

/** A client on a bad network, which plays one game and keeps its own record of it. */
export class Player {
  readonly #url: URL;
  readonly #chance: RandomSource;
  readonly #rules: Rules;
  readonly #address = newAddress();
  readonly #tried = new Set<string>();
  readonly #record: Turn[] = [];
  #keys = { id: '', token: '' };
  #commitment = '';
  #won = false;

  constructor(url: URL, chance: RandomSource) {
    this.#url = url;
    this.#chance = chance;
    this.#rules = { ...VARIANT_RULES[VARIANTS[uniformBelow(chance, 3)]!], maxGuesses: ROWS };
  }

  async play(): Promise<void> {
    const params = { query: START, variables: { rules: this.#rules } };
    const { game, token } = answerIn(await this.#insist<{ game: Game; token: string }>(params));
    this.#keys = { id: game.id, token };
    this.#commitment = game.commitment;
    while (!this.#won && this.#record.length < ROWS) await this.#move();
  }

  /** Throws unless the server's game is exactly this record, rightly scored and truly committed. */
  async verify(): Promise<void> {
    const game = answerIn(
      await this.#insist<Game>({ query: READ, variables: { id: this.#keys.id } }),
    );
    assert.deepEqual(game.turns, this.#record);
    assert.equal(game.status, this.#won ? 'WON' : 'LOST');
    const secret = readCode(this.#rules, game.secret);
    for (const { code, feedback } of game.turns) {
      assert.deepEqual(feedback, score(this.#rules, secret, readCode(this.#rules, code)));
    }
    assert.equal(
      createHash('sha256').update(`${game.secret.text}:${game.salt}`).digest('hex'),
      this.#commitment,
    );
  }

  async #move(): Promise<void> {
    const turn = uniformBelow(this.#chance, 2) === 0 ? this.#record.length + 1 : null;
    const guess = this.#newGuess(turn);
    switch (uniformBelow(this.#chance, 4)) {
      case 0: // Sent twice at once.
        await Promise.all([this.#guess(guess), this.#guess(guess)]);
        break;
      case 1: // Two different guesses race.
        await Promise.all([this.#guess(guess), this.#guess(this.#newGuess(turn))]);
        break;
      case 2: {
        // The connection drops, before or after the guess arrives, and it is sent again.
        const drop = AbortSignal.timeout(2 ** uniformBelow(this.#chance, 11));
        await post(this.#url, guess, this.#address, drop).catch(() => tally.dropped++);
        await this.#guess(guess);
        break;
      }
      default:
        await this.#guess(guess);
    }
  }

  #newGuess(turn: number | null): Params {
    const text = codeText(this.#rules, drawCode(this.#rules, this.#chance));
    if (this.#tried.has(text)) return this.#newGuess(turn);
    this.#tried.add(text);
    return { query: GUESS, variables: { ...this.#keys, text, turn } };
  }

  async #guess(params: Params): Promise<void> {
    const result = await this.#insist<{ turn: Turn; replayed: boolean }>(params);
    if (['TURN_CONFLICT', 'GAME_OVER'].includes(result.errors?.[0]?.extensions.code ?? '')) {
      tally.conflicts++;
      return;
    }
    const { turn, replayed } = answerIn(result);
    assert.equal(turn.code.text, params.variables?.text);
    const earlier = this.#record.find((row) => row?.code.text === turn.code.text);
    assert.deepEqual(earlier ?? this.#record[turn.number - 1] ?? turn, turn, 'a row changed');
    if (earlier === undefined) tally.acknowledged++;
    if (replayed) tally.replayed++;
    this.#record[turn.number - 1] = turn;
    this.#won ||= turn.feedback.black === this.#rules.codeLength;
  }

  /** Sends the same request until the server answers it. */
  async #insist<Answer>(params: Params): Promise<Result<Answer>> {
    for (let tries = 0; tries < MOST_TRIES; tries++) {
      const result = await post<Answer>(this.#url, params, this.#address).catch(() => null);
      if (result !== null && result.errors?.[0]?.extensions.code !== 'UNAVAILABLE') return result;
      tally.failed++;
      await sleep(200 + 4 * uniformBelow(this.#chance, 200));
    }
    throw new Error('The server did not come back');
  }
}
