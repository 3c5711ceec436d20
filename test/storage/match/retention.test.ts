import { runDurableObjectAlarm, runInDurableObject } from 'cloudflare:test';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import {
  create,
  guessing,
  HOUR,
  join,
  joined,
  waiting,
  watchingMatch,
} from '../../graphql/match/support.ts';
import { alarmOf, configure, DAY, storedIn, travelTo } from '../../support/players.ts';
import { TRANSPORTS, until, watching } from '../../support/watchers.ts';

// Far ahead of the real clock, so that no alarm fires by itself.
beforeEach(() => travelTo('2106-01-01T00:00Z'));
afterEach(() => vi.useRealTimers().restoreAllMocks());

/** Moves the clock on, and runs the match's alarm if it is due by then. */
async function wait({ stub }, ms) {
  travelTo(Date.now() + ms);
  if (((await alarmOf(stub())) ?? Number.POSITIVE_INFINITY) <= Date.now()) {
    await runDurableObjectAlarm(stub());
  }
}

async function keptFor(RETENTION_DAYS, scene) {
  await configure(scene.stub(), { RETENTION_DAYS });
  return scene;
}

const roomsOf = async (guest) => (await storedIn(guest.stub())).rooms;

test('the end of a match reaches both players, and by default nothing more happens', async () => {
  const scene = await joined();
  await scene.ann.resign();
  await wait(scene, 0);
  for (const player of [scene.ann, scene.bob]) {
    expect(await roomsOf(player)).toMatchObject([{ is_over: 1 }]);
  }
  expect(await alarmOf(scene.stub())).toBeNull();
  expect(Object.keys((await storedIn(scene.stub())).records)).toEqual(['match']);
});

test('a match goes a whole period after its last change, with its watchers and pointers', async () => {
  const scene = await keptFor(30, await guessing());
  const { id, ann, bob, stub } = scene;
  await ann.guess('3333');
  await wait(scene, 20 * DAY);
  const match = await bob.guess('3333');
  await wait(scene, 30 * DAY - 1);
  expect(await ann.read()).toEqual(match);

  const watchers = [
    await TRANSPORTS.socket(watchingMatch(id)),
    await TRANSPORTS.socket(watching(match.seats[0].game.id)),
  ];
  await until(() => expect(watchers.map(({ results }) => results.length)).toEqual([1, 1]));
  await wait(scene, 1);
  await until(() => expect(watchers.map(({ done }) => done)).toEqual([true, true]));
  const codes = watchers.map(({ results }) => results[1].errors[0].extensions.code);
  expect(codes).toEqual(['NOT_FOUND', 'GAME_NOT_FOUND']);
  expect([await ann.read(), await roomsOf(ann), await roomsOf(bob)]).toEqual([null, [], []]);
  expect([await storedIn(stub()), await alarmOf(stub())]).toEqual([{ records: {} }, null]);
});

test('a short period leaves a day to claim a match, and applies once it is over', async () => {
  const scene = await keptFor(0.5, await joined());
  await scene.ann.setSecret('1111');
  await wait(scene, 95 * HOUR);
  expect(await scene.ann.claim()).toMatchObject({ status: 'FORFEITED' });
  await wait(scene, 11 * HOUR);
  expect(await scene.ann.read()).toMatchObject({ status: 'FORFEITED' });
  await wait(scene, HOUR);
  expect(await scene.ann.read()).toBeNull();
});

test('a key and an invitation go with their match, even while its players cannot be told', async () => {
  vi.spyOn(console, 'error').mockImplementation(() => {});
  const scene = await keptFor(1, await waiting({ key: '1' }));
  await scene.ann.resign();
  const down = await runInDurableObject(scene.stub(), ({ env }) => {
    const spy = vi.spyOn(env.PLAYERS, 'get').mockImplementation(() => ({
      receive: () => Promise.reject(new Error('The player is down')),
    }));
    return () => spy.mockRestore();
  });
  await wait(scene, DAY);
  down();
  expect(Object.keys((await storedIn(scene.stub())).records)).toEqual([
    `outbox:PLAYERS:${scene.ann.id}`,
  ]);

  expect(await join(scene.bob, scene.invitation)).toMatchObject({ code: 'NOT_FOUND' });
  const { match, invitation } = await create(scene.ann, { name: 'Ann', key: '1' });
  expect([match.status, match.id === scene.id, invitation === scene.invitation]).toEqual([
    'WAITING',
    false,
    false,
  ]);
  await wait(scene, HOUR);
  expect(await storedIn(scene.stub())).toEqual({ records: {} });
  expect(await roomsOf(scene.ann)).toMatchObject([{ object_id: match.id.slice(1) }]);
});
