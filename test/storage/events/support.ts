import { runDurableObjectAlarm, runInDurableObject } from 'cloudflare:test';
import { Webhook } from 'standardwebhooks';
import { afterEach, beforeEach, vi } from 'vitest';
import { newTable } from '../../graphql/table/support.ts';
import { configure, storedIn, travelTo } from '../../support/players.ts';

export const TODAY = '2102-03-04';
export const WEBHOOK = {
  WEBHOOK_URL: 'https://receiver.test/hooks/private-path',
  WEBHOOK_SECRET: `whsec_${btoa('a key that only these tests use')}`,
};

export const status = (code) => new Response(null, { status: code });

/**
 * Stands in for the webhook's server. `answer` says what it does with an event. `attempts` are all
 * the events that it was sent, and `accepted` those that it answered with success.
 */
export const receiver = {};

/**
 * Gives each test a new receiver, a record of the log, and a clock that stands still in the future.
 * No alarm then fires by itself.
 */
export function setUpReceiver() {
  beforeEach(() => {
    travelTo(`${TODAY}T12:00Z`);
    Object.assign(receiver, { attempts: [], accepted: [], log: [], answer: () => status(204) });
    for (const level of ['error', 'warn', 'log']) {
      vi.spyOn(console, level).mockImplementation((line) => receiver.log.push(line));
    }
    vi.spyOn(globalThis, 'fetch').mockImplementation(async (_, { body, headers, signal }) => {
      const event = new Webhook(WEBHOOK.WEBHOOK_SECRET).verify(body, headers);
      receiver.attempts.push(event);
      const response = await receiver.answer(event, signal);
      if (response.ok) receiver.accepted.push(event);
      return response;
    });
  });
  afterEach(() => vi.useRealTimers().restoreAllMocks());
}

/** Unlike `vi.waitFor`, this does not move the fake clock. */
export async function waitUntil(condition) {
  while (!(await condition())) await scheduler.wait(2);
}

/** While events are being sent, the next run is due after this time, in case of a crash. */
export const CRASH_RECOVERY_MS = 15_000;

/** Lets an object send all that is due, running its alarm whenever the runtime would. */
export function settle(stub) {
  return waitUntil(async () => {
    const dueAt = await runInDurableObject(stub, ({ events }) => events.dueAt());
    if (dueAt === null) return true;
    if (dueAt <= Date.now()) await runDurableObjectAlarm(stub);
    return dueAt > Date.now() && dueAt !== Date.now() + CRASH_RECOVERY_MS;
  });
}

/** The type and data of the events that were accepted since the last call. */
export async function eventsFrom(stub) {
  await settle(stub);
  return receiver.accepted.splice(0).map(({ type, data }) => ({ type, data }));
}

export async function eventRecordsIn(stub) {
  return Object.keys((await storedIn(stub)).records).filter((key) => key.startsWith('events:'));
}

/** A table that sends events to the receiver. */
export async function tableWithEvents(settings = WEBHOOK) {
  const table = await newTable();
  await configure(table.stub(), settings);
  return table;
}

export const numbersOf = (events) => events.map(({ data }) => data.number);
