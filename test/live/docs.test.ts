import { execFileSync } from 'node:child_process';
import { existsSync, globSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { codeBlocksIn } from '../../scripts/markdown.ts';
import { endpoint, origin, start } from '../support/live.ts';

const PAGES = globSync(['*.md', 'docs/*.md']);

/** Runs operations as the playground does: a started game's keys go to those that follow. */
function reader() {
  let variables = {};
  return async (query) => {
    const headers = {
      'content-type': 'application/json',
      accept: 'application/json, text/event-stream',
    };
    const text = await (
      await fetch(endpoint, { method: 'POST', headers, body: JSON.stringify({ query, variables }) })
    ).text();
    const result = JSON.parse(/\{.*\}/.exec(text)[0]);
    const started = result.data?.startGame;
    if (started) variables = { gameId: started.game.id, token: started.token };
    return result;
  };
}

test.each(
  PAGES.filter((page) => codeBlocksIn(page).some(({ language }) => language === 'graphql')),
)('the operations in %s give the answers shown', async (page) => {
  const run = reader();
  const blocks = codeBlocksIn(page);
  for (const [index, { language, code }] of blocks.entries()) {
    if (language !== 'graphql') continue;
    const shown = blocks[index + 1]?.language === 'json' && JSON.parse(blocks[index + 1].code);
    expect(await run(code), code).toEqual(shown || { data: expect.any(Object) });
  }
});

test.each(globSync('schema/operations/*.graphql'))('the example %s runs', async (path) => {
  const run = reader();
  const example = readFileSync(path, 'utf8');
  await run('mutation { startGame(secret: { text: "6543" }) { token game { id } } }');
  if (/review|gameUpdated/.test(example)) {
    for (const move of globSync('schema/operations/*-{guess,give-up}.graphql').sort())
      await run(readFileSync(move, 'utf8'));
  }
  const { data, errors } = await run(example);
  expect(errors).toBeUndefined();
  expect(Object.values(data)).not.toContain(null);
});

const RUNNERS = { js: ['node', '--input-type=module', '-e'], sh: ['sh', '-ec'] };

test.each(codeBlocksIn('docs/clients.md').filter(({ language }) => language in RUNNERS))(
  'client recipe %# runs',
  async ({ language, code }) => {
    const { gameId, play } = await start();
    await play('1123');
    const [command, ...args] = RUNNERS[language];
    const script = code.replaceAll('http://localhost:8787', origin);
    const env = { ...process.env, GAME: gameId, FORCE_COLOR: undefined };
    expect(execFileSync(command, [...args, script], { encoding: 'utf8', env })).toMatch(
      /hitPoints"?: ?\d|"WON"/,
    );
  },
);

test.each(PAGES)('the links in %s lead somewhere', (page) => {
  const links = [...readFileSync(page, 'utf8').matchAll(/\]\((?!http)([^)#]+)/g)].map(
    ([, link]) => link,
  );
  expect(links.filter((link) => !existsSync(join(dirname(page), link)))).toEqual([]);
});
