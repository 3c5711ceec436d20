// Sends the queue: the first mutation of each subject, and the next when that has been answered.
// Every open tab does so, which is safe because a mutation is idempotent under its key.
import { batch } from '@preact/signals';
import { Failure, type FailureReport, isTransient } from '../api/failure.ts';
import { request } from '../api/request.ts';
import { returnRowsToDrafts } from '../play/return-to-drafts.ts';
import { storedKeys } from '../storage.ts';
import type { Attempt } from './attempt.ts';
import { HANDLERS } from './handlers.ts';
import { migrateToQueue } from './migrate.ts';
import { type Outcome, publish } from './outcomes.ts';
import {
  isRefused,
  ownMutations,
  type PendingMutation,
  queue,
  RECORD_PREFIX,
  remove,
  updateMutation,
} from './queue.ts';

export function startSending(): void {
  for (const key of storedKeys(RECORD_PREFIX)) {
    ownMutations.set(key.slice(RECORD_PREFIX.length), undefined);
  }
  migrateToQueue();
  const inFlight = new Map<string, AbortController>();
  queue.subscribe((all) => {
    const due = dueAmong(all);
    // Abort an attempt that another tab has completed. A late retry could otherwise arrive after
    // the next mutation.
    for (const [key, sending] of inFlight) {
      if (due.some((mutation) => mutation.key === key)) continue;
      sending.abort();
      inFlight.delete(key);
    }
    for (const mutation of due.filter(({ key }) => !inFlight.has(key))) {
      const sending = new AbortController();
      inFlight.set(mutation.key, sending);
      queueMicrotask(() => void send(mutation, sending.signal));
    }
  });
}

/**
 * The mutations to send now. One that waits for a retry blocks the later ones of its subject, but a
 * refused one does not.
 */
function dueAmong(all: readonly PendingMutation[]): PendingMutation[] {
  const open = all.filter((mutation) => !isRefused(mutation));
  const bySubject = Map.groupBy(open, ({ subject, key }) => subject ?? key);
  return [...bySubject.values()].map(([first]) => first!).filter(({ failure }) => !failure);
}

async function send(mutation: PendingMutation, signal: AbortSignal): Promise<void> {
  const handler = HANDLERS[mutation.kind] as (input: unknown, attempt: Attempt) => Promise<unknown>;
  try {
    const result = await handler(mutation.input, attemptAt(mutation, signal));
    batch(() => {
      publish({ ...mutation, result } as Outcome);
      remove(mutation);
    });
  } catch (error) {
    if (signal.aborted) return;
    if (!(error instanceof Failure)) throw error;
    fail(mutation, { details: error.details, message: error.message });
  }
}

function attemptAt(mutation: PendingMutation, signal: AbortSignal): Attempt {
  const { key, guest, pinned } = mutation;
  return {
    key,
    guest,
    signal,
    unstored: ownMutations.get(key),
    request: (operation, variables, options) =>
      request(operation, variables, { signal, asGuest: guest, ...options }),
    pin(value): string {
      if (pinned === undefined) updateMutation(mutation, { pinned: value });
      return pinned ?? value;
    },
  };
}

function fail(mutation: PendingMutation, failure: FailureReport): void {
  batch(() => {
    updateMutation(mutation, { failure });
    if (isTransient(failure.details)) return;
    if (mutation.kind === 'guess') returnRowsToDrafts(mutation);
    publish({ ...mutation, failure } as Outcome);
  });
}

/** Takes a failed mutation out of the queue, at the person's request. */
export function discard(mutation: PendingMutation): void {
  batch(() => {
    remove(mutation);
    if (mutation.kind === 'guess' && !isRefused(mutation)) returnRowsToDrafts(mutation);
  });
}
