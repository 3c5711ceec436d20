import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { answerIn, ask, times } from '../../scripts/client.ts';
import { SUBSCRIPTIONS, type Subscribe } from '../../scripts/subscriptions.ts';
import { VARIANT_RULES } from '../../src/mastermind/rules.ts';
import { median, percentile, printTable } from '../report.ts';
import { BOARD, guessParams, setUpGames } from './harness/games.ts';
import { startCommand } from './harness/local-server.ts';
import { type Server, startServer } from './harness/servers.ts';

const GAMES = 4;

/**
 * The milliseconds from sending a guess until each watcher receives it, for every guess of an
 * 18-row game.
 */
async function watchOneGame(
  server: Server,
  subscribe: Subscribe,
  count: number,
): Promise<{ delays: number[]; cpu: number }> {
  const [game] = await setUpGames(server.url, VARIANT_RULES.SUPER_MEISTER_MIND, 1);
  const query = `subscription { gameUpdated(id: "${game!.id}") { ${BOARD} } }`;
  const delays: number[] = [];
  let sentAt = 0;
  const watching = times(count, async () => {
    let expected = 1;
    for await (const result of subscribe<{ version: number }>(server.url, { query })) {
      assert.equal(answerIn(result).version, expected++);
      delays.push(performance.now() - sentAt);
    }
  });
  const allHave = async (version: number): Promise<void> => {
    while (delays.length < count * version) await sleep(2);
  };
  await allHave(1);
  const startCpu = server.cpuMicroseconds();
  for (const [index, code] of game!.misses.entries()) {
    sentAt = performance.now();
    await ask(server.url, guessParams(game!, code));
    await allHave(index + 2);
  }
  await Promise.all(watching);
  return {
    delays: delays.slice(count),
    cpu: (server.cpuMicroseconds() - startCpu) / (delays.length - count),
  };
}

async function watchGames(
  server: Server,
  subscribe: Subscribe,
  count: number,
): Promise<{ delays: number[]; cpu: number }> {
  await watchOneGame(server, subscribe, count);
  const games = [];
  while (games.length < GAMES) games.push(await watchOneGame(server, subscribe, count));
  return {
    delays: games.flatMap(({ delays }) => delays),
    cpu: median(games.map(({ cpu }) => cpu)),
  };
}

export async function benchWatchers(): Promise<void> {
  const [direct, command] = [await startServer('ours'), await startCommand()];
  const rows = [];
  for (const count of [1, 200]) {
    for (const [name, subscribe] of Object.entries(SUBSCRIPTIONS)) {
      const { delays, cpu } = await watchGames(direct, subscribe, count);
      const local = await watchGames(command, subscribe, count);
      rows.push([name, count, median(delays), percentile(delays, 0.99), cpu, median(local.delays)]);
    }
  }
  await Promise.all([direct.stop(), command.stop()]);
  printTable(
    'From a guess to its watchers',
    ['', 'watchers', 'median ms', 'p99 ms', 'CPU µs per event', 'median ms, `npm start`'],
    rows,
  );
}
