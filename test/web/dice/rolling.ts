import { button } from '../support.ts';

/** The dice, as a screen reader names them. */
export const diceIn = (locator) =>
  locator.locator('.die').evaluateAll((all) => all.map((die) => die.ariaLabel));

export async function roll(page, dice, seed = '') {
  await page.getByRole('textbox', { name: 'Dice', exact: true }).fill(dice);
  await page.getByLabel('Seed').fill(seed);
  await button(page, 'Roll').click();
}
