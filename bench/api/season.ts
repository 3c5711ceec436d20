import { ask, inParallel, times } from '../../scripts/client.ts';
import { dateAt, monthOf } from '../../src/mastermind/daily/calendar.ts';
import { randomHex128 } from '../../src/random/secure.ts';
import { uniformBelow } from '../../src/random/source.ts';
import { printTable } from '../report.ts';
import { CONNECTIONS, random } from './harness/games.ts';
import { newGuests } from './harness/guests.ts';
import { measure, sampleOf, takeTurns } from './harness/measure.ts';
import { type Call, pick, scenario } from './harness/scenario.ts';
import { type Server, startServer } from './harness/servers.ts';
import { aroundCall, OWN_STANDING, standingsCall } from './scenarios/players.ts';

const DAYS_PLAYED = 3;
const BATCH = 1000;

interface Season {
  readonly server: Server;
  readonly playerIds: readonly string[];
  /** The guest key of one of the players. */
  readonly credential: string;
}

function resultOf(playerId: string, day: number): object {
  const date = `${monthOf(dateAt(Date.now()))}-${`${day}`.padStart(2, '0')}`;
  return { kind: 'dailyResult', playerId, life: playerId, date, wonIn: uniformBelow(random, 9) };
}

/** Takes the player off the leaderboard in odd rounds, and puts them back in even ones. */
function rankingOf(playerId: string, round: number): object {
  const change = { kind: 'rankingChange', version: round, ranked: round % 2 === 0 };
  // The benchmark's server finds the season by the date.
  return { ...change, playerId, life: playerId, date: dateAt(Date.now()) };
}

async function deliver({ url }: Server, messages: readonly object[]): Promise<void> {
  const response = await fetch(new URL('/messages', url), {
    method: 'POST',
    body: JSON.stringify(messages),
  });
  const reply = await response.text();
  if (reply !== '{"value":null}') throw new Error(`The season refused: ${reply}`);
}

async function seasonOf(players: number): Promise<Season> {
  const server = await startServer('crowded');
  const [guest] = await newGuests(server.url, 1);
  const playerIds = [
    guest!.player.id,
    ...times(players - 1, () => randomHex128() + randomHex128()),
  ];
  for (let start = 0; start < players; start += BATCH) {
    const batch = playerIds.slice(start, start + BATCH);
    await deliver(
      server,
      batch.flatMap((id) => times(DAYS_PLAYED, (day) => resultOf(id, day + 1))),
    );
  }
  const counted = await ask<{ players: number }>(server.url, { query: '{ season { players } }' });
  if (counted.players !== players) throw new Error(`The season has ${counted.players} players`);
  return { server, playerIds, credential: guest!.key };
}

const CALLS: Record<string, (season: Season) => Call> = {
  'a rank': ({ playerIds }) => ({
    params: {
      query: 'query ($ids: [ID!]!) { season { standingsOf(playerIds: $ids) { rank } } }',
      variables: { ids: [pick(playerIds)] },
    },
    isRight: ({ standingsOf }: { standingsOf: { rank: number }[] }) => standingsOf[0]!.rank >= 1,
  }),
  viewerStanding: ({ credential }) => ({
    ...OWN_STANDING,
    params: { ...OWN_STANDING.params, credential },
  }),
  'standingsAround, 10 each': ({ playerIds }) => aroundCall(pick(playerIds), 10),
  'the first page': () => standingsCall(20),
  // Nine players in ten have more points than this.
  'a deep page': ({ playerIds }) => standingsCall(20, `15:${pick(playerIds)}`),
};

const MESSAGES: Record<string, (playerId: string, round: number) => object> = {
  results: (playerId, round) => resultOf(playerId, DAYS_PLAYED + round),
  'changes from setRanked': rankingOf,
};

export async function benchSeason(): Promise<void> {
  const seasons = [await seasonOf(1000), await seasonOf(100_000)];
  const rows = [];
  for (const [name, call] of Object.entries(CALLS)) {
    const rounds = seasons.map(
      (season) => () =>
        measure(
          season.server,
          'http',
          scenario(name, 1500, () => call(season)),
        ),
    );
    const [few = 0, many = 0] = (await takeTurns(rounds)).map(({ cpu }) => cpu);
    rows.push([`${name}, CPU µs`, few, many, many / few]);
  }
  for (const [name, messageOf] of Object.entries(MESSAGES)) {
    const takeMessages = ({ server, playerIds }: Season) => {
      let round = 0;
      return () => {
        round++;
        const messages = playerIds.slice(0, BATCH).map((id) => messageOf(id, round));
        return sampleOf(server, BATCH, () =>
          inParallel(CONNECTIONS, messages, (message) => deliver(server, [message])),
        );
      };
    };
    const samples = await takeTurns(seasons.map(takeMessages));
    const [few = 0, many = 0] = samples.map(({ perSecond }) => perSecond);
    rows.push([`${name} taken a second`, few, many, many / few]);
  }
  await Promise.all(seasons.map(({ server }) => server.stop()));
  printTable('A season, by its players', ['', '1,000', '100,000', 'ratio'], rows);
}
