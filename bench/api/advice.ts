import assert from 'node:assert/strict';
import { ask, type Params } from '../../scripts/client.ts';
import { HARDEST } from '../../scripts/solver/games.ts';
import { drawCode } from '../../src/mastermind/code.ts';
import { readCode } from '../../src/mastermind/read-code.ts';
import { type Rules, VARIANT_RULES } from '../../src/mastermind/rules.ts';
import { uniformBelow } from '../../src/random/source.ts';
import { median, percentile, printTable } from '../report.ts';
import { type Board, guessParams, hintParams, random, setUpGames } from './harness/games.ts';
import { startCommand } from './harness/local-server.ts';
import { type Server, startServer } from './harness/servers.ts';

const BOARDS: readonly [name: string, rules: Rules, games: number][] = [
  ['classic', VARIANT_RULES.CLASSIC, 300],
  ['Super', VARIANT_RULES.SUPER, 100],
  ['SuperMeisterMind', VARIANT_RULES.SUPER_MEISTER_MIND, 100],
  ['hardest level', HARDEST, 40],
];
const FIGURES = 'remainingBefore remainingAfter skill luck';
const REVIEW = `review { ${FIGURES} couldHaveWon bestGuess { text } estimate { ${FIGURES} } }`;

/** Plays games in which a third of the guesses ignore the hint, timing one request at a time. */
async function timeAdvice(
  url: URL,
  rules: Rules,
  games: number,
): Promise<Record<string, number[]>> {
  const hint: number[] = [];
  const review: number[] = [];
  async function timed<Answer>(samples: number[], params: Params): Promise<Answer> {
    const start = performance.now();
    const answer = await ask<Answer>(url, params);
    samples.push(performance.now() - start);
    return answer;
  }
  for (let count = 0; count < games; count++) {
    const game = (await setUpGames(url, rules, 1))[0]!;
    for (let status = 'PLAYING'; status === 'PLAYING'; ) {
      const { advice } = await timed<{ advice: { guess: { text: string } } }>(
        hint,
        hintParams(game),
      );
      const code =
        uniformBelow(random, 3) === 0 ? drawCode(rules, random) : readCode(rules, advice.guess);
      const played = await ask<{ game: Board }>(url, guessParams(game, code));
      status = played.game.status;
    }
    const query = `query ($id: ID!) { game(id: $id) { turns { number } ${REVIEW} } }`;
    const ended = await timed<{ turns: unknown[]; review: unknown[] }>(review, {
      query,
      variables: { id: game.id },
    });
    assert.equal(ended.review.length, ended.turns.length);
  }
  return { hint, review };
}

export async function benchAdvice(): Promise<void> {
  await benchAdviceOn('the Worker', await startServer('ours'));
  await benchAdviceOn('`npm start`', await startCommand());
}

async function benchAdviceOn(label: string, server: Server): Promise<void> {
  const rows = [];
  for (const [name, rules, games] of BOARDS) {
    await timeAdvice(server.url, rules, games / 10);
    for (const [kind, samples] of Object.entries(await timeAdvice(server.url, rules, games))) {
      rows.push([
        `${name}, ${kind}`,
        samples.length,
        median(samples),
        percentile(samples, 0.99),
        Math.max(...samples),
      ]);
    }
  }
  await server.stop();
  printTable(
    `Hints and reviews through ${label}, in ms`,
    ['', 'requests', 'median', 'p99', 'slowest'],
    rows,
  );
}
