import { expect } from 'vitest';
import { guess, hide, twoPlayers } from '../rooms/match-support.ts';
import { textsOf } from '../rooms/support.ts';
import { rollByApi, showPanel, twoMembers } from '../rooms/table-screen-support.ts';
import {
  accessibilityViolations,
  button,
  confirm,
  draftRow,
  go,
  hiddenGame,
  holdBack,
  intercept,
  isFullyVisible,
  PHONE,
  playRow,
  rowAppears,
  SERVER_ERROR_RESPONSE,
  SMALL_PHONE,
  seen,
  test,
} from '../support.ts';

const phone = (width, height, locale = 'en-GB') => ({
  ...PHONE,
  viewport: { width, height },
  locale,
});

for (const [width, height] of [
  [568, 320],
  [844, 390],
]) {
  test(`at ${width} × ${height} the row and the palette show together`, async ({ visit }) => {
    const game = await hiddenGame('A1 B2 C3 D4', { variant: 'SUPER_MEISTER_MIND' });
    const page = await visit(game.playLink, phone(width, height));
    for (let row = 1; row <= 12; row++) {
      for (const part of ['.draft', '.control-panel'])
        await expect.poll(isFullyVisible(page.locator(part)), part).toBe(true);
      await playRow(page, 'A-red A-red A-red A-red', 'tap');
    }
    expect(await accessibilityViolations(page)).toEqual([]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
  });
}

for (const rows of [0, 11]) {
  test(`giving up after ${rows} rows brings the secret into sight`, async ({ visit }) => {
    const game = await hiddenGame('1234');
    const page = await visit(game.playLink, phone(360, 640));
    await draftRow(page);
    for (let row = 1; row <= rows; row++) {
      await page.keyboard.type('1111\n');
      await rowAppears(page, row);
    }
    await page.getByText('How to play').tap();
    await button(page, 'Give up').evaluate((it) => it.scrollIntoView());
    await confirm(page, 'Give up');
    await expect.poll(isFullyVisible(page.locator('.secret-row.open'))).toBe(true);
    await expect.poll(isFullyVisible(page.locator('.outcome h2'))).toBe(true);
  });
}

test('a roll brings its result into sight', async ({ visit }) => {
  const page = await visit('#/dice', phone(360, 640));
  await seen(page, 'This roll:');
  expect(await page.evaluate(() => scrollY)).toBe(0);
  for (const dice of ['1d20', '300d6']) {
    await page.getByRole('textbox', { name: 'Dice', exact: true }).fill(dice);
    await button(page, 'Roll').tap();
    await page.getByRole('heading', { name: dice }).waitFor();
    await expect.poll(isFullyVisible(page.locator('.total'))).toBe(true);
  }
  await go(page, '#/characters');
  await seen(page, 'Character 1');
  await button(page, 'Roll').tap();
  await expect.poll(isFullyVisible(page.locator('.sheet table'))).toBe(true);
});

/** The texts that are wider than their box. */
function findCutOff() {
  const canvas = document.createElement('canvas').getContext('2d');
  const placeholders = [...document.querySelectorAll('[placeholder]')].filter((input) => {
    const { font, paddingLeft } = getComputedStyle(input);
    canvas.font = font;
    return (
      canvas.measureText(input.placeholder).width >
      input.clientWidth - 2 * Number.parseFloat(paddingLeft)
    );
  });
  const names = [
    ...document.querySelectorAll('nav, main :is(h1, h2, strong, .button, .card, figure)'),
  ].filter(({ clientWidth, scrollWidth }) => clientWidth > 0 && scrollWidth > clientWidth);
  return [...placeholders, ...names].map((element) => element.outerHTML);
}

for (const locale of ['en-GB', 'de-DE']) {
  test(`nothing is cut off at 320 px in ${locale}`, async ({ visit }) => {
    const game = await hiddenGame('A1 B2 C3 D4', { variant: 'SUPER_MEISTER_MIND' });
    await game.guess('A1 B2 C3 D4');
    const page = await visit('', phone(320, 568, locale));
    const screens = {
      [game.playLink]: '.verdicts',
      '#/': '.variant',
      '#/daily': '.distribution',
      '#/you': '.distribution',
      '#/helper': '.advice',
      '#/dice': '.bars',
      '#/characters?minTotal=70': '.sheet',
    };
    for (const [link, lastToLoad] of Object.entries(screens)) {
      await go(page, link);
      await page.locator(lastToLoad).first().waitFor();
      await page.evaluate(() => document.fonts.ready);
      expect(await page.evaluate(findCutOff), link).toEqual([]);
      expect(await page.evaluate(() => document.documentElement.scrollWidth), link).toBe(320);
    }
  });
}

const focused = (page) => () => page.evaluate(() => document.activeElement.textContent);

test('the end of a round, and the start of the next, are in view', async ({ visit }) => {
  const { ann, bob } = await twoPlayers(visit, SMALL_PHONE);
  await hide(ann, '1234');
  await hide(bob, '5566');
  await guess(bob, '1234');
  await guess(ann, '1111');
  await ann.keyboard.type('5566');
  // She looks at the opponent's board while her last row is on its way.
  const release = await holdBack(ann, 'Guess');
  await ann.keyboard.press('Enter');
  await ann.locator('.seat-board:not(.own)').evaluate((board) => board.scrollIntoView());
  release();
  await button(ann, 'On to round 2').waitFor();
  await expect.poll(isFullyVisible(ann.locator('.own .verdict'))).toBe(true);
  await expect.poll(focused(ann)).toBe('Your guesses');

  await ann.evaluate(() => scrollTo(0, document.body.scrollHeight));
  await button(ann, 'On to round 2').evaluate((it) => it.click());
  for (const part of ['.own > h2', '.single-row', '.own .control-panel']) {
    await expect.poll(isFullyVisible(ann.locator(part)), part).toBe(true);
  }
});

test('other people’s rolls are in view, beside the controls and from anywhere else', async ({
  visit,
}) => {
  const { gwen, bob } = await twoMembers(visit, SMALL_PHONE);
  const newest = bob.locator('.newest-rolls p').first();
  await rollByApi(gwen, 12, '1d1+6 # bite');
  await expect.poll(() => textsOf(newest)).toEqual(['7 Gwen 1d1+6 bite']);
  for (const shown of [newest, button(bob, 'Roll')])
    await expect.poll(isFullyVisible(shown)).toBe(true);
  await bob.locator('.entry').last().scrollIntoViewIfNeeded();
  await expect.poll(isFullyVisible(newest)).toBe(true);
  await showPanel(bob, 'party');
  await rollByApi(gwen, 1, '1d1');
  await expect.poll(() => textsOf(newest)).toEqual(['1 Gwen 1d1']);
  await expect.poll(isFullyVisible(newest)).toBe(true);
});

test('a notice is in view wherever the screen was scrolled to, and the focus keeps a place', async ({
  visit,
}) => {
  const page = await visit((await hiddenGame('1234')).playLink, SMALL_PHONE);
  await intercept(page, 'GiveUp', (route) => route.fulfill(SERVER_ERROR_RESPONSE));
  await page.getByText('How to play').tap();
  await confirm(page, 'Give up');
  await page.evaluate(() => scrollTo(0, document.body.scrollHeight));
  await expect.poll(isFullyVisible(page.getByRole('alert'))).toBe(true);
  await button(page, 'Discard it').press('Enter');
  await expect.poll(focused(page)).toBe('Classic');

  await go(page, '#/characters');
  await page.getByText('House rules', { exact: true }).tap();
  await page.getByLabel('Dice for each ability').fill('1d100');
  await page.evaluate(() => scrollTo(0, 0));
  await page.locator('form').evaluate((form) => form.requestSubmit());
  await expect.poll(isFullyVisible(page.getByRole('alert'))).toBe(true);
});
