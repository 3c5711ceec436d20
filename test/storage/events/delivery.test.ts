import { evictDurableObject, runDurableObjectAlarm, runInDurableObject } from 'cloudflare:test';
import { expect, test, vi } from 'vitest';
import { SEND_TIMEOUT_MS } from '../../../src/storage/events/send.ts';
import { fillLog } from '../../graphql/table/support.ts';
import { alarmOf, configure, DAY, newGuest, storedIn, travelTo } from '../../support/players.ts';
import {
  CRASH_RECOVERY_MS,
  eventRecordsIn,
  numbersOf,
  receiver,
  settle,
  setUpReceiver,
  status,
  TODAY,
  tableWithEvents,
  WEBHOOK,
  waitUntil,
} from './support.ts';

setUpReceiver();

const HOUR = 3_600_000;
const upTo = (last, first = 1) => Array.from({ length: last - first + 1 }, (_, at) => first + at);
const logged = () => receiver.log.map((line) => JSON.parse(line).message);
const fail = () => status(500);
const accept = () => status(204);

/** Follows the object's alarm until it makes another attempt. Returns the pause in seconds. */
async function nextRetry(stub) {
  const [start, attempts] = [Date.now(), receiver.attempts.length];
  while (receiver.attempts.length === attempts) {
    travelTo(await alarmOf(stub));
    await runDurableObjectAlarm(stub);
    await settle(stub);
  }
  return (Date.now() - start) / 1000;
}

async function waitFor(stub, milliseconds) {
  travelTo(Date.now() + milliseconds);
  await runDurableObjectAlarm(stub);
  await settle(stub);
}

async function restart(stub, settings = WEBHOOK) {
  await evictDurableObject(stub);
  await configure(stub, settings);
}

/** Makes the receiver hold each request until the returned function is called. */
function hang() {
  let isReleased = false;
  receiver.answer = () => waitUntil(() => isReleased).then(accept);
  return () => {
    isReleased = true;
  };
}

function shortenTimeout() {
  const realSetTimeout = setTimeout;
  vi.spyOn(globalThis, 'setTimeout').mockImplementation((action, delay) =>
    realSetTimeout(action, delay === SEND_TIMEOUT_MS ? 1 : delay),
  );
}

test('an event is sent without waiting for an alarm, and then deleted', async () => {
  const { stub, gameMaster } = await tableWithEvents();
  await gameMaster.roll();
  await waitUntil(async () => (await eventRecordsIn(stub())).length === 0);
  expect([numbersOf(receiver.accepted), receiver.log]).toEqual([[1], []]);
  expect(await alarmOf(stub())).toBe(Date.now() + CRASH_RECOVERY_MS);
  await waitFor(stub(), CRASH_RECOVERY_MS);
  expect([receiver.attempts.length, await alarmOf(stub())]).toEqual([1, null]);
});

test('an event is not sent before its cause is durable', async () => {
  const send = vi.fn(async () => {});
  const { stub, gameMaster } = await tableWithEvents({ EVENTS: { send } });
  let isDurable = false;
  const sync = await runInDurableObject(stub(), (_, { storage }) =>
    vi.spyOn(storage, 'sync').mockImplementation(() => waitUntil(() => isDurable)),
  );
  await gameMaster.roll();
  await waitUntil(() => sync.mock.calls.length + send.mock.calls.length > 0);
  expect(send).not.toHaveBeenCalled();
  isDurable = true;
  await settle(stub());
  expect(send).toHaveBeenCalledOnce();
});

test('retries back off up to an hour, outlast restarts, and repeat the same event', async () => {
  const { stub, gameMaster } = await tableWithEvents();
  receiver.answer = fail;
  await gameMaster.roll();
  await settle(stub());
  const pauses = [];
  for (let retries = 0; retries < 14; retries++) {
    if (retries % 5 === 0) await restart(stub());
    pauses.push(await nextRetry(stub()));
  }
  expect(pauses).toEqual([...upTo(11, 0).map((power) => 2 ** power), 3600, 3600]);
  receiver.answer = accept;
  await nextRetry(stub());
  // The receiver has verified each signature, which it does only within five minutes of signing.
  expect(receiver.attempts).toEqual(Array(16).fill(receiver.accepted[0]));
  expect(await eventRecordsIn(stub())).toEqual([]);

  receiver.answer = fail;
  await gameMaster.roll();
  await settle(stub());
  expect(await nextRetry(stub())).toBe(1);
  expect(receiver.attempts.at(-1).id).not.toBe(receiver.attempts[0].id);
});

