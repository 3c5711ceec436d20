import { runDurableObjectAlarm } from 'cloudflare:test';
import { env } from 'cloudflare:workers';
import { afterEach, expect, test, vi } from 'vitest';
import { alarmOf, configure, DAY, newGuest, storedIn, travelTo } from '../support/players.ts';

afterEach(() => vi.useRealTimers());

/** Moves the clock on to a moment, and runs each alarm on the way when it is due. */
async function waitUntil(stub, moment) {
  const end = new Date(moment).getTime();
  for (let next = await alarmOf(stub); next !== null && next <= end; next = await alarmOf(stub)) {
    travelTo(Math.max(next, Date.now()));
    await runDurableObjectAlarm(stub);
  }
  travelTo(end);
}

async function guestKeptFor(RETENTION_DAYS) {
  const guest = await newGuest();
  await configure(guest.stub(), { RETENTION_DAYS });
  return guest;
}

test("each of a player's games expires by its own last change, and the player after the last", async () => {
  travelTo('2102-01-01T00:00Z');
  const guest = await guestKeptFor(10);
  const [idle, played] = [await guest.start('idempotencyKey: "1"'), await guest.start()];
  await waitUntil(guest.stub(), '2102-01-06T00:00Z');
  await played.giveUp();
  await waitUntil(guest.stub(), '2102-01-10T23:59Z');
  expect(await idle.read()).not.toBeNull();
  await waitUntil(guest.stub(), '2102-01-11T03:00Z');
  expect([await idle.read(), (await played.read()).status]).toEqual([null, 'GAVE_UP']);
  await waitUntil(guest.stub(), '2102-01-22T00:00Z');
  expect([await storedIn(guest.stub()), await alarmOf(guest.stub())]).toEqual([
    { records: {} },
    null,
  ]);
});

test('a daily game stays while it can count, and its player while they have a standing', async () => {
  travelTo('2102-02-06T00:00Z');
  const guest = await guestKeptFor(0.5);
  const daily = await guest.startDaily('2102-02-06');
  await waitUntil(guest.stub(), '2102-02-07T23:59Z');
  await daily.win(3);
  await waitUntil(guest.stub(), '2102-02-20T00:00Z');
  expect(await daily.read()).toBeNull();
  expect(await guest.viewer('standing { points }')).toEqual({ standing: { points: 10 } });
  await guest.erase();
  await waitUntil(guest.stub(), Date.now() + 1);
  expect(await guest.viewer('standing { points }')).toEqual({ standing: null });
});

test('a season expires by its last result', async () => {
  travelTo('2102-03-06T00:00Z');
  const season = env.SEASONS.getByName('2102-03');
  await configure(season, { RETENTION_DAYS: 40 });
  const guest = await newGuest();
  await (await guest.startDaily('2102-03-06')).win();
  await runDurableObjectAlarm(guest.stub());
  await waitUntil(season, Date.now() + 40 * DAY - 1);
  expect((await storedIn(season)).standings).toHaveLength(1);
  await waitUntil(season, Date.now() + 1);
  expect(await storedIn(season)).toEqual({ records: {} });
});

test.each([
  ['MATCHES', 'createMatch { match { id } }'],
  ['TABLES', 'openTable(title: "Inn") { table { id } }'],
])(
  'a room of %s keeps its player, and a pointer that a crash left does not',
  async (binding, open) => {
    travelTo('2102-04-01T00:00Z');
    const [seated, stranded] = [await guestKeptFor(1), await guestKeptFor(1)];
    await seated.ask(`mutation { ${open} }`);
    const [{ object_id: objectId }] = (await storedIn(seated.stub())).rooms;
    await stranded.stub().addRoom({ binding, objectId, invitation: null }, null);
    const room = env[binding].get(env[binding].idFromString(objectId));
    for (const day of [2, 3]) {
      for (const stub of [seated.stub(), stranded.stub(), room]) {
        await waitUntil(stub, `2102-04-0${day}T00:00Z`);
      }
    }
    expect((await storedIn(seated.stub())).rooms).toHaveLength(1);
    expect(await storedIn(stranded.stub())).toEqual({ records: {} });
  },
);

test('a pointer that a late roomGone message deleted during a join is written again', async () => {
  const { stub } = await newGuest();
  const room = { binding: 'TABLES', objectId: 'ab'.repeat(32), invitation: null };
  const { life } = JSON.parse(await stub().addRoom(room, null)).value;
  await stub().receive([{ kind: 'roomGone', objectId: room.objectId }]);
  await stub().confirmRoom(room, life);
  expect((await storedIn(stub())).rooms).toMatchObject([{ object_id: room.objectId }]);
});

test('by default a game sets no alarm', async () => {
  const guest = await newGuest();
  await (await guest.start()).win();
  expect(await alarmOf(guest.stub())).toBeNull();
});
