import { expect } from 'vitest';
import { alerted, button, copied, heard, PHONE, seen, test } from './table.ts';

const diceIn = (locator) =>
  locator.locator('.die').evaluateAll((all) => all.map((die) => die.ariaLabel));

async function roll(page, dice, seed = '') {
  await page.getByRole('textbox', { name: 'Dice', exact: true }).fill(dice);
  await page.getByLabel('Seed').fill(seed);
  await button(page, 'Roll').click();
}

test('a sheet shows every die, the dropped one, modifiers, hit points and percentile', async ({
  visit,
}) => {
  const page = await visit('#/characters?size=1&seed=gandalf');
  await seen(page, 'Hit points 10');
  const wisdom = page.getByRole('row', { name: 'Wisdom' });
  expect(await diceIn(wisdom)).toEqual(['4', '4', '4', '2 (dropped)']);
  expect((await wisdom.getByRole('cell').allInnerTexts()).slice(1)).toEqual(['12', '+1']);
  expect(await diceIn(page.getByRole('row', { name: 'Constitution' }))).toEqual([
    '5',
    '2 (dropped)',
    '4',
    '2',
  ]);
  await seen(page, 'Higher scores than 66.1% of all characters');
});

test('a fresh party has a link that replays it', async ({ visit }) => {
  const page = await visit('#/characters');
  await page.getByRole('spinbutton', { name: 'Characters' }).fill('4');
  await button(page, 'Roll').click();
  await seen(page, 'Character 4');
  const link = await copied(page, 'Copy link to replay');
  expect(page.url()).toBe(link);
  const replay = await visit(link);
  await seen(replay, 'Character 4');
  expect(await diceIn(replay)).toHaveLength(4 * 24);
  expect(await diceIn(replay)).toEqual(await diceIn(page));

  await button(page, 'Roll').click();
  await expect.poll(() => page.url()).not.toBe(link);
});

test('a roll is marked among its odds', async ({ visit }) => {
  const page = await visit('#/dice');
  await roll(page, '4W6 k3', 'gandalf');
  await expect.poll(() => heard(page)).toBe('4d6kh3: Total 14');
  await seen(page, 'This roll: 14');
  expect(await diceIn(page)).toEqual(['5', '2 (dropped)', '3', '6']);
  expect(await page.locator('.bar').count()).toBe(16);
  // 160 and 460 of 1,296.
  expect(await page.locator('.bar.rolled').getAttribute('title')).toBe('14: 12.35%');
  await seen(page, /14 or more\s*35.49%/);
  expect(await copied(page, 'Copy as text')).toBe('4d6kh3 [5, (2), 3, 6] = 14');
});

test('ten thousand outcomes fit a phone', async ({ visit }) => {
  const page = await visit('#/dice?dice=1d10000', PHONE);
  await seen(page, 'Each bar joins 200 totals.');
  expect(await page.locator('.bar').count()).toBe(50);
  expect(await page.locator('.bar.rolled').count()).toBe(1);
});

test('a roll is shown even where its odds are refused', async ({ visit }) => {
  const page = await visit('#/dice?dice=5000d1000');
  await seen(page, 'and 4,800 more');
  await page.locator('section', { hasText: 'Odds' }).getByRole('alert').waitFor();
  expect(await page.locator('.bar').count()).toBe(0);
});

test('an error points at its place', async ({ visit }) => {
  const page = await visit('#/dice');
  await roll(page, '2d6r1+3');
  expect(await alerted(page)).toContain('Write ro1 to reroll once');
  expect(await page.locator('.fault mark').innerText()).toBe('r');
  expect(await page.evaluate(() => document.activeElement.selectionStart)).toBe(3);
});

test('seeds, labels and faulty expressions stay text', async ({ visit }) => {
  const markup = '<b id="typed">&amp; #/?=%</b>';
  const page = await visit('#/dice');
  await roll(page, `1d6[${markup}]`, markup);
  await seen(page, `Seed: ${markup}`);
  await page.reload();
  await seen(page, `Seed: ${markup}`);
  expect(await page.locator('#typed').count()).toBe(0);
  await roll(page, markup);
  expect(await alerted(page)).toContain(markup);
  expect(await page.locator('#typed').count()).toBe(0);
});
