import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { ask, type Params, times } from '../../scripts/client.ts';
import { VARIANT_RULES } from '../../src/mastermind/rules.ts';
import { median, percentile, printTable } from '../report.ts';
import { BOARD, guessParams, setUpGames } from './games.ts';
import { type Server, startServer } from './servers.ts';
import { socketClient } from './sockets.ts';

const GAMES = 4;

/** Follows a game to its end, and reports each version as it arrives. */
type Watch = (url: URL, params: Params, arrived: (version: number) => void) => Promise<void>;

const overHttp =
  (accept: string): Watch =>
  async (url, params, arrived) => {
    const headers = { 'content-type': 'application/json', accept };
    const { body } = await fetch(url, { method: 'POST', headers, body: JSON.stringify(params) });
    let rest = '';
    for await (const chunk of body!.pipeThrough(new TextDecoderStream())) {
      const lines = (rest + chunk).split('\n');
      rest = lines.pop()!;
      for (const [, version] of lines.join().matchAll(/"version":(\d+)/g)) arrived(Number(version));
    }
  };

const WAYS: Record<string, Watch> = {
  async WebSocket(url, params, arrived) {
    const client = socketClient(url);
    for await (const { data } of client.iterate<{ gameUpdated: { version: number } }>(params)) {
      arrived(data!.gameUpdated.version);
    }
    await client.dispose();
  },
  SSE: overHttp('text/event-stream'),
  multipart: overHttp('multipart/mixed;subscriptionSpec=1.0'),
};

/** Milliseconds from sending each guess of an 18-row game to each watcher's having it. */
async function watchOneGame(
  server: Server,
  watch: Watch,
  count: number,
): Promise<{ delays: number[]; cpu: number }> {
  const [game] = await setUpGames(server.url, VARIANT_RULES.SUPER_MEISTER_MIND, 1);
  const query = `subscription { gameUpdated(id: "${game!.id}") { ${BOARD} } }`;
  const delays: number[] = [];
  let sentAt = 0;
  const watching = times(count, () => {
    let expected = 1;
    return watch(server.url, { query }, (version) => {
      assert.equal(version, expected++);
      delays.push(performance.now() - sentAt);
    });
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

export async function benchWatchers(): Promise<void> {
  const server = await startServer('ours');
  const rows = [];
  for (const count of [1, 200]) {
    for (const [name, watch] of Object.entries(WAYS)) {
      await watchOneGame(server, watch, count);
      const games = [];
      for (let round = 0; round < GAMES; round++)
        games.push(await watchOneGame(server, watch, count));
      const delays = games.flatMap((game) => game.delays);
      rows.push([
        name,
        count,
        median(delays),
        percentile(delays, 0.99),
        median(games.map(({ cpu }) => cpu)),
      ]);
    }
  }
  await server.stop();
  printTable(
    'From a guess to its watchers',
    ['', 'watchers', 'median ms', 'p99 ms', 'CPU µs an event'],
    rows,
  );
}
