import { ask, type Params, times } from '../../../scripts/client.ts';
import { type Code, drawCode, sameCode } from '../../../src/mastermind/code.ts';
import { MAX_ROUNDS, SIDES } from '../../../src/mastermind/match/match.ts';
import { type Rules, resolveRules } from '../../../src/mastermind/rules.ts';
import { random, typed } from '../harness/games.ts';
import type { Guest } from '../harness/guests.ts';

/** What an app shows after each move: the score, and the boards of the present round. */
export const SCORE = `id version status winner { id } seats { name isViewer points next claimableAt
  game { id status turns { code { text } feedback { black white purple } } } }`;

export interface Score {
  readonly id: string;
  readonly version: number;
  readonly status: string;
  readonly seats: readonly { points: number; next: string; game: { id: string } | null }[];
}

export interface Payload {
  readonly match: Score;
  readonly invitation: string;
}

export interface Size {
  readonly rules: Rules;
  readonly rounds: number;
}

export const SMALL: Size = { rules: resolveRules(), rounds: 2 };
/** The most that a match can hold: 1,000 rows of 8 pegs. */
export const LARGE: Size = {
  rules: resolveRules({ codeLength: 8, colorCount: 10, maxGuesses: 50 }),
  rounds: MAX_ROUNDS,
};

export function createParams({ key }: Guest, size: Size, computer?: string): Params {
  const query = `mutation ($rules: RulesInput, $rounds: Int!, $computer: ComputerLevel) {
    createMatch(rules: $rules, rounds: $rounds, computer: $computer) { invitation match { ${SCORE} } } }`;
  return { query, variables: { ...size, computer }, credential: key };
}

/**
 * A match on a server. All its games have the same secret, and `misses` are enough wrong guesses to
 * lose.
 */
export class KnownMatch {
  readonly secret: Code;
  readonly misses: Code[] = [];
  readonly size: Size;
  readonly invitation: string;
  /** The match in the latest answer. */
  score: Score;
  readonly #url: URL;
  readonly #guests: readonly Guest[];

  static async create(
    url: URL,
    guests: readonly Guest[],
    size: Size,
    computer?: string,
  ): Promise<KnownMatch> {
    return new KnownMatch(
      url,
      guests,
      size,
      await ask(url, createParams(guests[0]!, size, computer)),
    );
  }

  constructor(url: URL, guests: readonly Guest[], size: Size, { match, invitation }: Payload) {
    this.#url = url;
    this.#guests = guests;
    this.size = size;
    this.score = match;
    this.invitation = invitation;
    this.secret = drawCode(size.rules, random);
    while (this.misses.length < size.rules.maxGuesses) {
      const code = drawCode(size.rules, random);
      if (![this.secret, ...this.misses].some((other) => sameCode(other, code)))
        this.misses.push(code);
    }
  }

  /** An operation by one seat, with the match's id in `$id`. */
  as(side: number, query: string, variables: Record<string, unknown> = {}): Params {
    const credential = this.#guests[side]!.key;
    return { query, variables: { id: this.score.id, ...variables }, credential };
  }

  join(): Params {
    const query = `mutation ($invitation: String!) { joinMatch(invitation: $invitation) { match { ${SCORE} } } }`;
    return this.as(1, query, { invitation: this.invitation });
  }

  setSecret(side: number, round: number): Params {
    const query = `mutation ($id: ID!, $round: Int!, $secret: CodeInput) {
      setSecret(matchId: $id, round: $round, secret: $secret) { match { ${SCORE} } } }`;
    return this.as(side, query, { round, secret: typed(this.size.rules, this.secret) });
  }

  guess(side: number, code: Code, ofGame = 'status'): Params {
    const query = `mutation ($id: ID!, $code: CodeInput!) { guess(gameId: $id, code: $code) {
      replayed turn { feedback { black white purple } } game { ${ofGame} } } }`;
    return this.as(side, query, {
      id: this.score.seats[side]!.game!.id,
      code: typed(this.size.rules, code),
    });
  }

  end(side: number, field: 'resignMatch' | 'callOffMatch' | 'claimMatch'): Params {
    return this.as(side, `mutation ($id: ID!) { ${field}(matchId: $id) { match { ${SCORE} } } }`);
  }

  rematch(side: number): Params {
    return this.as(side, `mutation ($id: ID!) { rematch(matchId: $id) { match { ${SCORE} } } }`);
  }

  /** Sends moves that answer with the match, one after the other. */
  async send(...moves: Params[]): Promise<this> {
    for (const move of moves) this.score = (await ask<Payload>(this.#url, move)).match;
    return this;
  }

  /** Plays to the start of this round, with all boards before it full. */
  async reach(round: number): Promise<this> {
    await this.send(this.join());
    for (const earlier of times(round - 1, (index) => index + 1)) {
      await this.setSecrets(earlier);
      await this.fillBoards();
    }
    return this;
  }

  setSecrets(round: number): Promise<this> {
    return this.send(...SIDES.map((side) => this.setSecret(side, round)));
  }

  async fillBoards(): Promise<this> {
    for (const code of this.misses) {
      await Promise.all(SIDES.map((side) => ask(this.#url, this.guess(side, code))));
    }
    return this;
  }
}