test('a hanging receiver delays no move and no message between objects', async () => {
  const release = hang();
  const guest = await newGuest();
  await configure(guest.stub(), WEBHOOK);
  await (await guest.startDaily(TODAY)).win(2);
  await waitUntil(() => receiver.attempts.length === 1);
  expect((await (await guest.start()).win()).game.status).toBe('WON');
  await runDurableObjectAlarm(guest.stub());
  expect(await guest.viewer('standing { points }')).toEqual({ standing: { points: 11 } });
  expect([receiver.accepted, receiver.log]).toEqual([[], []]);
  release();
  await settle(guest.stub());
  expect(receiver.attempts).toHaveLength(1);
});

test('a webhook that does not answer in time is tried again', async () => {
  shortenTimeout();
  const { stub, gameMaster } = await tableWithEvents();
  receiver.answer = (_, signal) =>
    new Promise((_, reject) => signal.addEventListener('abort', () => reject(signal.reason)));
  await gameMaster.roll();
  await settle(stub());
  expect(logged()).toEqual(['The webhook did not answer in time']);
  receiver.answer = accept;
  await nextRetry(stub());
  expect(numbersOf(receiver.accepted)).toEqual([1]);
});

test('a queue that hangs, fails or throws is tried again, and holds up no webhook', async () => {
  shortenTimeout();
  const send = vi
    .fn(async () => {})
    .mockReturnValueOnce(new Promise(() => {}))
    .mockRejectedValueOnce(new Error('Too Many Requests'))
    .mockImplementationOnce(() => {
      throw new Error('Broken');
    });
  const { stub, gameMaster } = await tableWithEvents({ ...WEBHOOK, EVENTS: { send } });
  await gameMaster.roll();
  await settle(stub());
  expect(receiver.accepted).toHaveLength(1);
  for (let retries = 0; retries < 3; retries++) await nextRetry(stub());
  expect(logged()).toEqual(['The queue did not answer in time', 'Too Many Requests', 'Broken']);
  expect(send.mock.calls).toEqual(Array(4).fill([receiver.accepted[0], { contentType: 'json' }]));
  expect(await eventRecordsIn(stub())).toEqual([]);
});

test('events that are always refused hold up no other', async () => {
  const table = await tableWithEvents();
  receiver.answer = fail;
  await fillLog(table, 61);
  await settle(table.stub());
  expect(numbersOf(receiver.attempts)).toEqual(upTo(61));

  receiver.answer = ({ data }) => (data.number <= 60 ? fail() : accept());
  expect(await nextRetry(table.stub())).toBe(1);
  expect(numbersOf(receiver.accepted)).toEqual([61]);

  // New events go out at once, also after a restart, and cause no early retry of the others.
  await restart(table.stub());
  receiver.attempts = [];
  await fillLog(table, 7);
  await settle(table.stub());
  expect(numbersOf(receiver.attempts)).toEqual(upTo(68, 62));
});

test('one run makes fewer than the 50 requests that the free plan allows', async () => {
  const table = await tableWithEvents();
  await fillLog(table, 60);
  await waitUntil(async () => (await alarmOf(table.stub())) === Date.now());
  expect(receiver.attempts).toHaveLength(45);
  await settle(table.stub());
  expect(numbersOf(receiver.attempts)).toEqual(upTo(60));
});

test('an event is dropped after three days, and that is logged', async () => {
  const { stub, gameMaster } = await tableWithEvents();
  receiver.answer = fail;
  await gameMaster.roll();
  await settle(stub());
  await waitFor(stub(), 3 * DAY - HOUR);
  await gameMaster.roll();
  await settle(stub());
  expect(logged().join()).not.toContain('Dropped');
  await waitFor(stub(), HOUR);
  expect(logged().at(-1)).toBe('Dropped events that could not be delivered: 1');
  receiver.answer = accept;
  await nextRetry(stub());
  expect([numbersOf(receiver.accepted), await eventRecordsIn(stub())]).toEqual([[2], []]);
});

