import { evictDurableObject, runDurableObjectAlarm } from 'cloudflare:test';
import { env } from 'cloudflare:workers';
import * as fc from 'fast-check';
import { afterEach, describe, expect, test, vi } from 'vitest';
import worker from '../../src/worker.ts';
import { ask, post } from '../support/api.ts';
import { asOperator, OPERATOR_KEY } from '../support/operator.ts';
import { configure, DAY, newGuest, storedIn, travelTo } from '../support/players.ts';
import { serverOf, until } from '../support/watchers.ts';
import { joined } from './match/support.ts';
import { deliverFrom, newTable } from './table/support.ts';

afterEach(() => vi.useRealTimers());

const server = serverOf(worker, { OPERATOR_KEY });

/** Returns the payload's player, or the refusal. */
async function moderate(field, playerId, more = '', headers = asOperator()) {
  const query = `mutation ($playerId: ID!) { ${field}(playerId: $playerId ${more}) { player { id alias } } }`;
  const response = await post({ query, variables: { playerId } }, headers, server);
  const { data, errors } = await response.json();
  return errors?.[0].extensions ?? data[field].player;
}

async function setRanked({ id, alias }, ranked) {
  expect(await moderate('setRanked', id, `ranked: ${ranked}`)).toEqual({ id, alias });
}

// Each test has months of its own, far ahead, so that alarms run only when the test runs them.
async function win(guest, date, row) {
  travelTo(`${date}T12:00Z`);
  await (await guest.startDaily(date)).win(row);
  await deliverFrom(guest.stub);
}

/** All that the public sees of a date and its season, once the cache has expired. */
async function figuresOf(date) {
  travelTo(Date.now() + 5000);
  const { daily } = await ask(`{ daily(date: "${date}") { played distribution { guesses games }
    season { players standings { nodes { rank points } } } } }`);
  const { played, distribution, season } = daily;
  expect(season.players).toBe(season.standings.nodes.length);
  expect(played).toBe(distribution.reduce((sum, { games }) => sum + games, 0));
  return {
    wonIn: distribution.map(({ guesses }) => guesses),
    standings: season.standings.nodes.map(({ rank, points }) => `${rank}:${points}`),
  };
}

const NOBODY = { wonIn: [], standings: [] };

describe.each([
  ['setRanked', 'ranked: false'],
  ['resetNames', ''],
  ['excuseDay', 'date: "2026-12-01"'],
])('%s', (field, more) => {
  test('is for the operator alone', async () => {
    const guest = await newGuest();
    for (const headers of [{}, guest.headers, asOperator(guest.id)]) {
      expect((await moderate(field, guest.id, more, headers)).code).toBe('FORBIDDEN');
    }
    expect(await storedIn(guest.stub())).toEqual({ records: {} });
  });

  test("reads a pasted id, and refuses one that cannot be a player's", async () => {
    const { id, alias } = await newGuest();
    expect(await moderate(field, ` ${id.toUpperCase()}\n`, more)).toEqual({ id, alias });
    const ofTable = env.TABLES.newUniqueId().toString();
    for (const wrong of ['', alias, id.slice(1), `viewer:${id}`, 'ab'.repeat(32), ofTable]) {
      expect(await moderate(field, wrong, more)).toMatchObject({
        code: 'INVALID_INPUT',
        reason: 'BAD_PLAYER_ID',
      });
    }
  });
});

