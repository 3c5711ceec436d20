import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { expect } from 'vitest';
import { origin } from '../../support/live.ts';
import {
  alerted,
  button,
  checkScreen,
  hiddenGame,
  LOOKS,
  PHONE,
  rowAppears,
  seen,
  test,
} from '../support.ts';

for (const [name, look] of Object.entries(LOOKS)) {
  test(`every screen fits ${name}, and axe finds no violation`, async ({ visit }) => {
    const page = await visit('', look);
    const go = (link) => page.goto(`${origin}/${link}`);
    const check = (selector) => checkScreen(page, selector);

    const lettered = await hiddenGame('A1 B2 C3 D4 E5 F6', {
      codeLength: 6,
      colorCount: 7,
      letterCount: 7,
    });
    await lettered.guess('A1 A2 B3 C3 G7 F5');
    await go(lettered.playLink);
    await page.locator('.control-buttons button').nth(1).click();
    await check('.advice');
    await go(lettered.watchLink);
    await check('.live');
    await lettered.guess('A1 B2 C3 D4 E5 F6');
    await check('.verdicts');

    const widest = await hiddenGame('1,2,3,4,5,6,7,8', {
      codeLength: 8,
      colorCount: 10,
      maxGuesses: 50,
    });
    await widest.guess('10,9,8,7,6,5,4,3');
    await go(widest.playLink);
    await check('.more-rows');
    await go('#/');
    await check('.variant');
    await go('#/secret');
    await check('.draft');
    await page.keyboard.type('1234\n');
    await check('.live');
    await go('#/helper');
    await check('.advice');
    await page.keyboard.type('1111\n');
    await check('dialog');
    await page.locator('dialog input').last().fill('1');
    await page.keyboard.press('Enter');
    await check('.suspect');
    await go('#/daily');
    await check('.day-intro .button');
    await page.locator('.day-intro .button').click();
    await check('.draft');
    await page.locator('.proof + .buttons button').last().click();
    await page.locator('dialog [type=submit]').click();
    await check('.standings .own');
    await go('#/you');
    await check('.distribution');
    await go('#/characters?size=2&dice=5d6rr1kh3&minTotal=70&maxTotal=95&minHighest=15');
    await check('.sheet');
    await go('#/dice?dice=30d100kh20&seed=gandalf');
    await check('.bars');
    await page
      .locator('.expression input')
      .fill('1d20[hit] + (9d10!>=10>=8f1)[pool] # all at once');
    await page.keyboard.press('Enter');
    await check('.subtotals');
    await go('#/dice?dice=2d');
    await check('.error-position');
    await go('#/watch?id=none');
    await check('.narrow');
  });
}

test('German is spoken where the browser prefers it, in refusals too', async ({ visit }) => {
  const game = await hiddenGame('1234');
  await game.guess('1325');
  const page = await visit(game.playLink, { locale: 'de-AT' });
  await page
    .getByRole('listitem', { name: 'Reihe 1: Rot, Blau, Grün, Orange. 1 Schwarz, 2 Weiß.' })
    .waitFor();
  expect(await page.locator('html').getAttribute('lang')).toBe('de');
  await page.goto(`${origin}/#/dice?dice=1d2000000`);
  expect(await alerted(page)).toContain('Ein Würfel darf höchstens 1.000.000 Seiten haben.');

  await seen(await visit('', { locale: 'fr-FR' }), 'Crack the code');
});

test('on a phone each section is two taps away at most, and is marked', async ({ visit }) => {
  const page = await visit('', PHONE);
  const ways = [
    ['Daily'],
    ['Matches'],
    ['Helper'],
    ['Role-playing', 'Characters'],
    ['Tables'],
    ['Dice'],
    ['You'],
    ['Mastermind', 'Play'],
  ];
  for (const way of ways) {
    for (const name of way)
      await page.getByRole('navigation').getByRole('link', { name, exact: true }).tap();
    await expect.poll(() => page.locator('[aria-current=page]').textContent()).toBe(way.at(-1));
    expect(await page.title()).toBe(`${way.at(-1)} · Gamemaster`);
  }
});

test('each of the ten colours has a symbol of its own', async ({ visit }) => {
  const page = await visit((await hiddenGame('1234', { colorCount: 10 })).playLink);
  await page.locator('.choices').waitFor();
  const shapes = await page
    .locator('.choices path')
    .evaluateAll((all) => all.map((path) => path.getAttribute('d')));
  expect(new Set(shapes).size).toBe(10);
});

test('nothing moves for someone who asks for less motion', async ({ visit }) => {
  const game = await hiddenGame('1234');
  await game.guess('1234');
  async function animated(reducedMotion) {
    const page = await visit(game.watchLink, { reducedMotion });
    await rowAppears(page, 1);
    return page
      .locator('*')
      .evaluateAll((all) => all.some((each) => getComputedStyle(each).animationName !== 'none'));
  }
  expect([await animated('no-preference'), await animated('reduce')]).toEqual([true, false]);
});

test('the first screen needs under 60 KB of script, gzipped, and others come on demand', async ({
  visit,
}) => {
  const scripts = [];
  const record = (request) =>
    request.url().endsWith('.js') && scripts.push(new URL(request.url()).pathname);
  const page = await visit('', { prepare: (it) => it.on('request', record) });
  await button(page, 'Start game').click();
  await seen(page, 'Row 1 of 12');
  const sizes = scripts.map((path) => gzipSync(readFileSync(`dist/web${path}`)).length);
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(60_000);

  await page.getByRole('link', { name: 'Dice' }).click();
  await seen(page, 'This roll:');
  expect(scripts.length).toBeGreaterThan(sizes.length);
});

test('the page has a strict policy, which does not reach the playground', async () => {
  const policyOf = async (path) =>
    (await fetch(origin + path)).headers.get('content-security-policy');
  const policy = await policyOf('/');
  expect(policy).toContain("default-src 'none'; script-src 'self'; style-src 'self';");
  expect(policy).not.toMatch(/unsafe|data:|\*/);
  expect(await policyOf('/index.html')).toBe(policy);
  expect(await policyOf('/playground')).toContain("default-src 'self'");
});
