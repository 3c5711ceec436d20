import { expect } from 'vitest';
import { idOf } from '../rooms/support.ts';
import { entry, openTable, roll } from '../rooms/table-screen-support.ts';
import {
  askAs,
  button,
  doubleTap,
  draftRow,
  moveUnder,
  PHONE,
  pick,
  secretShown,
  test,
} from '../support.ts';

/** The dice of every roll in the log. */
async function rolled(page) {
  const { table } = await askAs(
    page,
    `{ table(id: "${idOf(page)}") { log { nodes { ... on RollEntry { dice } } } } }`,
  );
  return table.log.nodes.flatMap(({ dice }) => dice ?? []);
}

test('at a table, a double tap or a held key is one action', async ({ visit }) => {
  const page = await visit(await openTable(await visit('#/tables')), PHONE);
  await doubleTap(button(page, 'Join'), (spot) => moveUnder(button(page, '1d12'), spot));
  await page.reload();
  await doubleTap(button(page, 'Roll'));
  await entry(page, 2).waitFor();

  await page.locator('.roll-form .field input').fill('2d4');
  for (let repeats = 0; repeats < 8; repeats++) await page.keyboard.down('Enter');
  await page.keyboard.up('Enter');
  await entry(page, 3).waitFor();
  // Rolls are sent in order, so any extra one would be logged before this.
  await roll(page, '3d6');
  expect(await rolled(page)).toEqual(['1d20', '2d4', '3d6']);
});

test('a double tap on "Hide this code" presses nothing else, but a peg can be tapped twice', async ({
  visit,
}) => {
  const page = await visit('#/secret', PHONE);
  await doubleTap(button(page, 'pink'));
  await pick(page, 'green blue', 'tap');
  expect(await draftRow(page)).toBe('pink, pink, green, blue');
  const playHere = page.getByRole('link', { name: 'Play on this device' });
  await doubleTap(button(page, 'Hide this code'), (spot) => moveUnder(playHere, spot));
  expect(page.url()).toContain('#/watch');
  expect(await secretShown(page)).toBe('Secret: pink, pink, green, blue');
});
