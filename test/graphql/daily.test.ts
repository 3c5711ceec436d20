import { evictDurableObject, runDurableObjectAlarm } from 'cloudflare:test';
import { env } from 'cloudflare:workers';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { ask, refusalOf } from '../support/api.ts';
import { handleOn } from '../support/games.ts';
import { newGuest, storedIn, travelTo } from '../support/players.ts';

afterEach(() => vi.useRealTimers());

// Each test has a month of its own, far ahead, so that alarms run only when the test says so.
const deliver = (...guests) => Promise.all(guests.map(({ stub }) => runDurableObjectAlarm(stub())));
const START = 'mutation ($date: Date!) { startDaily(date: $date) { game { id } } }';
const STANDING = 'rank points played player { id }';

async function winnerOf(date, row) {
  const guest = await newGuest();
  await (await guest.startDaily(date)).win(row);
  await deliver(guest);
  return guest;
}

describe('a daily game', () => {
  test('is one game on every device, and a secret of its own for each player', async () => {
    travelTo('2100-01-02T12:00Z');
    const [guest, other] = [await newGuest(), await newGuest()];
    const [one, again] = await Promise.all([1, 2].map(() => guest.startDaily('2100-01-02')));
    expect(again.game).toEqual(one.game);
    expect(one.game).toMatchObject({ dailyDate: '2100-01-02', secret: null });
    expect(await guest.viewer('dailyGame { id } games { nodes { id } }')).toEqual({
      dailyGame: { id: one.id },
      games: { nodes: [{ id: one.id }] },
    });
    expect(await other.viewer('dailyGame { id }')).toEqual({ dailyGame: null });
    const secrets = new Set();
    for (const player of [guest, other, await newGuest(), await newGuest()]) {
      secrets.add((await (await player.startDaily('2100-01-02')).giveUp()).game.secret.text);
    }
    expect(secrets.size).toBeGreaterThan(1);
    // An ended game stays ended: there is no blank board to play again.
    expect((await guest.startDaily('2100-01-02')).game.status).toBe('GAVE_UP');
  });

  test('takes no hints, no moves from others, and cannot be deleted alone', async () => {
    travelTo('2100-02-01T12:00Z');
    const daily = await (await newGuest()).startDaily('2100-02-01');
    const strangers = [(await newGuest()).handleOn(daily.id), handleOn(daily.id, 'token', 'token')];
    const tries = [daily.hint(), daily.remove()];
    for (const each of strangers) tries.push(each.guess('1111'), each.giveUp(), each.remove());
    for (const refusal of await Promise.all(tries)) expect(refusal.code).toBe('FORBIDDEN');
    expect(await daily.read()).toMatchObject({ version: 1 });
  });

  test('needs a player, and a date that it is somewhere', async () => {
    travelTo('2100-03-10T12:00Z');
    const guest = await newGuest();
    expect((await refusalOf(START, { date: '2100-03-10' })).code).toBe('UNAUTHENTICATED');
    for (const date of ['2100-03-09', '2100-03-12', '10.3.2100']) {
      expect((await guest.refusalOf(START, { date })).code).toBe('INVALID_INPUT');
    }
    expect((await guest.startDaily('2100/3/11')).game.dailyDate).toBe('2100-03-11');
  });

  test('that is finished after midnight counts, and does not block the next', async () => {
    travelTo('2100-04-30T23:59Z');
    const guest = await newGuest();
    const late = await guest.startDaily('2100-04-30');
    travelTo('2100-05-01T23:59Z');
    await (await guest.startDaily('2100-05-01')).win(3);
    await late.win(5);
    await deliver(guest);
    expect(
      await guest.viewer(`streak { current longest } stats { won }
        april: standing(month: "2100-04") { points } may: standing { points }`),
    ).toEqual({
      streak: { current: 2, longest: 2 },
      stats: { won: 2 },
      april: { points: 8 },
      may: { points: 10 },
    });
  });

  test('is found again and listed, in whichever order the games of two months end', async () => {
    const guest = await newGuest();
    travelTo('2101-05-31T11:00Z');
    const dates = ['2101-05-30', '2101-05-31', '2101-06-01'];
    const games = [];
    for (const date of dates) games.push(await guest.startDaily(date));
    const ordinary = await guest.start();
    const listed = async (status) =>
      (await guest.viewer(`games(status: ${status}) { nodes { id } }`)).games.nodes.map(
        ({ id }) => id,
      );
    const newestFirst = games.map(({ id }) => id).reverse();
    expect(await listed('PLAYING')).toEqual([ordinary.id, ...newestFirst]);
    for (const index of [0, 2, 1]) {
      await games[index].win();
      await evictDurableObject(guest.stub());
      for (const [at, date] of dates.entries()) {
        expect((await guest.startDaily(date)).id).toBe(games[at].id);
      }
    }
    expect(await listed('PLAYING')).toEqual([ordinary.id]);
    expect(await listed('WON')).toEqual(newestFirst);
    expect(await guest.viewer('streak { current }')).toEqual({ streak: { current: 3 } });
    await deliver(guest);
    await guest.erase();
    await deliver(guest);
    for (const month of ['2101-05', '2101-06']) {
      expect((await storedIn(env.SEASONS.getByName(month))).standings).toEqual([]);
    }
  });

  test('that ends too late scores nothing', async () => {
    travelTo('2100-06-10T12:00Z');
    const guest = await newGuest();
    const daily = await guest.startDaily('2100-06-10');
    travelTo('2100-06-12T00:00Z');
    expect((await daily.win()).game.status).toBe('WON');
    await deliver(guest);
    expect(await guest.viewer('streak { longest } standing { points }')).toEqual({
      streak: { longest: 0 },
      standing: null,
    });
  });
});

