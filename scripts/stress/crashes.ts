import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { seededSource } from '../../src/random/seeded.ts';
import { uniformBelow } from '../../src/random/source.ts';
import { Counters } from './device.ts';
import { KillableServer } from './killable-server.ts';
import type { WebhookSettings } from './receiver.ts';

export interface Plan {
  readonly size: number;
  readonly kills: number;
  readonly seed: string;
}

/** The server and the settings that a scenario runs with. */
export interface Environment {
  readonly server: KillableServer;
  readonly counters: Counters;
  readonly seed: string;
  /** The number of games to play. Other scenarios scale their work to about the same amount. */
  readonly size: number;
}

/** Many clients that play at once, and keep their own record of it. */
export interface Scenario {
  readonly name: string;
  /** A lower bound on `counters.acknowledged` at the end of play, used to spread the kills. */
  readonly minSteps: number;
  play(): Promise<void>;
  /** Throws unless the server holds exactly what the clients recorded. */
  verify(): Promise<void>;
}

/** Plays a scenario while the server is killed again and again, and then verifies it. */
export async function playThroughCrashes(
  setUp: (environment: Environment) => Scenario,
  { size, kills, seed }: Plan,
  webhook?: WebhookSettings,
): Promise<void> {
  const server = new KillableServer(webhook);
  process.on('exit', () => server.dispose());
  await server.start();
  const counters = new Counters();
  const scenario = setUp({ server, counters, seed, size });

  let playing = true;
  async function crashAtRandom(): Promise<void> {
    const random = seededSource(seed);
    // Kills are timed by the number of moves made, so that they fall during play on any machine.
    const stretch = Math.floor(scenario.minSteps / kills);
    for (let kill = 0; kill < kills; kill++) {
      const moment = Math.max(
        kill * stretch + uniformBelow(random, stretch),
        counters.acknowledged + 1,
      );
      while (playing && counters.acknowledged < moment) await sleep(1);
      assert.ok(playing, `${scenario.name} ended after only ${kill} kills`);
      await server.crashAndRestart();
    }
  }
  const play = scenario.play().then(() => {
    playing = false;
  });
  await Promise.all([play, crashAtRandom()]);

  // One more restart, so that the checks read from the disk and not from memory.
  await server.crashAndRestart();
  await scenario.verify();
  server.dispose();
  console.log(`${scenario.name} are intact after ${kills} kills in play and one after:`, {
    ...counters,
  });
}
