import { expect } from 'vitest';
import {
  askAs,
  button,
  cutOff,
  go,
  holdBack,
  intercept,
  SMALL_PHONE,
  seen,
  test,
} from '../support.ts';
import { idOf, plain, textsOf } from './support.ts';
import {
  entry,
  expectVerdict,
  roll,
  rollByApi,
  showPanel,
  twoMembers,
  typeRoll,
} from './table-screen-support.ts';

async function lastRoll(page) {
  const fields = 'log(last: 1) { nodes { ... on RollEntry { hidden roll { notation comment } } } }';
  const [{ hidden, roll }] = (await askAs(page, `{ table(id: "${idOf(page)}") { ${fields} } }`))
    .table.log.nodes;
  return { hidden, ...roll };
}

test('an earlier roll is one tap away after a reload, and a hidden one stays hidden', async ({
  visit,
}) => {
  const { gwen } = await twoMembers(visit);
  await roll(gwen, '2d6+3 # axe');
  await gwen.getByLabel('Roll hidden').check();
  await roll(gwen, '1d20+2 # ambush');
  await gwen.getByLabel('Roll hidden').uncheck();
  await gwen.reload();
  const repeats = gwen.locator('.repeats button');
  await repeats.first().click();
  await entry(gwen, 4).waitFor();
  expect(await lastRoll(gwen)).toEqual({ hidden: false, notation: '2d6+3', comment: 'axe' });
  await repeats.last().click();
  await entry(gwen, 5).waitFor();
  expect(await lastRoll(gwen)).toEqual({ hidden: true, notation: '1d20+2', comment: 'ambush' });
  expect(await textsOf(repeats.locator('strong'))).toEqual(['2d6+3 # axe', '1d20+2 # ambush']);
});

test('"Roll hidden" stays on after leaving the table’s screen and coming Back', async ({
  visit,
}) => {
  const { gwen, bob } = await twoMembers(visit);
  await gwen.getByLabel('Roll hidden').check();
  await go(gwen, '#/tables');
  await gwen.locator('.rooms').waitFor();
  await gwen.goBack();
  await roll(gwen, '1d20 # ambush');
  expect(await gwen.getByLabel('Roll hidden').isChecked()).toBe(true);
  expect(await lastRoll(gwen)).toMatchObject({ hidden: true, comment: 'ambush' });
  await expectVerdict(bob, 2, 'SEALED');
});

test('a d20 with an ability and advantage takes two taps, and a check says how it went', async ({
  visit,
}) => {
  const { bob } = await twoMembers(visit, {
    ...SMALL_PHONE,
    async setUp(page) {
      await page.locator('summary').click();
      await page.getByLabel('Dice for each ability').fill('1d2+5');
    },
  });
  await showPanel(bob, 'party');
  await button(bob, 'Roll a character').tap();
  await button(bob, 'Keep this character').tap();
  await button(bob, 'This is your character').waitFor();
  await showPanel(bob, 'dice');
  await bob.getByRole('radio', { name: 'Advantage', exact: true }).tap();
  await button(bob, 'Dex −2').tap();
  await expectVerdict(bob, 4, 'CHECKED');
  expect(await lastRoll(bob)).toMatchObject({ notation: '2d20kh1-2', comment: 'Dexterity' });
  expect(await bob.getByRole('radio', { name: 'Normal' }).isChecked()).toBe(true);

  const totals = {
    '1d20+5>=6': 'Passed',
    '1d20+5>=26': 'Failed',
    '2d20kh1>=1': 'Passed',
    '1d1': '1',
  };
  for (const [dice, total] of Object.entries(totals)) {
    await roll(bob, dice);
    expect(plain(await bob.locator('.roll-result .total').textContent())).toBe(`Total ${total}`);
    expect(await bob.locator('.newest-rolls strong').first().textContent()).toBe(total);
  }
});

test('a roll that is entered while another is under way is made after it', async ({ visit }) => {
  const { bob } = await twoMembers(visit);
  const release = await holdBack(bob, 'RollAtTable');
  await typeRoll(bob, '1d1+10');
  await typeRoll(bob, '1d1+20');
  await seen(bob, 'Waiting to be rolled: 1d1+10 · 1d1+20');
  release();
  await expectVerdict(bob, 3, 'CHECKED');
  await bob.locator('.latest-roll[aria-busy=false]').waitFor();
  expect(await textsOf(bob.locator('.roll-result :is(h2, .total)'))).toEqual([
    '1d1+20',
    'Total 21',
  ]);
  expect(await textsOf(bob.locator('.roll-total'))).toEqual(['Total 21', 'Total 11']);
});

test('a resumed roll shows its result, however many came after it', async ({ visit }) => {
  const { gwen, bob } = await twoMembers(visit);
  const reconnect = await cutOff(bob, 'RollAtTable');
  await intercept(bob, 'RollAtTable', async (route, count) => {
    if (count === 1) await route.fetch();
    await route.fallback();
  });
  await typeRoll(bob, '1d1+41');
  await entry(gwen, 2).waitFor();
  const table = bob.url();
  await go(bob, '#/tables');
  await bob.locator('.rooms').getByText('Rolling…').waitFor();
  await rollByApi(gwen, 25);
  await go(bob, table);
  await bob.reload();
  reconnect();
  await expect.poll(() => textsOf(bob.locator('.roll-result .total'))).toEqual(['Total 42']);
  expect(await bob.getByRole('alert').count()).toBe(0);
});

test('variables are stored one after another, outlive a reload, and are used in rolls', async ({
  visit,
}) => {
  const { bob } = await twoMembers(visit);
  const listed = () => textsOf(bob.locator('.variables li code'));
  await bob.getByText('Your variables', { exact: true }).click();
  const release = await holdBack(bob, 'SetVariables');
  for (const [name, value] of [
    [' @prof ', '3'],
    ['str', '-1'],
    ['rage', '2'],
  ]) {
    await bob.getByLabel('Name', { exact: true }).fill(name);
    await bob.getByRole('spinbutton', { name: 'Value' }).fill(value);
    await button(bob, /^(Store the variable|Saving…)$/).click();
  }
  release();
  await button(bob, 'Delete @rage').click();
  await entry(bob, 5).waitFor();
  await bob.reload();
  await bob.getByText('Your variables', { exact: true }).click();
  expect(await listed()).toEqual(['@prof = 3', '@str = -1']);
  await roll(bob, '1d1+@prof+@str');
  await expectVerdict(bob, 6, 'CHECKED');
  expect(await textsOf(bob.locator('.roll-result .total'))).toEqual(['Total 3']);
  await button(bob, 'Str −1').waitFor();

  await bob.getByLabel('Name', { exact: true }).fill('x'.repeat(41));
  await button(bob, 'Store the variable').click();
  await seen(bob, 'A variable’s name can have at most 40 characters.');
  expect(await listed()).toHaveLength(2);
});
