import { expect } from 'vitest';
import { alerted, button, copied, go, heard, holdBack, seen, test } from '../support.ts';
import { diceIn, roll } from './rolling.ts';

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

test('a roll is shown even where its odds are refused', async ({ visit }) => {
  const page = await visit('#/dice?dice=500d1000000');
  await seen(page, 'and 300 more');
  await page.locator('section', { hasText: 'Odds' }).getByRole('alert').waitFor();
  expect(await page.locator('.bar').count()).toBe(0);
});

test('an error points at its place', async ({ visit }) => {
  const page = await visit('#/dice');
  await roll(page, '2d6r1+3');
  expect(await alerted(page)).toContain('Write ro1 to reroll once');
  expect(await page.locator('.error-position mark').innerText()).toBe('r');
  expect(await page.evaluate(() => document.activeElement.selectionStart)).toBe(3);
});

test('while a roll is on its way, the last one cannot be taken for it', async ({ visit }) => {
  for (const [link, operation, result] of [
    ['#/dice', 'RollDice', '.total'],
    ['#/characters', 'RollCharacters', '.score'],
  ]) {
    const page = await visit(link);
    await page.locator(result).first().waitFor();
    const release = await holdBack(page, operation);
    await button(page, 'Roll').click();
    await seen(page, 'Rolling…');
    expect(await page.locator(result).first().isVisible()).toBe(false);
    release();
    await page.locator(result).first().waitFor();
    expect(await page.getByText('Rolling…').count()).toBe(0);
  }
});

const MISTAKES = [
  'dice?dice=1d2O',
  'dice?dice=10001d6',
  'dice?dice=1d0',
  'characters?size=2.5',
  'characters?size=many',
  'characters?size=1e12',
  'characters?minTotal=2.5',
  'characters?dice=1d100',
  'characters?dice=4d',
  'characters?minTotal=108',
];

for (const locale of ['en-GB', 'de-DE']) {
  test(`mistakes are told in a player’s words in ${locale}`, async ({ visit }) => {
    const page = await visit('', { locale });
    for (const mistake of MISTAKES) {
      await go(page, '#/secret');
      await page.locator('.draft').waitFor();
      await go(page, `#/${mistake}`);
      const told = await alerted(page);
      expect(told, mistake).toMatch(/\p{L}{3} \p{L}{2}/u);
      expect(told, mistake).not.toMatch(/position|bytes|points|variable|\bInt\b/i);
    }
  });
}

test('German writes a die with W, in what is shown and copied', async ({ visit }) => {
  const page = await visit('#/dice?dice=4d6dl1%2B1dF&seed=gandalf', { locale: 'de-DE' });
  await page.getByRole('heading', { name: /^4W6(dl1|kh3)\+1WF$/ }).waitFor();
  const text = await copied(page, 'Als Text kopieren');
  expect(text).toMatch(/^4W6\w+ \[5, \(2\), 3, 6\] \+ 1WF /);
  await go(page, `#/dice?dice=${encodeURIComponent('2d(2*3)+1d{1,2}')}`);
  await page.getByRole('heading', { name: /^2W\S+\+1W\{1,2\}$/ }).waitFor();
  await go(page, '#/characters?dice=3d6');
  await page.locator('.sheet', { hasText: '3W6' }).waitFor();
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
