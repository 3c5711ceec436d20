import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { convertV4MiniflareOptions, Miniflare } from 'miniflare';
import { workerOptions } from '../../src/local/server.ts';

export const PEERS = ['stock', 'apollo', 'floor'] as const;
export type ServerName = 'ours' | (typeof PEERS)[number];

export interface Server {
  readonly name: ServerName;
  readonly url: URL;
  /** The CPU that its workerd has used so far: Worker, objects, SQLite and kernel. */
  cpuMicroseconds(): number;
  stop(): Promise<void>;
}

/** Bundles the peers with the product's own settings, so that they gain from them too. */
export function buildPeers(): void {
  for (const name of PEERS) {
    const args = [
      'deploy',
      `bench/servers/${name}.ts`,
      '--dry-run',
      '--outdir',
      `dist/bench/${name}`,
    ];
    if (name === 'apollo') args.push('--alias', 'graphql:./bench/node_modules/graphql');
    execFileSync('wrangler', args);
  }
}

export function bundleOf(name: ServerName): string {
  return resolve(name === 'ours' ? 'dist/worker/worker.js' : `dist/bench/${name}/${name}.js`);
}

function childIds(): string[] {
  return readFileSync(`/proc/self/task/${process.pid}/children`, 'utf8').trim().split(' ');
}

/** One server in a workerd of its own, reached directly, with no proxy or router before it. */
export async function startServer(name: ServerName): Promise<Server> {
  const before = childIds();
  const miniflare = new Miniflare(
    convertV4MiniflareOptions({
      ...workerOptions(),
      modules: [{ type: 'ESModule', path: bundleOf(name) }],
      unsafeDirectSockets: [{ host: '127.0.0.1' }],
      handleStructuredLogs: () => {},
      cf: false,
    }),
  );
  const url = new URL('/graphql', await miniflare.unsafeGetDirectURL());
  const threads = `/proc/${childIds().find((id) => !before.includes(id))}/task`;
  const nanosecondsOf = (thread: string): number =>
    Number.parseInt(readFileSync(`${threads}/${thread}/schedstat`, 'utf8'), 10);
  return {
    name,
    url,
    cpuMicroseconds: () =>
      readdirSync(threads).reduce((sum, id) => sum + nanosecondsOf(id), 0) / 1000,
    stop: () => miniflare.dispose(),
  };
}
