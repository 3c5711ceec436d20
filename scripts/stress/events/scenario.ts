// Plays through kills while the webhook's receiver fails, hangs and recovers.
import assert from 'node:assert/strict';
import type { ServerResponse } from 'node:http';
import { EVENT_TYPES, type GamemasterEvent } from '../../../src/storage/events/event.ts';
import { inParallel, times } from '../../client.ts';
import { type Environment, type Plan, playThroughCrashes, type Scenario } from '../crashes.ts';
import { startReceiver } from '../receiver.ts';
import { eventually, tracesOf } from '../traces.ts';
import { MIN_STEPS_PER_PAIR, PlayerPair } from './player-pair.ts';

const GAMES_PER_PAIR = 10;
const REQUESTS_PER_PHASE = 8;

const ANSWERS = {
  accepted: (response: ServerResponse) => response.writeHead(204).end(),
  refused: (response: ServerResponse) => response.writeHead(500).end(),
  disconnected: (response: ServerResponse) => response.destroy(),
  unanswered: () => {},
};
type Outcome = keyof typeof ANSWERS;

/** The receiver cycles through these during play, and accepts every event afterwards. */
const PHASES: readonly Outcome[] = [
  'accepted',
  'refused',
  'accepted',
  'disconnected',
  'accepted',
  'accepted',
  'unanswered',
  'accepted',
];

interface Attempt {
  readonly event: GamemasterEvent;
  readonly outcome: Outcome;
}

export async function checkEvents(plan: Plan): Promise<void> {
  const attempts: Attempt[] = [];
  let hasRecovered = false;
  const receiver = await startReceiver((event, response) => {
    const phase = Math.floor(attempts.length / REQUESTS_PER_PHASE) % PHASES.length;
    const outcome = hasRecovered ? 'accepted' : PHASES[phase]!;
    attempts.push({ event, outcome });
    ANSWERS[outcome](response);
  });

  function eventsScenario(environment: Environment): Scenario {
    const count = Math.ceil(environment.size / GAMES_PER_PAIR);
    const pairs = times(count, (index) => new PlayerPair(environment, index));
    return {
      name: `The events of ${count} pairs`,
      minSteps: count * MIN_STEPS_PER_PAIR,
      play: async () => void (await Promise.all(pairs.map((pair) => pair.play()))),
      async verify() {
        hasRecovered = true;
        // This reads only the disk, so the alarms alone must finish the deliveries.
        const pending = ['events:', 'outbox:'];
        await eventually(() => assert.deepEqual(tracesOf(environment.server.folder, pending), []));
        const implied = await inParallel(16, pairs, (pair) => pair.impliedEvents());
        const secrets = pairs.flatMap((pair) => pair.secrets);
        verifyAttempts(attempts, implied.flat(), [...secrets, receiver.settings.WEBHOOK_SECRET]);
      },
    };
  }

  await playThroughCrashes(eventsScenario, plan, receiver.settings);
  receiver.stop();
}

function verifyAttempts(
  attempts: readonly Attempt[],
  implied: readonly object[],
  secrets: readonly string[],
): void {
  const byId = [...Map.groupBy(attempts, ({ event }) => event.id).values()];
  for (const repeats of byId) {
    for (const { event } of repeats) assert.deepEqual(event, repeats[0]!.event, 'a repeat differs');
    const wasAccepted = repeats.some(({ outcome }) => outcome === 'accepted');
    assert.ok(wasAccepted, `Given up: ${JSON.stringify(repeats[0]!.event)}`);
  }

  const received = byId.map(([first]) => ({ type: first!.event.type, data: first!.event.data }));
  const textsOf = (events: readonly object[]): Set<string> =>
    new Set(events.map((event) => JSON.stringify(event)));
  const [sent, wanted] = [textsOf(received), textsOf(implied)];
  const missing = [...wanted].filter((text) => !sent.has(text));
  const invented = [...sent].filter((text) => !wanted.has(text));
  assert.deepEqual({ missing, invented }, { missing: [], invented: [] });
  assert.equal(received.length, implied.length, 'an event was repeated under a new id');

  const everything = JSON.stringify(attempts);
  const leaked = secrets.filter((secret) => everything.includes(secret));
  assert.deepEqual(leaked, []);

  const outcomes = Map.groupBy(attempts, ({ outcome }) => outcome);
  assert.deepEqual(new Set(outcomes.keys()), new Set(PHASES), 'too few events for every phase');
  assert.deepEqual(new Set(received.map(({ type }) => type)), new Set(EVENT_TYPES));
  const counts = [...outcomes].map(([outcome, { length }]) => `${length} ${outcome}`);
  console.log(`${received.length} events took ${attempts.length} attempts: ${counts.join(', ')}`);
}