test('beyond 10,000 waiting events the oldest are dropped, and that is logged', async () => {
  const { stub } = await tableWithEvents();
  receiver.answer = fail;
  const waiting = () =>
    runInDurableObject(stub(), (_, { storage }) =>
      [...storage.kv.list({ prefix: 'events:waiting:' })].map(([, json]) => JSON.parse(json)),
    );
  await runInDurableObject(stub(), (object) =>
    object.commit(null, () => {
      for (const number of upTo(10_007))
        object.events.emit({ type: 'table.entry', data: { number } });
    }),
  );
  await waitUntil(async () => (await alarmOf(stub())) === Date.now());
  expect(logged().filter((message) => message.startsWith('Dropped'))).toEqual([
    'Dropped events that could not be delivered: 7',
  ]);
  expect(numbersOf(await waiting())).toEqual(upTo(10_007, 8));
});

test('events that wait when their destination is removed are dropped in the end', async () => {
  const { stub, gameMaster } = await tableWithEvents();
  receiver.answer = fail;
  await gameMaster.roll();
  await settle(stub());
  await restart(stub(), {});
  await waitFor(stub(), HOUR);
  expect(logged().at(-1)).toBe('Events are waiting, but have no destination');
  await restart(stub(), { WEBHOOK_URL: WEBHOOK.WEBHOOK_URL });
  await waitFor(stub(), 3 * DAY);
  expect([receiver.attempts.length, await eventRecordsIn(stub())]).toEqual([1, []]);
});

test('a redirect is not followed, and counts as a failure', async () => {
  const { stub, gameMaster } = await tableWithEvents();
  receiver.answer = () => Response.redirect('https://receiver.test/elsewhere', 307);
  await gameMaster.roll();
  await settle(stub());
  expect(fetch.mock.calls.map(([, { redirect }]) => redirect)).toEqual(['manual']);
  expect(logged()).toEqual(['The webhook answered with status 307']);
  expect(await nextRetry(stub())).toBe(1);
});

test("the log holds neither the webhook's address nor its secret", async () => {
  const { stub, gameMaster } = await tableWithEvents();
  receiver.answer = () => {
    throw new TypeError(`Fetch API cannot load: ${WEBHOOK.WEBHOOK_URL}`);
  };
  await gameMaster.roll();
  await settle(stub());
  expect(logged()).toEqual(['The webhook could not be reached']);
  for (const secret of ['receiver.test', 'private-path', WEBHOOK.WEBHOOK_SECRET.slice(6)]) {
    expect(receiver.log.join()).not.toContain(secret);
  }
});

const DELETIONS = {
  async table() {
    const { stub, gameMaster } = await tableWithEvents();
    await gameMaster.roll();
    return { stub, type: 'table.entry', remove: gameMaster.delete };
  },
  async player() {
    const guest = await newGuest();
    await configure(guest.stub(), WEBHOOK);
    await guest.start();
    return { stub: guest.stub, type: 'player.deleted', remove: guest.erase };
  },
};

async function expectErased(stub) {
  await waitFor(stub, CRASH_RECOVERY_MS);
  const size = await runInDurableObject(stub, (_, { storage }) => storage.sql.databaseSize);
  expect([await storedIn(stub), await alarmOf(stub)]).toEqual([{ records: {} }, null]);
  expect(size).toBeLessThanOrEqual(8192);
}

test.each(Object.keys(DELETIONS))(
  'a failed event outlives its %s, whose object is erased afterwards',
  async (kind) => {
    receiver.answer = fail;
    const { stub, type, remove } = await DELETIONS[kind]();
    await remove();
    await settle(stub());
    await nextRetry(stub());
    await restart(stub());
    receiver.answer = accept;
    await nextRetry(stub());
    expect(receiver.accepted.map((event) => event.type)).toEqual([type]);
    await expectErased(stub());
  },
);

test.each(Object.keys(DELETIONS))(
  'an event that is being sent outlives its %s, whose object is erased afterwards',
  async (kind) => {
    const release = hang();
    const { stub, type, remove } = await DELETIONS[kind]();
    await remove();
    await runDurableObjectAlarm(stub());
    expect(await eventRecordsIn(stub())).toHaveLength(1);
    release();
    await settle(stub());
    expect(receiver.attempts.map((event) => event.type)).toEqual([type]);
    await expectErased(stub());
  },
);
