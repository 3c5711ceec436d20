import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { exportJWK, generateKeyPair, SignJWT } from 'jose';
import { ask, inParallel, times } from '../../scripts/client.ts';
import { printTable } from '../report.ts';
import { playDaily, twoOpenDates } from './harness/activities.ts';
import { billOf } from './harness/bill.ts';
import { CONNECTIONS } from './harness/games.ts';
import {
  type Guest,
  guestsWithGames,
  newGuests,
  oncePerServer,
  playGame,
  STATS,
} from './harness/guests.ts';
import { cpuApart, measure, type Sample, sampleOf, takeTurns } from './harness/measure.ts';
import type { Scenario } from './harness/scenario.ts';
import { type Server, startServer } from './harness/servers.ts';
import { benchModeration } from './moderation.ts';
import { GAME_SCENARIOS } from './scenarios/games.ts';
import { asGuests, historyCall, PLAYER_SCENARIOS } from './scenarios/players.ts';

const GAMES_EACH_ROUND = 10;

const PARTS = {
  game: benchWholeGame,
  starts: benchStarts,
  history: benchHistory,
  'sign-in': benchSignIn,
  moderation: benchModeration,
  daily: benchDailyRows,
};

export async function benchPlayers(only = ''): Promise<void> {
  for (const [name, bench] of Object.entries(PARTS)) {
    if (new RegExp(only).test(name)) await bench();
  }
}

async function benchWholeGame(): Promise<void> {
  const servers = [await startServer('ours'), await startServer('usual')];
  const guestsOn = oncePerServer((url) => newGuests(url));
  async function round(server: Server): Promise<Sample> {
    const guests = await guestsOn(server.url);
    const playAll = async ({ key: credential }: Guest): Promise<void> => {
      for (let count = 1; count <= GAMES_EACH_ROUND; count++) {
        await playGame(server.url, credential);
        type Viewer = { stats: { played: number } };
        const { stats } = await ask<Viewer>(server.url, { query: STATS, credential });
        assert.equal(stats.played % GAMES_EACH_ROUND, count % GAMES_EACH_ROUND);
      }
    };
    return sampleOf(server, guests.length * GAMES_EACH_ROUND, () =>
      Promise.all(guests.map(playAll)),
    );
  }
  const [ours, usual] = (await takeTurns(servers.map((server) => () => round(server)))) as [
    Sample,
    Sample,
  ];
  await Promise.all(servers.map((server) => server.stop()));
  printTable(
    "A player's whole game: a start, six guesses and their statistics",
    ['', 'ours', 'conventional design', 'conventional ÷ ours'],
    [
      ['CPU µs', ours.cpu, usual.cpu, usual.cpu / ours.cpu],
      ['games a second', ours.perSecond, usual.perSecond, usual.perSecond / ours.perSecond],
    ],
  );
}

async function benchStarts(): Promise<void> {
  const starts = [...GAME_SCENARIOS, ...PLAYER_SCENARIOS].filter(({ name }) =>
    name.startsWith('startGame'),
  );
  const rows = [];
  for (const [label, name] of [
    ['with the local limiter', 'ours'],
    ['without it', 'unlimited'],
  ] as const) {
    const [anonymous = 0, players = 0] = await cpuApart(name, 'http', starts);
    rows.push([label, anonymous, players, players / anonymous]);
  }
  printTable('CPU for a start in µs', ['', 'without a player', "a player's", 'ratio'], rows);
}

async function benchHistory(): Promise<void> {
  const server = await startServer('ours');
  const players = [
    await guestsWithGames(server.url, 100, 1),
    await guestsWithGames(server.url, 10_000, 1),
  ];
  const rows = [];
  for (const [name, after] of [['the first page'], ['a deep page', '50']] as const) {
    const scenarios = players.map((guests) =>
      asGuests(
        name,
        500,
        async () => guests,
        () => historyCall(20, after),
      ),
    );
    const [few = 0, many = 0] = await cpuOfEach(server, scenarios);
    rows.push([name, few, many, many / few]);
  }
  await server.stop();
  printTable("CPU for 20 games in µs, by the player's games", ['', '100', '10,000', 'ratio'], rows);
}

async function benchSignIn(): Promise<void> {
  const { publicKey, privateKey } = await generateKeyPair('RS256');
  const keys = JSON.stringify({ keys: [await exportJWK(publicKey)] });
  const keyServer = createServer((_, response) => response.end(keys)).listen(0, '127.0.0.1');
  await once(keyServer, 'listening');
  const server = await startServer('ours', {
    AUTH_ISSUER: 'issuer',
    AUTH_AUDIENCE: 'app',
    AUTH_JWKS_URL: `http://127.0.0.1:${(keyServer.address() as AddressInfo).port}`,
    ALLOW_GUESTS: 'true',
  });
  const sign = (): Promise<string> =>
    new SignJWT({ iss: 'issuer', aud: 'app', sub: randomUUID() })
      .setProtectedHeader({ alg: 'RS256' })
      .setExpirationTime('1h')
      .sign(privateKey);
  const [[guest], token] = [await newGuests(server.url, 1), await sign()];
  const credentials: Record<string, () => Promise<string | undefined>> = {
    none: async () => undefined,
    'a guest key': async () => guest!.key,
    'a JWT seen before': async () => token,
    'a new JWT': sign,
  };
  const scenarios = Object.entries(credentials).map(
    ([name, next]): Scenario => ({
      name,
      count: 3000,
      hasFloor: false,
      calls: (_, size) =>
        inParallel(CONNECTIONS, times(size, String), async () => ({
          params: { query: '{ viewer { id } }', credential: await next() },
          isRight: (viewer: unknown) => (viewer === null) === (name === 'none'),
        })),
    }),
  );
  const costs = await cpuOfEach(server, scenarios);
  await server.stop();
  keyServer.close().closeAllConnections();
  printTable('CPU for `viewer { id }` in µs, by credential', Object.keys(credentials), [costs]);
}

async function benchDailyRows(): Promise<void> {
  const server = await startServer('billed');
  const [first, guest] = (await newGuests(server.url, 2)) as [Guest, Guest];
  const [earlier, later] = twoOpenDates();
  const dates = { 'their first': earlier, 'their next': later };
  // Another player goes first, so that creating the season's table is not counted.
  for (const date of Object.values(dates)) await playDaily(server.url, first.key, date);
  const rows = [];
  for (const [name, date] of Object.entries(dates)) {
    const { rowsWritten } = await billOf(server, () => playDaily(server.url, guest.key, date));
    rows.push([name, rowsWritten]);
  }
  await server.stop();
  printTable("A player's daily game of six moves", ['', 'rows written'], rows);
}

async function cpuOfEach(server: Server, scenarios: readonly Scenario[]): Promise<number[]> {
  const samples = await takeTurns(scenarios.map((each) => () => measure(server, 'http', each)));
  return samples.map(({ cpu }) => cpu);
}
