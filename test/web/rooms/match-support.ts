import { expect } from 'vitest';
import { giveName, joinAs, submit, textsOf } from './support.ts';

/** Fills in the form for a new match. `opponent` is 0 for a friend, and 1 to 3 for the computer. */
export async function createMatch(page, { name = 'Ann', rounds = 2, opponent = 0 } = {}) {
  await page.locator('[name=opponent]').nth(opponent).check();
  await page.locator('form > .stepper input').fill(`${rounds}`);
  await giveName(page, name);
  await submit(page);
  await page.waitForURL(/\?id=/);
}

export const invitationOf = (page) => page.locator('.invitation').innerText();

/** Ann and Bob, each about to set the first secret. */
export async function twoPlayers(visit, { rounds = 2, name = 'Bob', ...options } = {}) {
  const ann = await visit('#/matches', options);
  await createMatch(ann, { rounds });
  const bob = await joinAs(visit, name, `#/matches?invitation=${await invitationOf(ann)}`, options);
  for (const page of [ann, bob]) await page.locator('.single-row').waitFor();
  return { ann, bob };
}

export async function hide(page, digits) {
  await page.locator('.single-row').waitFor();
  await page.keyboard.type(`${digits}\n`);
  await page.locator('.single-row').waitFor({ state: 'detached' });
}

export async function guess(page, digits) {
  await page.locator('.own .draft').waitFor();
  const played = page.locator('.own .played');
  const before = await played.count();
  await page.keyboard.type(`${digits}\n`);
  await played.nth(before).waitFor();
}

/** The visitor's own points come first. */
export const expectScore = (page, ...points) =>
  expect
    .poll(async () =>
      (await textsOf(page.locator('.points'))).map((text) => Number.parseInt(text, 10)),
    )
    .toEqual(points);

export const verdicts = (page) => textsOf(page.locator('.verdict'));
