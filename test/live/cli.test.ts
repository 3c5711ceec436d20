import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { ask, READ, start } from '../support/live.ts';

const BIN = 'bin/gamemaster.js';

async function serve(...args) {
  const child = spawn('node', [BIN, '--port', '0', ...args], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  onTestFinished(() => child.kill());
  const [greeting] = await once(child.stdout, 'data');
  const url = /http:\S+\/graphql/.exec(greeting)[0];
  return { url, greeting: String(greeting), stop: () => child.kill() && once(child, 'exit') };
}

test('games survive a restart, in the folder that it names', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'gamemaster-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const first = await serve('--persist-to', folder);
  expect(first.greeting).toContain(folder);
  const { gameId, play } = await start(first.url);
  const { game } = (await play('5555')).guess;
  await first.stop();
  await expect(fetch(first.url)).rejects.toThrow();

  const second = await serve('--persist-to', folder, '--var', 'RETENTION_DAYS=0.00001');
  expect(await ask(READ, { id: gameId }, second.url)).toEqual({ game });
  // That is under a second, so a real alarm fires.
  const brief = await start(second.url);
  await expect.poll(() => ask(READ, { id: brief.gameId }, second.url)).toEqual({ game: null });
  await second.stop();
});

test.each([
  [['--port', 'eighty'], '--port takes a number'],
  [['--var', 'COLOUR=red'], '--var takes'],
  [['--prot', '1'], "Unknown option '--prot'"],
])('%j is refused with the reason', (args, reason) => {
  const { status, stderr } = spawnSync('node', [BIN, ...args], { encoding: 'utf8' });
  expect([status, stderr]).toEqual([1, expect.stringContaining(reason)]);
});
