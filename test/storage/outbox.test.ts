// The outbox and the scheduler, through a player's object that has a result for its season.
import { evictDurableObject, runDurableObjectAlarm, runInDurableObject } from 'cloudflare:test';
import { env } from 'cloudflare:workers';
import { afterEach, expect, test, vi } from 'vitest';
import { Scheduler } from '../../src/storage/persistence/scheduler.ts';
import { alarmOf, newGuest, storedIn, travelTo } from '../support/players.ts';
import { until } from '../support/watchers.ts';

afterEach(() => vi.useRealTimers().restoreAllMocks());

const silenceLog = () => vi.spyOn(console, 'error').mockImplementation(() => {});

/** Puts `deliver` between an object and the seasons, until the mocks are restored. */
function intercept(stub, deliver) {
  return runInDurableObject(stub, (object) => {
    const seasons = object.env.SEASONS;
    vi.spyOn(seasons, 'get').mockImplementation((id) => ({
      receive: (messages) => deliver(() => seasons.getByName(id.name).receive(messages)),
    }));
  });
}

const standingOf = async (guest) => (await guest.viewer('standing { points played }')).standing;
const waiting = async (guest) =>
  Object.keys((await storedIn(guest.stub())).records).filter((name) => name.startsWith('outbox:'));

test('a result reaches its season by a real alarm', async () => {
  const guest = await newGuest();
  const today = new Date().toISOString();
  await (await guest.startDaily(today.slice(0, 10))).win(2);
  const selection = `standing(month: "${today.slice(0, 7)}") { points }`;
  await until(async () =>
    expect(await guest.viewer(selection)).toEqual({ standing: { points: 11 } }),
  );
  await until(async () => expect(await waiting(guest)).toEqual([]));
});

test('a message outlasts a dozen failed alarms and an eviction, and no guess fails with it', async () => {
  const log = silenceLog();
  travelTo('2101-01-03T00:00Z');
  const guest = await newGuest();
  const daily = await guest.startDaily('2101-01-03');
  await intercept(guest.stub(), () => Promise.reject(new Error('The season is down')));
  expect((await daily.win(4)).game.status).toBe('WON');
  const pauses = [];
  for (let tries = 0; tries < 14; tries++) {
    expect(await runDurableObjectAlarm(guest.stub())).toBe(true);
    const next = await alarmOf(guest.stub());
    pauses.push((next - Date.now()) / 1000);
    travelTo(next);
  }
  expect([pauses.slice(0, 3), pauses.at(-1)]).toEqual([[1, 2, 4], 3600]);
  expect(log.mock.calls.join()).toContain('The season is down');

  vi.restoreAllMocks();
  expect(await standingOf(guest)).toBeNull();
  await evictDurableObject(guest.stub());
  await runDurableObjectAlarm(guest.stub());
  expect(await standingOf(guest)).toEqual({ points: 9, played: 1 });
  expect([await waiting(guest), await alarmOf(guest.stub())]).toEqual([[], null]);
});

test('a message whose reply was lost is sent again, and counts once', async () => {
  silenceLog();
  travelTo('2101-02-01T00:00Z');
  const guest = await newGuest();
  await (await guest.startDaily('2101-02-01')).win(1);
  await intercept(guest.stub(), (deliver) =>
    deliver().then(() => Promise.reject(new Error('Lost'))),
  );
  await runDurableObjectAlarm(guest.stub());
  expect(await waiting(guest)).toHaveLength(1);
  vi.restoreAllMocks();
  travelTo(await alarmOf(guest.stub()));
  await runDurableObjectAlarm(guest.stub());
  expect([await standingOf(guest), await waiting(guest)]).toEqual([{ points: 12, played: 1 }, []]);
});

test('a deletion follows a result that was still waiting, and then nothing is left', async () => {
  travelTo('2101-03-01T00:00Z');
  const guest = await newGuest();
  await (await guest.startDaily('2101-03-01')).win(1);
  await guest.erase();
  await runDurableObjectAlarm(guest.stub());
  expect(await standingOf(guest)).toBeNull();
  expect(await storedIn(guest.stub())).toEqual({
    records: { spent: '["2101-03-01"]', name: expect.any(String) },
  });
  travelTo(await alarmOf(guest.stub()));
  await runDurableObjectAlarm(guest.stub());
  expect([await storedIn(guest.stub()), await alarmOf(guest.stub())]).toEqual([
    { records: {} },
    null,
  ]);
});

test('a task that throws holds up no other, and is tried again', async () => {
  silenceLog();
  travelTo('2101-04-01T00:00Z');
  await runInDurableObject(env.PLAYERS.getByName('tasks'), async (_, { storage }) => {
    let isDone = false;
    const failing = { dueAt: () => 0, run: () => Promise.reject(new Error('Broken')) };
    const sound = { dueAt: () => (isDone ? null : 0), run: () => (isDone = true) };
    await new Scheduler(storage, () => [failing, sound]).runDueTasks();
    expect([isDone, await storage.getAlarm()]).toEqual([true, Date.now() + 30_000]);
  });
});

test.each([
  ['is evicted', (stub) => evictDurableObject(stub)],
  ['stays in memory', () => travelTo(Date.now() + 120_000)],
])(
  'a deletion whose alarm was dropped goes on at the next read, if the object %s',
  async (_, wait) => {
    travelTo('2101-05-02T00:00Z');
    const guest = await newGuest();
    await (await guest.startDaily('2101-05-02')).win(1);
    await runDurableObjectAlarm(guest.stub());
    await guest.erase();
    // This is what the runtime does after its sixth failed retry.
    await runInDurableObject(guest.stub(), (_, { storage }) => storage.deleteAlarm());
    await wait(guest.stub());
    expect(await standingOf(guest)).not.toBeNull();
    await guest.viewer('stats { played }');
    expect(await runDurableObjectAlarm(guest.stub())).toBe(true);
    expect(await standingOf(guest)).toBeNull();
  },
);

test('an alarm that could not be set is set by the next request', async () => {
  silenceLog();
  travelTo('2101-06-01T00:00Z');
  const guest = await newGuest();
  const daily = await guest.startDaily('2101-06-01');
  await runInDurableObject(guest.stub(), (_, { storage }) => {
    vi.spyOn(storage, 'setAlarm').mockRejectedValueOnce(new Error('disk I/O error'));
  });
  await daily.giveUp();
  expect(await alarmOf(guest.stub())).toBeNull();
  await daily.read();
  expect(await alarmOf(guest.stub())).toBe(Date.now());
});
