// Installs the package into empty folders, from its tarball and from git, and uses it as its docs say.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { buildSchema } from 'graphql';
import { unstable_startWorker } from 'wrangler';
import { ask } from './client.ts';
import { codeBlocksIn } from './markdown.ts';

const scratch = mkdtempSync(join(tmpdir(), 'gamemaster-package-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));

// As a user's shell has it: with the machine's own Node, and nothing from this npm run.
const env = {
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith('npm_'))),
  PATH: dirname(process.env.npm_node_execpath ?? process.execPath) + delimiter + process.env.PATH,
};

function sh(cwd: string, command: string, ...args: string[]): string {
  return execFileSync(command, args, { cwd, env, encoding: 'utf8' }).trim();
}

async function playAGame(url: URL): Promise<void> {
  const start = 'mutation { startGame(secret: { text: "1123" }) { token game { id } } }';
  const { token, game } = await ask<{ token: string; game: { id: string } }>(url, { query: start });
  const query = `mutation { guess(gameId: "${game.id}", token: "${token}", code: { text: "RRGB" }) { game { status } } }`;
  assert.deepEqual(await ask(url, { query }), { game: { status: 'WON' } });
}

async function checkCommand(folder: string): Promise<void> {
  const { version } = JSON.parse(readFileSync('package.json', 'utf8'));
  assert.equal(sh(folder, 'npx', '--no', '--', 'gamemaster', '--version'), version);
  assert.match(sh(folder, 'npx', '--no', '--', 'gamemaster', '--help'), /--persist-to/);

  const server = spawn('npx', ['--no', '--', 'gamemaster', '--port', '0'], {
    cwd: folder,
    env,
    detached: true,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  try {
    const greeting = String(await once(server.stdout, 'data'));
    const url = new URL(/http:\S+\/graphql/.exec(greeting)![0]);
    await playAGame(url);
    assert.match(greeting, /\.gamemaster$/m);
    assert.ok(existsSync(join(folder, '.gamemaster', 'v3', 'do')));
    for (const page of [url, new URL('/', url)]) {
      const html = await (await fetch(page, { headers: { accept: 'text/html' } })).text();
      const script = await fetch(new URL(/<script[^>]+src="([^"]+)"/.exec(html)![1]!, url));
      assert.match(script.headers.get('content-type')!, /javascript/);
    }
  } finally {
    process.kill(-server.pid!, 'SIGTERM');
    await once(server, 'close');
  }
}

async function checkOwnWorker(folder: string): Promise<void> {
  const example = (wanted: string): string =>
    codeBlocksIn('docs/package.md').find(({ language }) => language === wanted)!.code;
  writeFileSync(join(folder, 'wrangler.toml'), example('toml'));
  // The second line fails where the types are missing, or are `any`.
  const probe = '// @ts-expect-error\nexport const binding: number = ({} as Env).GAMES;';
  writeFileSync(join(folder, 'worker.ts'), example('ts'));
  writeFileSync(join(folder, 'probe.ts'), `import type { Env } from 'gamemaster';\n${probe}`);
  const platformTypes = resolve('node_modules/@cloudflare/workers-types/index.d.ts');
  const compilerOptions = {
    strict: true,
    noEmit: true,
    module: 'preserve',
    lib: ['esnext'],
    types: [],
  };
  const files = ['worker.ts', 'probe.ts', platformTypes];
  writeFileSync(join(folder, 'tsconfig.json'), JSON.stringify({ compilerOptions, files }));
  execFileSync('tsc', ['-p', folder], { stdio: 'inherit' });

  const dev = { server: { port: 0 }, inspector: false, logLevel: 'error' } as const;
  const worker = await unstable_startWorker({ config: join(folder, 'wrangler.toml'), dev });
  try {
    await playAGame(new URL('/graphql', await worker.url));
  } finally {
    await worker.dispose();
  }
}

function checkSchema(folder: string): void {
  const path = createRequire(join(folder, 'codegen.js')).resolve('gamemaster/schema.graphql');
  assert.ok(buildSchema(readFileSync(path, 'utf8')).getType('Game'));
}

const SOURCES = {
  tarball: join(scratch, sh('.', 'npm', 'pack', '--silent', '--pack-destination', scratch)),
  git: `git+${pathToFileURL('.')}`,
};

for (const [name, source] of Object.entries(SOURCES)) {
  const folder = join(scratch, name);
  mkdirSync(folder);
  sh(
    folder,
    'npm',
    'install',
    '--prefix',
    folder,
    '--no-audit',
    '--no-fund',
    '--loglevel=error',
    source,
  );
  await checkCommand(folder);
  await checkOwnWorker(folder);
  checkSchema(folder);
  console.log(`Installed from ${name}: the command, an embedding Worker and the schema work.`);
}
