import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { seededSource } from '../../src/random/seeded.ts';
import { uniformBelow } from '../../src/random/source.ts';
import { inParallel, times } from '../client.ts';
import { MortalServer } from './mortal-server.ts';
import { Player, ROWS, tally } from './player.ts';

/** Plays all games at once while the server is killed, and then checks each against its record. */
export async function playThroughCrashes(
  games: number,
  kills: number,
  seed: string,
): Promise<void> {
  const server = new MortalServer();
  process.on('exit', () => server.dispose());
  await server.start();
  const players = times(games, (index) => new Player(server.url, seededSource(`${seed}/${index}`)));

  let playing = true;
  async function crashAtRandom(): Promise<void> {
    const chance = seededSource(seed);
    // Moments are counted in guesses, so that on a machine of any speed each falls during play.
    const stretch = Math.floor((0.8 * games * ROWS) / kills);
    for (let kill = 0; kill < kills; kill++) {
      const moment = Math.max(
        kill * stretch + uniformBelow(chance, stretch),
        tally.acknowledged + 1,
      );
      while (playing && tally.acknowledged < moment) await sleep(1);
      assert.ok(playing, `The games ended after only ${kill} kills`);
      await server.crashAndRestart();
    }
  }
  const play = Promise.all(players.map((player) => player.play())).then(() => {
    playing = false;
  });
  await Promise.all([play, crashAtRandom()]);

  // Once more, so that what is checked comes from the disk.
  await server.crashAndRestart();
  await inParallel(16, players, (player) => player.verify());
  console.log(`${games} games are whole after ${kills} kills in play and one after:`, tally);
}