describe('setRanked', () => {
  test('takes a player out of every season, keeps later results out, and brings all back', async () => {
    const [cheat, honest] = [await newGuest(), await newGuest()];
    await win(honest, '2112-01-31', 5);
    await win(cheat, '2112-01-31', 1);
    await setRanked(cheat, false);
    await deliverFrom(cheat.stub);
    const without = { wonIn: [5], standings: ['1:8'] };
    expect(await figuresOf('2112-01-31')).toEqual(without);

    await win(cheat, '2112-02-01', 2);
    await win(cheat, '2112-02-02', 3);
    await evictDurableObject(cheat.stub());
    expect(await figuresOf('2112-02-01')).toEqual(NOBODY);
    expect(await cheat.viewer('ranked standing { rank } streak { current }')).toEqual({
      ranked: false,
      standing: null,
      streak: { current: 3 },
    });

    await setRanked(cheat, true);
    await deliverFrom(cheat.stub);
    expect(await figuresOf('2112-01-31')).toEqual({ wonIn: [1, 5], standings: ['1:12', '2:8'] });
    expect(await figuresOf('2112-02-01')).toEqual({ wonIn: [2], standings: ['1:21'] });
    await win(cheat, '2112-02-03', 4);
    expect(await cheat.viewer('ranked standing { points }')).toEqual({
      ranked: true,
      standing: { points: 30 },
    });
  });

  test('off, on and off again, before any message has left, ends as off', async () => {
    travelTo('2112-03-02T12:00Z');
    const guest = await newGuest();
    await (await guest.startDaily('2112-03-02')).win(1);
    for (const ranked of [false, false, true, false]) await setRanked(guest, ranked);
    await deliverFrom(guest.stub);
    expect(await figuresOf('2112-03-02')).toEqual(NOBODY);
    await setRanked(guest, true);
    await deliverFrom(guest.stub);
    expect(await figuresOf('2112-03-02')).toEqual({ wonIn: [1], standings: ['1:12'] });
  });

  test('survives deleteViewer, which erases the withheld results', async () => {
    const guest = await newGuest();
    await win(guest, '2112-04-02', 1);
    await setRanked(guest, false);
    await guest.erase();
    await deliverFrom(guest.stub);
    const stored = JSON.stringify(await storedIn(env.SEASONS.getByName('2112-04')));
    expect(stored).not.toMatch(new RegExp(`${guest.id}|withheld`));

    await win(guest, '2112-04-05', 3);
    expect(await figuresOf('2112-04-05')).toEqual(NOBODY);
    await setRanked(guest, true);
    await deliverFrom(guest.stub);
    expect(await figuresOf('2112-04-05')).toEqual({ wonIn: [3], standings: ['1:10'] });
  });

  test('holds for a player who has stored nothing, and leaves nothing once it is undone', async () => {
    const guest = await newGuest();
    await setRanked(guest, false);
    await guest.erase();
    await evictDurableObject(guest.stub());
    expect(await guest.viewer('ranked')).toEqual({ ranked: false });
    await setRanked(guest, true);
    expect(await storedIn(guest.stub())).toEqual({ records: {} });
  });

  test('brings back the results of expired games, and outlasts an expired player', async () => {
    const guest = await newGuest();
    await configure(guest.stub(), { RETENTION_DAYS: 1 });
    await win(guest, '2112-05-02', 2);
    await setRanked(guest, false);
    travelTo(Date.now() + 5 * DAY);
    await deliverFrom(guest.stub);
    expect(await guest.viewer('games { nodes { id } }')).toEqual({ games: { nodes: [] } });
    await setRanked(guest, true);
    await deliverFrom(guest.stub);
    expect(await figuresOf('2112-05-02')).toEqual({ wonIn: [2], standings: ['1:11'] });

    await setRanked(guest, false);
    travelTo(Date.now() + 60 * DAY);
    await deliverFrom(guest.stub);
    expect(await storedIn(guest.stub())).toEqual({
      records: { unranked: 'true', name: expect.any(String) },
    });
    expect(await guest.viewer('ranked')).toEqual({ ranked: false });
  });

  test('does not bring back a season that has expired', async () => {
    const guest = await newGuest();
    const season = env.SEASONS.getByName('2112-08');
    await configure(season, { RETENTION_DAYS: 1 });
    await win(guest, '2112-08-02', 2);
    for (const ranked of [false, true]) {
      await setRanked(guest, ranked);
      await deliverFrom(guest.stub);
      expect(await figuresOf('2112-08-02')).toEqual(NOBODY);
      travelTo(Date.now() + DAY);
      await runDurableObjectAlarm(season);
      expect(await storedIn(season)).toEqual({ records: {} });
    }
  });

  test.each([true, false])('ends as %s for messages in any order, with repeats', async (ranked) => {
    const result = (life, day) => ({
      kind: 'dailyResult',
      life,
      date: `2112-09-0${day}`,
      wonIn: day,
    });
    const change = (life, version, to) => ({ kind: 'rankingChange', life, version, ranked: to });
    const messages = [
      ...[result('1', 1), change('1', 1, false), change('1', 2, true), change('1', 3, false)],
      { kind: 'playerErased', life: '1' },
      ...[change('2', 0, false), result('2', 2), change('2', 1, true), result('2', 3)],
      ...(ranked ? [] : [change('2', 2, false)]),
    ].map((message) => ({ ...message, playerId: 'aa' }));
    const twice = [...messages, ...messages];
    const orders = fc.shuffledSubarray(twice, { minLength: twice.length });
    const property = fc.asyncProperty(orders, async (order) => {
      const season = env.SEASONS.get(env.SEASONS.newUniqueId());
      const read = async (reply) => JSON.parse(await reply).value;
      await season.receive([{ ...result('9', 4), playerId: 'bb' }, ...order]);
      const own = { playerId: 'aa', rank: 1, points: 21, played: 2 };
      expect(await read(season.standingsOf(['aa']))).toEqual(ranked ? [own] : []);
      expect(await read(season.players())).toBe(ranked ? 2 : 1);
      const days = await Promise.all([1, 2, 3].map((day) => read(season.day(`2112-09-0${day}`))));
      expect(days.map(({ played }) => played)).toEqual([0, +ranked, +ranked]);
    });
    await fc.assert(property, { seed: 1, numRuns: 60 });
  });
});

