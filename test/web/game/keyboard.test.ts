import { expect } from 'vitest';
import {
  alerted,
  button,
  draftRow,
  hiddenGame,
  holdBack,
  intercept,
  pendingRows,
  rowAppears,
  seen,
  test,
} from '../support.ts';

test('a hint is taken, used and played with one key each', async ({ visit }) => {
  const game = await hiddenGame('6543');
  const page = await visit(game.playLink);
  await draftRow(page);
  await page.keyboard.press('?');
  await seen(page, '1,296 codes remain.');
  const advised = await page.locator('.advice [role=img]').getAttribute('aria-label');
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Enter');
  await rowAppears(page, 1);
  expect(await game.rows()).toEqual([advised.replaceAll(',', '')]);
});

test('the focus follows the cursor into the next row', async ({ visit }) => {
  const page = await visit((await hiddenGame('6543')).playLink);
  await draftRow(page);
  await page.keyboard.type('1122\n');
  await rowAppears(page, 1);
  expect(await page.evaluate(() => document.activeElement.ariaLabel)).toBe('Peg 1: empty');
});

test('Enter guesses after a click on Hint', async ({ visit }) => {
  const game = await hiddenGame('6543');
  const page = await visit(game.playLink);
  await draftRow(page);
  await page.keyboard.type('1111');
  await button(page, 'Hint').click();
  await page.keyboard.press('Enter');
  await rowAppears(page, 1);
});

test('rows and a hint that are typed while a guess is on its way all count', async ({ visit }) => {
  const game = await hiddenGame('6543');
  const page = await visit(game.playLink);
  await draftRow(page);
  const release = await holdBack(page, 'Guess');
  await page.keyboard.type('1122\n\n3344\n55?');
  expect(await pendingRows(page)).toHaveLength(2);
  expect(await page.getByRole('alert').count()).toBe(0);
  release();
  await page.locator('.advice').waitFor();
  expect(await game.rows()).toEqual(['red red green green', 'blue blue yellow yellow']);
  expect(await draftRow(page)).toBe('orange, orange, empty, empty');
  await seen(page, 'Row 3 of 12 · 1 hint');
});

test('rows typed behind one that loses its place all come back, in order', async ({ visit }) => {
  const game = await hiddenGame('6543');
  const page = await visit(game.playLink);
  await draftRow(page);
  await intercept(page, 'Guess', (route, count) => count > 1 && route.fallback());
  await page.keyboard.type('1122\n3344\n55');
  await game.guess('6666');
  expect(await alerted(page)).toContain('That row was played somewhere else.');
  await page.keyboard.type('\n\n');
  await rowAppears(page, 3);
  expect((await game.rows()).slice(1)).toEqual(['red red green green', 'blue blue yellow yellow']);
  expect(await draftRow(page)).toBe('orange, orange, empty, empty');
});

test('no more rows are sent than the board has', async ({ visit }) => {
  const game = await hiddenGame('6543', { maxGuesses: 2 });
  const page = await visit(game.playLink);
  await draftRow(page);
  const release = await holdBack(page, 'Guess');
  await page.keyboard.type('1111\n2222\n3333\n');
  expect(await pendingRows(page)).toHaveLength(2);
  release();
  await seen(page, 'Out of rows');
});

test('a number is read as it was typed, and one that does not fit starts no game', async ({
  visit,
}) => {
  const page = await visit();
  await page.getByText('Set your own rules').click();
  const rows = page.getByRole('spinbutton', { name: 'Rows' });
  for (const wrong of ['0', '51', '2.5']) {
    await rows.selectText();
    await page.keyboard.type(`${wrong}\n`);
    expect(await alerted(page)).toBe('Rows: choose a whole number from 1 to 50.');
    expect(await rows.inputValue()).toBe(wrong);
  }
  await rows.selectText();
  await page.keyboard.type('08\n');
  await seen(page, 'Row 1 of 8');
});
