import { expect } from 'vitest';
import { commonSides, droppedPlaces } from '../../../src/web/page/dice/characters/ability-dice.ts';
import { ask } from '../../support/live.ts';
import { alerted, button, copied, go, seen, test } from '../support.ts';
import { diceIn } from './rolling.ts';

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

test('a party size that cannot be is named, and the form still rolls', async ({ visit }) => {
  const page = await visit('#/characters?size=2.5');
  expect(await alerted(page)).toBe('Characters: choose a whole number from 1 to 100.');
  await button(page, 'Roll').click();
  await seen(page, 'Character 1');
});

test('house rules are set by keyboard, bind the scores, and go with the link', async ({
  visit,
}) => {
  const page = await visit('#/characters');
  await page.getByText('House rules', { exact: true }).press('Enter');
  await page.getByRole('button', { name: 'old school' }).press('Enter');
  await page.getByLabel('Reroll a weak character').press('Space');
  await page.keyboard.press('Tab');
  await page.keyboard.type('78');
  await page.getByLabel('Seed').fill('gandalf');
  await page.keyboard.press('Enter');
  await seen(page, /3d6 · Total at least 78 · \d+ sets thrown away first/);
  const scores = await page.locator('.score').allInnerTexts();
  expect(scores.reduce((sum, score) => sum + Number(score), 0)).toBeGreaterThanOrEqual(78);
  expect((await diceIn(page)).join('')).toMatch(/^[1-6]{18}$/);

  const replay = await visit(await copied(page, 'Copy link to replay'));
  await seen(replay, 'by these rules');
  expect(await diceIn(replay)).toEqual(await diceIn(page));
  expect(await replay.getByRole('spinbutton', { name: 'Total at least' }).inputValue()).toBe('78');

  await go(page, '#/characters?dice=4d6kl3');
  await seen(page, /less \d dropped/);
});

test('the dice that a sheet strikes out are those that the roll did not keep', async () => {
  for (const dice of [
    '4d6kh3',
    '3d6',
    '5d6dl2',
    '4d6rr1kh3',
    '4d6ro1kh3',
    '3d6rr<=2',
    '3d4kh2+6',
  ]) {
    const { rolls } = await ask(
      'query ($dice: String!) { rolls(dice: $dice, count: 100, seed: "s") { notation dice { sides value kept } } }',
      { dice },
    );
    for (const { notation, dice: thrown } of rolls) {
      const values = thrown.map(({ value }) => value);
      const lost = thrown.filter(({ kept }) => !kept).map(({ value }) => value);
      const dropped = lost.reduce((sum, value) => sum + value, 0);
      const places = droppedPlaces(notation, { dice: values, dropped });
      expect(places.map((at) => values[at]).sort(), notation).toEqual(lost.sort());
      expect(commonSides(notation)).toBe(thrown[0].sides);
    }
  }
  expect(['2d6+1d8', '3d{1,2,6}', '3d(2*3)'].map(commonSides)).toEqual([0, 0, 0]);
});

test('refused house rules say which, and why', async ({ visit }) => {
  const page = await visit('#/characters?dice=1d100');
  expect(await alerted(page)).toMatch(
    /^Dice for each ability: 1d100\. An ability lies between 1 and 30/,
  );
  await go(page, '#/characters?minTotal=108');
  await expect
    .poll(() => alerted(page))
    .toMatch(/Total at least 108\. Fewer than 1 in 1,000 characters/);
});
