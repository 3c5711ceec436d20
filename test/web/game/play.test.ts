import { expect } from 'vitest';
import {
  alerted,
  button,
  copied,
  draftRow,
  go,
  heard,
  hiddenGame,
  intercept,
  PHONE,
  pick,
  playedRows,
  playRow,
  rowAppears,
  secretShown,
  seen,
  test,
} from '../support.ts';

test('Classic is won by mouse, and ends with the secret, the proof, a review and a result', async ({
  visit,
}) => {
  const game = await hiddenGame('red blue orange green');
  const page = await visit(game.playLink);
  await playRow(page, 'red red green green');
  expect(await heard(page)).toBe('Row 1: red, red, green, green. 2 black, 0 white.');
  expect(await secretShown(page)).toBe('The secret is hidden');
  await playRow(page, 'red blue green orange');
  await playRow(page, 'red blue orange green');

  expect(await heard(page)).toContain('4 black, 0 white. Cracked in 3 guesses. Secret: red, blue,');
  await seen(page, 'Checked in your browser: the secret never changed.');
  await seen(page, 'Codes that still fit');
  const field = await page.locator('.remaining-chart strong').allInnerTexts();
  expect([field[0], field[1], field[3]]).toEqual(['1,296', '114', '1']);
  expect(await copied(page, 'Copy result')).toBe(
    'Gamemaster · Classic\nCracked in 3 guesses\n⚫⚫➖➖\n⚫⚫⚪⚪\n⚫⚫⚫⚫',
  );

  await page.reload();
  expect(await secretShown(page)).toBe('Secret: red, blue, orange, green');
  await button(page, 'Play again').click();
  await seen(page, 'Row 1 of 12');
  expect(page.url()).not.toContain(game.id);
});

test('Super is played by touch until the rows run out', async ({ visit }) => {
  const game = await hiddenGame('cyan maroon red red pink', { variant: 'SUPER' });
  const page = await visit(game.playLink, PHONE);
  await playRow(page, 'maroon cyan red blue blue', 'tap');
  for (let row = 2; row <= 12; row++) {
    await button(page, `Copy row ${row - 1}`).tap();
    await button(page, 'Guess').tap();
    await rowAppears(page, row);
  }
  await seen(page, 'Out of rows');
  expect((await playedRows(page))[11]).toBe(
    'Row 12: maroon, cyan, red, blue, blue. 1 black, 2 white.',
  );
  expect(await secretShown(page)).toBe('Secret: cyan, maroon, red, red, pink');
});

test('SuperMeisterMind is set up, hidden and won by keyboard alone', async ({ visit }) => {
  const page = await visit();
  const { keyboard } = page;
  async function tabTo(locator) {
    await locator.waitFor();
    for (let tabs = 0; !(await locator.evaluate((it) => it.matches(':focus'))); tabs++) {
      expect(tabs).toBeLessThan(30);
      await keyboard.press('Tab');
    }
  }
  const press = async (...keys) => {
    for (const key of keys) await keyboard.press(key);
  };
  await tabTo(page.getByRole('radio', { name: 'Classic' }));
  await press('ArrowDown', 'ArrowDown');
  await tabTo(page.getByRole('link', { name: 'Set a secret for a friend' }));
  await press('Enter');
  await draftRow(page);
  await keyboard.type('d3c1c2d1\n');
  await tabTo(page.getByRole('link', { name: 'Play on this device' }));
  await press('Enter');
  await draftRow(page);
  expect(await secretShown(page)).toBe('The secret is hidden');

  // The example in the game's manual, with colour and letter typed in either order.
  await keyboard.type('a33bD34c\n');
  await rowAppears(page, 1);
  expect(await heard(page)).toBe(
    'Row 1: A blue, B blue, D blue, C yellow. 0 black, 1 white, 1 purple.',
  );
  await keyboard.type('d3c1a1a1\n');
  await rowAppears(page, 2);

  await press('ArrowUp');
  expect(await draftRow(page)).toBe('D blue, empty, empty, empty');
  await press('ArrowUp');
  expect(await draftRow(page)).toBe('A blue, empty, empty, empty');
  await press('Shift+ArrowUp', 'ArrowRight', 'ArrowRight', 'Backspace');
  expect(await draftRow(page)).toBe('D blue, C red, empty, A red');
  await keyboard.type('c2d\n');
  await seen(page, 'Cracked in 3 guesses');
  await tabTo(button(page, 'Copy result'));
});

test('a game from the lobby is won by following hints', async ({ visit }) => {
  const page = await visit();
  await button(page, 'Start game').click();
  await draftRow(page);
  let rows = 0;
  do {
    await button(page, 'Hint').click();
    await seen(page, rows === 0 ? '1,296 codes remain.' : /codes? remains?\./);
    await page.getByRole('button', { name: 'Use this guess' }).click();
    await page.keyboard.press('Enter');
    await rowAppears(page, ++rows);
  } while (await page.locator('.draft').isVisible());
  await seen(page, new RegExp(`Cracked in ${rows} guess(es)? · ${rows} hint`));
});

test('pegs are copied and cleared, and a row that breaks the rules is not sent', async ({
  visit,
}) => {
  const game = await hiddenGame('1234', { allowRepeats: false });
  const page = await visit(game.playLink);
  await playRow(page, 'pink orange yellow blue');
  await button(page, 'Copy yellow').click();
  await pick(page, 'red green');
  expect(await draftRow(page)).toBe('green, empty, yellow, red');
  await button(page, 'Guess').click();
  expect(await alerted(page)).toBe('Fill every place first.');
  await pick(page, 'red');
  await button(page, 'Guess').click();
  expect(await alerted(page)).toBe('These rules allow each peg only once.');
  await button(page, 'Peg 4: red').click();
  await button(page, 'Clear peg').click();
  expect(await draftRow(page)).toBe('green, red, yellow, empty');
  expect(await game.rows()).toHaveLength(1);
});

