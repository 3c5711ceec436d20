import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Server } from './servers.ts';

/** Runs the command that users run, in a process of its own. Its CPU is not measured. */
export async function startCommand(
  options: readonly string[] = [],
  secrets: Record<string, string> = {},
): Promise<Server> {
  const folder = mkdtempSync(join(tmpdir(), 'gamemaster-bench-'));
  const args = ['dist/local/cli.js', '--port', '0', '--persist-to', folder, ...options];
  const env = { ...process.env, ...secrets };
  const child = spawn('node', args, { env, stdio: ['ignore', 'pipe', 'inherit'] });
  const closed = once(child, 'close');
  const greeting = await Promise.race([once(child.stdout, 'data'), closed]);
  const [url] = /http:\S+\/graphql/.exec(String(greeting)) ?? [];
  if (url === undefined) throw new Error('The local server did not start.');
  return {
    name: 'ours',
    url: new URL(url),
    cpuMicroseconds: () => Number.NaN,
    async stop(): Promise<void> {
      child.kill();
      await closed;
      rmSync(folder, { recursive: true });
    },
  };
}
