import { expect } from 'vitest';
import { askAs } from '../support.ts';
import { giveName, idOf, joinAs, submit, textsOf } from './support.ts';

const PANELS = ['dice', 'party', 'table'];

export const showPanel = (page, name) =>
  page.locator('.table-screen .choice input').nth(PANELS.indexOf(name)).check();

/** Sends the form for a new table, and gives the link to join it. */
export async function openTable(page, title = 'The Sunken Keep') {
  await page.locator('form:has(summary) input').first().fill(title);
  await giveName(page, 'Gwen');
  await submit(page);
  return `#/tables?invitation=${await page.locator('.invitation').innerText()}`;
}

/** Gwen runs the table, and Bob has joined it. Both are looking at the rolls. */
export async function twoMembers(visit, { name = 'Bob', setUp, ...options } = {}) {
  const gwen = await visit('#/tables');
  await setUp?.(gwen);
  const link = await openTable(gwen);
  const bob = await joinAs(visit, name, link, options);
  await showPanel(gwen, 'dice');
  for (const page of [gwen, bob]) await entry(page, 1).waitFor();
  return { gwen, bob, link };
}

export async function typeRoll(page, dice) {
  await page.locator('.roll-form .field input').fill(dice);
  await page.keyboard.press('Enter');
}

/** Rolls through the form, and waits for the result. */
export async function roll(page, dice) {
  await page.locator('.entry').first().waitFor();
  const next = (await loggedNumbers(page))[0] + 1;
  await typeRoll(page, dice);
  await entry(page, next).waitFor();
  await page.locator('.latest-roll[aria-busy=false]').waitFor();
}

/** Rolls as a browser's guest, but not through its page. */
export async function rollByApi(page, count, dice = '1d6') {
  for (let done = 0; done < count; done++) {
    await askAs(
      page,
      `mutation ($id: ID!, $dice: String!, $seed: String!) {
        rollAtTable(tableId: $id, dice: $dice, clientSeed: $seed) { replayed }
      }`,
      { id: idOf(page), dice, seed: crypto.randomUUID() },
    );
  }
}

export const entry = (page, number) =>
  page.locator('.entry', { has: page.locator('.entry-head', { hasText: `#${number} ·` }) });

/** The newest first. */
export const loggedNumbers = async (page) =>
  (await page.locator('.entry-head > :last-child').allTextContents()).map((text) =>
    Number(/#(\d+)/.exec(text)[1]),
  );

export const loggedActions = (page) => textsOf(page.locator('.entry-head > :first-child'));

export const expectVerdict = (page, number, verdict) =>
  expect
    .poll(() => entry(page, number).locator('.roll-proof').getAttribute('data-check'))
    .toBe(verdict);

export const scoresIn = async (locator) =>
  (await locator.locator('strong').allTextContents()).map(Number);