test('custom rules are checked as they are set, and giving up asks first', async ({ visit }) => {
  const page = await visit();
  await page.getByText('Set your own rules').click();
  const set = (name, value) => page.getByRole('spinbutton', { name }).fill(value);
  await set('Pegs', '8');
  await set('Letters', '8');
  expect(await alerted(page)).toContain('too many codes');
  await set('Pegs', '3');
  await set('Colours', '1');
  await button(page, 'Rows: fewer').click();
  await page.getByLabel('Pegs may repeat').uncheck();
  await seen(page, '336 possible codes');
  await button(page, 'Start game').click();
  await seen(page, '3 pegs · 1 colour · 8 letters · 11 rows · no repeats');
  await pick(page, 'H A');
  expect(await draftRow(page)).toBe('H red, A red, empty');

  await button(page, 'Give up').click();
  await button(page, 'Cancel').click();
  await button(page, 'Give up').click();
  await button(page.getByRole('dialog'), 'Give up').click();
  await seen(page, 'Given up');
  expect(await secretShown(page)).toMatch(/^Secret: [A-H] red, [A-H] red, [A-H] red$/);
});

test('a reload resumes the game and its half-built row, and the lobby lists it', async ({
  visit,
}) => {
  const page = await visit((await hiddenGame('1234')).playLink);
  await playRow(page, 'red red red red');
  await pick(page, 'blue green');
  await page.reload();
  expect(await draftRow(page)).toBe('blue, green, empty, empty');
  expect(await playedRows(page)).toEqual(['Row 1: red, red, red, red. 1 black, 0 white.']);

  await page.getByRole('link', { name: 'New game' }).click();
  await page.getByRole('link', { name: /Classic.*Row 2 of 12/ }).click();
  await playRow(page, 'pink pink');
  expect((await playedRows(page))[1]).toContain('blue, green, pink, pink');
});

test('a game can be played where the browser keeps nothing', async ({ visit }) => {
  const blockStorage = () =>
    Object.defineProperty(window, 'localStorage', {
      get() {
        throw new DOMException('Blocked', 'SecurityError');
      },
    });
  const game = await hiddenGame('1111');
  const page = await visit(game.playLink, { prepare: (it) => it.addInitScript(blockStorage) });
  await playRow(page, 'red red red red');
  await seen(page, 'the secret never changed');
});

test('a secret is checked against the commitment first seen, not the one sent with it', async ({
  visit,
}) => {
  const game = await hiddenGame('1234');
  async function promiseAnotherSecret(route, count) {
    if (count > 1) return route.fallback();
    const json = await (await route.fetch()).json();
    json.data.game.commitment = '0'.repeat(64);
    await route.fulfill({ json });
  }
  const page = await visit(game.playLink, {
    prepare: (it) => intercept(it, 'ReadGame', promiseAnotherSecret),
  });
  await draftRow(page);
  await page.reload();
  await playRow(page, 'red green blue yellow');
  await seen(page, 'The secret does not fit the seal');

  await seen(await visit(game.watchLink), 'first saw the seal after the end');
});

test('the review marks a wasted guess, but not a hint that cannot win', async ({ visit }) => {
  const game = await hiddenGame('1114');
  for (const [at, row] of ['1112', '1112', '1113'].entries()) await game.guess(row, at + 1);
  const page = await visit(game.playLink);
  await button(page, 'Hint').click();
  await seen(page, 'This guess cannot win');
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Enter');
  await rowAppears(page, 4);
  await playRow(page, 'red red red yellow');
  await seen(page, 'Earlier marks had ruled this guess out.');
  const rows = await page.locator('.verdicts tbody th').allInnerTexts();
  expect(rows).toEqual(['1', '2*', '3', '4', '5']);
  expect(await page.getByText('≈').count()).toBe(0);
});

test('a review’s estimates are marked, and its exact figures are not', async ({ visit }) => {
  const game = await hiddenGame('A1 B2 C3 D4 E5 F6', {
    codeLength: 6,
    colorCount: 7,
    letterCount: 7,
  });
  await game.guess('A1 A2 B3 C3 G7 F5');
  await game.guess('A1 B2 C3 D4 E5 F6');
  const page = await visit(game.watchLink);
  await seen(page, '≈ Estimated from a sample');
  const [all, afterFirst, afterWin] = await page.locator('.remaining-chart strong').allInnerTexts();
  expect([all, afterWin]).toEqual(['13,841,287,201', '1']);
  expect(afterFirst).toMatch(/^≈\d,?\d[0,]+$/);
  expect(await page.locator('.verdicts td').first().innerText()).toMatch(/^≈\d+%$/);
});

test('the lobby offers the hardest level, and lists custom games with their rules', async ({
  visit,
}) => {
  const page = await visit((await hiddenGame('123', { codeLength: 3, maxGuesses: 7 })).playLink);
  await draftRow(page);
  await go(page, '#/');
  await page.getByRole('radio', { name: 'Hardest level' }).check();
  await button(page, 'Start game').click();
  await page.getByRole('heading', { name: 'Hardest level' }).waitFor();
  await seen(page, '6 pegs · 7 colours · 7 letters · 18 rows');
  await go(page, '#/');
  await page.getByRole('link', { name: /^Custom game.*3\spegs · 6\scolours · 7\srows/ }).waitFor();
  expect(await page.getByRole('radio', { name: 'Hardest level' }).isChecked()).toBe(true);
});
