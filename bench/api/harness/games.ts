import { ask, inParallel, type Params, times } from '../../../scripts/client.ts';
import { type Code, codeText, drawCode, sameCode } from '../../../src/mastermind/code.ts';
import { readCode } from '../../../src/mastermind/read-code.ts';
import type { Rules } from '../../../src/mastermind/rules.ts';
import { type Feedback, score } from '../../../src/mastermind/score.ts';
import { seededSource } from '../../../src/random/seeded.ts';

export const CONNECTIONS = 16;

/** The benchmark's only source of randomness, so that a run can be repeated. */
export const random = seededSource(process.env.BENCH_SEED ?? 'bench');

export const BOARD = `id version status commitment guessesLeft
  turns { number code { text } feedback { black white purple } }`;

export interface Board {
  readonly id: string;
  readonly status: string;
  readonly turns: readonly { number: number; code: { text: string }; feedback: Feedback }[];
}

/** A game on a server whose secret the benchmark chose, with guesses that will all miss. */
export interface KnownGame {
  readonly id: string;
  readonly token: string;
  readonly ownerToken: string;
  readonly rules: Rules;
  readonly secret: Code;
  readonly misses: readonly Code[];
}

export function typed(rules: Rules, code: Code): { text: string } {
  return { text: codeText(rules, code) };
}

export function startParams(variables: Record<string, unknown>): Params {
  const query = `mutation startGame($rules: RulesInput, $secret: CodeInput) {
    startGame(rules: $rules, secret: $secret) { token ownerToken game { ${BOARD} } } }`;
  return { operationName: 'startGame', query, variables };
}

export function guessParams({ id, token, rules }: KnownGame, code: Code): Params {
  const query = `mutation guess($id: ID!, $token: String!, $code: CodeInput!) {
    guess(gameId: $id, token: $token, code: $code) {
      replayed turn { number feedback { black white purple } } game { status guessesLeft } } }`;
  return { operationName: 'guess', query, variables: { id, token, code: typed(rules, code) } };
}

export function giveUpParams({ id, token }: KnownGame): Params {
  const query = `mutation giveUp($id: ID!, $token: String!) {
    giveUp(gameId: $id, token: $token) { game { ${BOARD} } } }`;
  return { operationName: 'giveUp', query, variables: { id, token } };
}

export const ADVICE = '{ guess { text } couldWin remaining }';

export function hintParams({ id, token }: KnownGame): Params {
  const query = `mutation ($id: ID!, $token: String!) {
    takeHint(gameId: $id, token: $token) { advice ${ADVICE} } }`;
  return { query, variables: { id, token } };
}

/**
 * Counts the codes that are consistent with the rows, by brute force. Only for boards without
 * letters.
 */
export function countFitting(
  rules: Rules,
  turns: readonly Omit<Board['turns'][0], 'number'>[],
): number {
  const rows = turns.map(({ code, feedback }) => ({ code: readCode(rules, code), ...feedback }));
  const { codeLength, colorCount } = rules;
  return times(colorCount ** codeLength, (index) =>
    times(codeLength, (place) => Math.floor(index / colorCount ** place) % colorCount),
  ).filter((secret) =>
    rows.every(({ code, black, white }) => {
      const feedback = score(rules, secret, code);
      return feedback.black === black && feedback.white === white;
    }),
  ).length;
}

/** The rows that a game must show after its first `count` misses. */
export function expectedTurns({ rules, secret, misses }: KnownGame, count: number): Board['turns'] {
  return misses.slice(0, count).map((code, index) => ({
    number: index + 1,
    code: typed(rules, code),
    feedback: score(rules, secret, code),
  }));
}

/** Starts `count` games, and plays `rows` rows of each. */
export function setUpGames(url: URL, rules: Rules, count: number, rows = 0): Promise<KnownGame[]> {
  return inParallel(
    CONNECTIONS,
    times(count, () => drawCode(rules, random)),
    async (secret) => {
      const misses: Code[] = [];
      while (misses.length < rules.maxGuesses) {
        const code = drawCode(rules, random);
        if (![secret, ...misses].some((other) => sameCode(other, code))) misses.push(code);
      }
      const { game, ...tokens } = await ask<{ game: Board; token: string; ownerToken: string }>(
        url,
        startParams({ rules, secret: typed(rules, secret) }),
      );
      const known = { id: game.id, ...tokens, rules, secret, misses };
      for (const code of misses.slice(0, rows)) await ask(url, guessParams(known, code));
      return known;
    },
  );
}
