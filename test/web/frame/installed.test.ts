import { build } from 'vite';
import { expect } from 'vitest';
import { temporaryFolder } from '../browsers/process.ts';
import { serverAt } from '../clock.ts';
import { mount } from '../host.ts';
import { button, draftRow, go, pendingRows, playRow, rowAppears, seen, test } from '../support.ts';

async function install(visit, base) {
  const page = await visit(base, { serviceWorkers: 'allow' });
  await expect
    .poll(() => page.evaluate(() => navigator.serviceWorker.controller?.state))
    .toBe('activated');
  return page;
}

const cachedUrls = (page) =>
  page.evaluate(async () => {
    const all = await Promise.all(
      (await caches.keys()).map(async (name) => (await caches.open(name)).keys()),
    );
    return all.flat().map(({ url }) => url);
  });

test('installed under a prefix, it opens offline, and caches only its own files', async ({
  visit,
}) => {
  const { base, strays } = await mount();
  const page = await install(visit, base);
  const session = await page.context().newCDPSession(page);
  const { errors, manifest } = await session.send('Page.getAppManifest');
  expect({ errors, ...manifest }).toMatchObject({ errors: [], scope: base, startUrl: base });
  await button(page, 'Start game').click();
  await playRow(page, 'red red green green');

  await page.context().setOffline(true);
  await page.keyboard.type('3344\n');
  await go(page, '#/');
  expect((await page.reload()).headers()['content-security-policy']).toContain(
    "default-src 'none'",
  );
  await page.getByRole('link', { name: /Classic.*Sending…/ }).click();
  await draftRow(page);
  await rowAppears(page, 1);
  expect(await pendingRows(page)).toHaveLength(1);
  await page.context().setOffline(false);
  await rowAppears(page, 2);

  const files = (await cachedUrls(page)).map((url) => url.replace(base, ''));
  expect(files.filter((file) => !/^(assets\/|\?|icon-|manifest\.)/.test(file))).toEqual([]);
  for (const path of ['about', '../about', 'graphql']) {
    const response = await page.goto(base + path, { waitUntil: 'commit' });
    expect(response.fromServiceWorker(), path).toBe(false);
  }
  expect(strays).toEqual([]);
});

test('a new release is taken up by the next visit', async ({ visit }) => {
  const outDir = temporaryFolder();
  const reword = {
    name: 'reword',
    transform: (code) => code.replace('Crack the code', 'The next release'),
  };
  await build({ mode: 'page', logLevel: 'error', plugins: [reword], build: { outDir } });
  const { base, deploy } = await mount();
  const page = await install(visit, base);
  const firstFiles = await cachedUrls(page);
  const firstScript = firstFiles.find((url) => /assets\/index-.*\.js/.test(url));

  deploy(await serverAt(new Date().toISOString(), outDir));
  await page.reload();
  await seen(page, 'Crack the code');
  await expect.poll(() => cachedUrls(page)).not.toContain(firstScript);
  const next = await page.context().newPage();
  await next.goto(base);
  await seen(next, 'The next release');

  // The tab that was left open has lost its scripts, so it changes over with the next screen.
  await go(page, '#/dice');
  await seen(page, 'This roll:');
  await go(page, '#/');
  await seen(page, 'The next release');
});