describe('a season', () => {
  test('ranks by points, by page and among friends, and counts each day', async () => {
    travelTo('2100-07-05T12:00Z');
    const winners = [];
    for (const row of [2, 4, 4, 6]) winners.push(await winnerOf('2100-07-05', row));
    const [quitter, idler] = [await newGuest(), await newGuest()];
    await (await quitter.startDaily('2100-07-05')).giveUp();
    await idler.startDaily('2100-07-05');
    await deliver(quitter);
    await evictDurableObject(env.SEASONS.getByName('2100-07'));

    const page = `query ($after: String) { season { players standings(first: 2, after: $after) {
      nodes { ${STANDING} } pageInfo { hasNextPage endCursor } } } }`;
    const standings = [];
    for (let pageInfo = { hasNextPage: true }; pageInfo.hasNextPage; ) {
      const { season } = await ask(page, { after: pageInfo.endCursor });
      expect(season.players).toBe(5);
      standings.push(...season.standings.nodes);
      pageInfo = season.standings.pageInfo;
    }
    expect(standings.map(({ rank, points }) => `${rank}:${points}`).join(' ')).toBe(
      '1:11 2:9 2:9 4:7 5:0',
    );
    expect(new Set(standings.map(({ player }) => player.id)).size).toBe(5);

    const ids = [quitter.id, idler.id, winners[0].id.toUpperCase(), quitter.id, 'nonsense'];
    const friends = `query ($ids: [ID!]!) { season { standingsOf(playerIds: $ids) { ${STANDING} } } }`;
    expect((await ask(friends, { ids })).season.standingsOf).toEqual([standings[0], standings[4]]);
    expect((await refusalOf(friends, { ids: Array(101).fill('a') })).limit).toBe(100);
    expect(await winners[3].viewer(`standing { ${STANDING} }`)).toEqual({ standing: standings[3] });
    expect((await ask('{ daily { date played distribution { guesses games } } }')).daily).toEqual({
      date: '2100-07-05',
      played: 5,
      distribution: [
        { guesses: 2, games: 1 },
        { guesses: 4, games: 2 },
        { guesses: 6, games: 1 },
      ],
    });
  });

  test('that nobody played in is empty, and reading it stores nothing', async () => {
    const { season } = await ask(
      '{ season(month: "1999-1") { month players standings { nodes { id } } } }',
    );
    expect(season).toEqual({ month: '1999-01', players: 0, standings: { nodes: [] } });
    expect(await storedIn(env.SEASONS.getByName('1999-01'))).toEqual({ records: {} });
  });

  test('forgets a deleted player, who gets no second try and can start afresh', async () => {
    travelTo('2100-08-02T12:00Z');
    const guest = await winnerOf('2100-08-02', 1);
    await guest.erase();
    await deliver(guest);
    const figures = '{ season { players } daily(date: "2100-08-02") { played } }';
    expect(await ask(figures)).toEqual({ season: { players: 0 }, daily: { played: 0 } });
    const kept = await storedIn(env.SEASONS.getByName('2100-08'));
    expect(JSON.stringify(kept)).not.toContain(guest.id);
    expect((await guest.refusalOf(START, { date: '2100-08-02' })).code).toBe('CONFLICT');

    travelTo('2100-08-03T12:00Z');
    await (await guest.startDaily('2100-08-03')).win(3);
    await deliver(guest);
    expect(await guest.viewer('standing { points played } streak { longest }')).toEqual({
      standing: { points: 10, played: 1 },
      streak: { longest: 1 },
    });
  });

  test('ignores repeats, and messages that have been overtaken', async () => {
    travelTo('2100-09-02T12:00Z');
    const season = env.SEASONS.getByName('2100-09');
    const result = (playerId, life, day, wonIn) => {
      return { kind: 'dailyResult', playerId, life, date: `2100-09-0${day}`, wonIn };
    };
    const erased = (playerId, life) => ({ kind: 'playerErased', playerId, life });
    await season.receive([result('aa', '1-a', 1, 3), result('aa', '1-a', 1, 3)]);
    await season.receive([
      result('bb', '1-b', 1, 1),
      erased('bb', '1-b'),
      result('bb', '1-b', 1, 1),
    ]);
    await season.receive([
      result('cc', '1-c', 1, 1),
      result('cc', '2-c', 2, 5),
      erased('cc', '1-c'),
    ]);
    const { standings } = (
      await ask('{ season(month: "2100-09") { standings { nodes { points played } } } }')
    ).season;
    expect(standings.nodes).toEqual([
      { points: 10, played: 1 },
      { points: 8, played: 1 },
    ]);
  });
});
