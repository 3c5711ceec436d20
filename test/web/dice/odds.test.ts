import { expect } from 'vitest';
import { figuresIn, PHONE, seen, test } from '../support.ts';
import { roll } from './rolling.ts';

const target = (page) => page.getByRole('spinbutton', { name: 'Target' });

test('any target has its chance, which stays while the same dice are rolled again', async ({
  visit,
}) => {
  const page = await visit('#/dice?dice=1d20%2B5');
  const chances = {
    15: { '15 or less': '50%', 'Exactly 15': '5%', '15 or more': '55%' },
    26: { '26 or less': '100%', 'Exactly 26': '0%', '26 or more': '0%' },
    '-3': { '-3 or less': '0%', '-3 or more': '100%' },
  };
  for (const [total, expected] of Object.entries(chances)) {
    await target(page).fill(total);
    expect(await figuresIn(page)).toMatchObject(expected);
  }
  await roll(page, '1d20+5', 'again');
  await seen(page, 'Seed: again');
  expect(await target(page).inputValue()).toBe('-3');

  await roll(page, '1d6!');
  await seen(page, 'endless');
  await target(page).fill('1001');
  expect(await figuresIn(page)).toMatchObject({ '1,001 or more': '< 0.01%' });
});

test('a bar is chosen by a tap or by the arrow keys', async ({ visit }) => {
  const page = await visit('#/dice?dice=2d6', PHONE);
  await page.locator('.bar').nth(5).tap();
  expect(await figuresIn(page)).toMatchObject({ 'Exactly 7': '16.67%', '7 or more': '58.33%' });
  const slider = page.getByRole('slider');
  await slider.press('ArrowRight');
  expect(await slider.getAttribute('aria-valuetext')).toBe('8: 13.89%');
  await slider.press('End');
  await slider.press('ArrowRight');
  expect(await target(page).inputValue()).toBe('12');
  expect(await page.locator('[data-chosen]').getAttribute('title')).toBe('12: 2.78%');
});

test('a bar of many totals gives the chance of them all', async ({ visit }) => {
  const page = await visit('#/dice?dice=1d10000', PHONE);
  await seen(page, 'Each bar joins 200 totals.');
  expect(await page.locator('.bar').count()).toBe(50);
  expect(await page.locator('.bar.rolled').count()).toBe(1);
  await page.locator('.bar').nth(1).click();
  expect(await figuresIn(page)).toMatchObject({
    '400 or less': '4%',
    '201 … 400': '2%',
    '201 or more': '98%',
  });
});