describe('resetNames', () => {
  test("reaches a match, also after its end, and leaves the other seat's name", async () => {
    const { ann, bob } = await joined();
    const names = async () => (await ann.read()).seats.map(({ name }) => name);
    await moderate('resetNames', bob.id);
    await deliverFrom(bob.stub);
    expect(await names()).toEqual(['Ann', bob.alias]);
    await bob.resign();
    await moderate('resetNames', ann.id);
    await deliverFrom(ann.stub);
    expect(await names()).toEqual([ann.alias, bob.alias]);
  });

  test('reaches a table with its log and its subscribers, also after the player has left', async () => {
    const { gameMaster, seat, stub } = await newTable();
    const [seated, gone] = [await seat('Rude One'), await seat('Rude Two')];
    await seated.roll();
    await gone.leave();
    await deliverFrom(stub);
    const subscriber = await gameMaster.subscribe();
    for (const { who } of [seated, gone]) {
      await moderate('resetNames', who.id);
      await deliverFrom(who.stub);
    }
    const shown = JSON.stringify([await gameMaster.read(), await gameMaster.log()]);
    expect(shown).not.toContain('Rude');
    for (const name of ['Gwen', seated.who.alias, gone.who.alias]) expect(shown).toContain(name);
    await until(() =>
      expect(JSON.stringify(subscriber.updates().at(-1))).toContain(seated.who.alias),
    );
    await subscriber.leave();
  });

  test('stores nothing for a player who has stored nothing', async () => {
    const guest = await newGuest();
    await moderate('resetNames', guest.id);
    expect(await storedIn(guest.stub())).toEqual({ records: {} });
  });
});

describe('excuseDay', () => {
  const excuse = ({ id }, date) => moderate('excuseDay', id, `date: "${date}"`);

  test('repairs a streak over a skipped and a lost date, and earns nothing', async () => {
    const guest = await newGuest();
    await win(guest, '2112-10-01', 3);
    travelTo('2112-10-03T12:00Z');
    await (await guest.startDaily('2112-10-03')).giveUp();
    await win(guest, '2112-10-04', 3);
    const read = () => guest.viewer('streak { current longest } standing { points played }');
    const standing = { points: 20, played: 3 };
    await excuse(guest, '2112-10-02');
    expect(await read()).toEqual({ streak: { current: 1, longest: 1 }, standing });
    for (const date of ['2112-10-03', '2112-10-03', '2112-10-04']) await excuse(guest, date);
    expect(await read()).toEqual({ streak: { current: 2, longest: 2 }, standing });
  });

  test('takes the latest open date, which can still be won, and no later one', async () => {
    travelTo('2112-11-01T10:00Z');
    const guest = await newGuest();
    expect((await excuse(guest, '2112-11-03')).reason).toBe('DATE_NOT_BEGUN');
    expect((await excuse(guest, '2112-11-02')).id).toBe(guest.id);
    await win(guest, '2112-11-02', 3);
    expect(await guest.viewer('streak { current }')).toEqual({ streak: { current: 1 } });
  });

  test('is erased with the player', async () => {
    const guest = await newGuest();
    await excuse(guest, '2026-12-01');
    await guest.erase();
    expect(await storedIn(guest.stub())).toEqual({ records: {} });
  });
});
