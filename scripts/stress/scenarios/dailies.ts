import assert from 'node:assert/strict';
import { addDays, dateAt, monthOf } from '../../../src/mastermind/daily/calendar.ts';
import { dailyRules } from '../../../src/mastermind/daily/challenge.ts';
import { seededSource } from '../../../src/random/seeded.ts';
import { uniformBelow } from '../../../src/random/source.ts';
import { answerIn, inParallel, times } from '../../client.ts';
import { Codebreaker } from '../codebreaker.ts';
import type { Environment, Scenario } from '../crashes.ts';
import { Device } from '../device.ts';
import { eventually, tracesOf } from '../traces.ts';
import { Moderator } from './moderator.ts';

const HOUR_MS = 3_600_000;
const START = 'mutation ($date: Date!) { startDaily(date: $date) { game { id commitment } } }';
const SOLVE = `query ($rules: RulesInput, $turns: [TurnInput!]!) {
  solve(rules: $rules, turns: $turns) { guess { text } } }`;
const GIVE_UP = 'mutation ($id: ID!) { giveUp(gameId: $id) { __typename } }';
const STANDINGS = `query ($month: String, $after: String) { season(month: $month) {
  standings(first: 100, after: $after) {
    nodes { points played player { id } } pageInfo { hasNextPage endCursor } } } }`;

const VIEWER = 'query ($today: Date) { viewer { ranked streak(today: $today) { current } } }';

/** What the operator sets `ranked` to, in order. The players take these in turn. */
const RANKINGS = [[], [false], [], [false, true], [false, true, false]];

interface Score {
  readonly points: number;
  readonly played: number;
}

interface Standings {
  readonly nodes: readonly (Score & { readonly player: { readonly id: string } })[];
  readonly pageInfo: { readonly hasNextPage: boolean; readonly endCursor?: string };
}

/**
 * Players win or give up the challenges of two dates at once. Meanwhile the operator takes some off
 * the leaderboard and puts some of those back. Then some are excused the second date, and some delete
 * themselves.
 */
export function dailiesScenario({ server, counters, seed, size }: Environment): Scenario {
  // Two dates that are open now, and stay so for an hour at least.
  const first = dateAt(Date.now() - 11 * HOUR_MS);
  const dates = [first, addDays(first, 1)];
  const players = Math.ceil(size / 5);
  const expected = new Map<string, Score>();
  const deleted: string[] = [];
  const viewers: { device: Device; ranked: boolean; current: number }[] = [];

  /** Gives the points that the game must earn. */
  async function playDate(device: Device, date: string, index: number): Promise<number> {
    const random = seededSource(`${seed}/${index}/${date}`);
    type Started = { game: { id: string; commitment: string } };
    const starts = await device.sendUnreliably<Started>({ query: START, variables: { date } });
    const { game } = answerIn(starts[0]!);
    for (const again of starts) assert.deepEqual(answerIn(again), { game });
    const rules = dailyRules(date);
    const codebreaker = new Codebreaker({ ...game, rules }, [device], random, counters);
    await codebreaker.play(3);
    const givesUp = uniformBelow(random, 4) === 0;
    while (!givesUp && codebreaker.status === 'PLAYING') {
      const turns = codebreaker.record.map(({ code, feedback }) => ({ code, feedback }));
      const variables = { rules, turns };
      const { guess } = await device.ask<{ guess: { text: string } }>({ query: SOLVE, variables });
      await codebreaker.guess(guess.text, turns.length + 1);
    }
    if (codebreaker.status === 'PLAYING') {
      (await device.sendUnreliably({ query: GIVE_UP, variables: game })).forEach(answerIn);
    }
    return codebreaker.won ? Math.max(1, 13 - codebreaker.record.length) : 0;
  }

  async function playOne(index: number): Promise<void> {
    const device = new Device(server.url, seededSource(`${seed}/${index}`), counters);
    const id = await device.becomeGuest();
    const moderator = new Moderator(
      server.url,
      seededSource(`${seed}/${index}/operator`),
      counters,
    );
    const rankings = RANKINGS[index % RANKINGS.length]!;
    const [earned] = await Promise.all([
      Promise.all(dates.map((date) => playDate(device, date, index))),
      moderator.setRanked(id, rankings),
    ]);
    const isDeleted = index % 4 === 0;
    const isExcused = index % 2 === 1;
    if (isExcused) await moderator.excuseDay(id, dates[1]!);
    const ranked = rankings.at(-1) ?? true;
    const keepsStreak = !isDeleted && (isExcused || earned[1]! > 0);
    viewers.push({ device, ranked, current: keepsStreak ? earned.filter(Boolean).length : 0 });
    if (isDeleted) {
      deleted.push(id);
      return device.deleteViewer();
    }
    if (!ranked) return;
    for (const [place, date] of dates.entries()) {
      const name = `${monthOf(date)} ${id}`;
      const { points, played } = expected.get(name) ?? { points: 0, played: 0 };
      expected.set(name, { points: points + earned[place]!, played: played + 1 });
    }
  }

  async function readStandings(): Promise<Map<string, Score>> {
    const device = new Device(server.url, seededSource(seed), counters);
    const found = new Map<string, Score>();
    for (const month of new Set(dates.map(monthOf))) {
      for (let page: Standings['pageInfo'] = { hasNextPage: true }; page.hasNextPage; ) {
        const params = { query: STANDINGS, variables: { month, after: page.endCursor } };
        const { standings } = await device.ask<{ standings: Standings }>(params);
        for (const { player, ...score } of standings.nodes)
          found.set(`${month} ${player.id}`, score);
        page = standings.pageInfo;
      }
    }
    return found;
  }

  return {
    name: `The daily games of ${players} players`,
    minSteps: 5 * players,
    play: async () => void (await Promise.all(times(players, playOne))),
    async verify() {
      await inParallel(16, viewers, async ({ device, ranked, current }) => {
        const viewer = await device.ask({ query: VIEWER, variables: { today: dates[1] } });
        assert.deepEqual(viewer, { ranked, streak: { current } });
      });
      await eventually(async () => {
        assert.deepEqual(await readStandings(), expected);
        assert.deepEqual(tracesOf(server.folder, deleted), []);
      });
    },
  };
}
