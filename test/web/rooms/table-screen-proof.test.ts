// A dishonest server is played by altering what the real one answers.
import { createHash } from 'node:crypto';
import { expect } from 'vitest';
import {
  alerted,
  askAs,
  blockSockets,
  button,
  confirm,
  intercept,
  seen,
  test,
} from '../support.ts';
import { alterAnswers, idOf } from './support.ts';
import {
  entry,
  expectVerdict,
  roll,
  rollByApi,
  showPanel,
  twoMembers,
} from './table-screen-support.ts';

const OTHER_SEED = '0'.repeat(32);
const sha256 = (text) => createHash('sha256').update(text).digest('hex');
const ROLL = `notation seed total text comment critical subtotals { label total }
  dice { sides value kept rerolled exploded success }`;

/**
 * Reloads the page with `change` applied to each response for the table. The newest route takes
 * precedence. Earlier ones are left in place, since removing one fails a request that it is
 * handling.
 */
async function reloadWith(page, change) {
  await alterAnswers(page, 'ReadTable', ({ table }) => change(table.log.nodes, table));
  await page.reload();
}

test('honest rolls of every form pass, also with variables and strict house rules', async ({
  visit,
}) => {
  const { gwen, bob } = await twoMembers(visit, {
    async setUp(page) {
      await page.locator('summary').click();
      await page.getByLabel('Dice for each ability').fill('4d6rr1kh3');
      await page.getByLabel('Reroll a weak character').check();
      await page.getByRole('spinbutton', { name: 'Total at least' }).fill('92');
      await page.getByRole('spinbutton', { name: 'Offers to choose from' }).fill('10');
    },
  });
  const forms = [
    '/r 1d20+@WIS adv # Wahrnehmung 👁',
    '(@wis)d6!![fire]\t+ 4dF',
    '{1d8!,1d6!}kh1',
    'a := 1d20; if a >= 11 then 4d6+3 else 0',
    'largest 1 6#(4d6kh3)',
    '10d10>=8f1',
    'floor(d{1,1,2,3,5,8}/2+7/2)',
    '200d100kh100',
  ];
  for (const dice of forms) {
    await askAs(
      gwen,
      `mutation ($id: ID!, $dice: String!, $seed: String!) {
        rollAtTable(tableId: $id, dice: $dice, clientSeed: $seed, variables: [{ name: "@wis", value: 3 }]) { replayed }
      }`,
      { id: idOf(gwen), dice, seed: `cafe\u0301-${forms.indexOf(dice)}-of-all` },
    );
  }
  await showPanel(gwen, 'party');
  await button(gwen, 'Roll a character').click();
  const checked = () => bob.locator('[data-check=CHECKED]').count();
  await expect.poll(checked).toBe(forms.length + 1);
  await bob.reload();
  await expect.poll(checked).toBe(forms.length + 1);
  expect(await bob.getByRole('alert').count()).toBe(0);
});

test('an altered roll fails, and the rolls around it still pass', async ({ visit }) => {
  const { gwen, bob } = await twoMembers(visit, { prepare: blockSockets });
  await rollByApi(gwen, 3, '4d1000+1');
  await expectVerdict(bob, 4, 'CHECKED');
  expect(await bob.getByRole('alert').count()).toBe(0);

  // A roll that is right in itself, from a seed that was not the promised one.
  const clientSeed = 'of-our-choosing';
  const seed = `${OTHER_SEED}:${clientSeed}`;
  const forged = (await askAs(gwen, `{ roll(dice: "4d1000+1", seed: "${seed}") { ${ROLL} } }`))
    .roll;
  function forge(third, commitment = third.proof.commitment) {
    third.roll = forged;
    Object.assign(third.proof, { serverSeed: OTHER_SEED, clientSeed, commitment });
  }

  for (const [verdict, change] of [
    ['WRONG_DICE', ({ roll }) => roll.total++],
    ['WRONG_DICE', ({ roll }) => roll.dice[2].value++],
    ['WRONG_DICE', ({ roll }) => roll.dice.pop()],
    ['WRONG_DICE', ({ roll }) => Object.assign(roll, { critical: 'SUCCESS' })],
    ['WRONG_DICE', ({ proof }) => Object.assign(proof, { clientSeed })],
    ['UNREADABLE', (third) => Object.assign(third, { dice: '4d' })],
    ['WRONG_SEED', ({ proof }) => Object.assign(proof, { serverSeed: null })],
    ['WRONG_SEED', (third) => forge(third)],
    ['BROKEN_CHAIN', (third) => forge(third, sha256(OTHER_SEED))],
  ]) {
    await reloadWith(bob, (entries) => change(entries[2]));
    await expectVerdict(bob, 3, verdict);
    expect(await entry(bob, 3).locator('summary').innerText()).toMatch(/^Proof failed: /);
    expect(await alerted(bob)).toBe(
      'This table’s log failed your browser’s check. Do not trust entry 3.',
    );
    for (const number of [2, 4]) await expectVerdict(bob, number, 'CHECKED');
  }
});

test('a roll that is taken out of the log is missed', async ({ visit }) => {
  const { gwen, bob } = await twoMembers(visit, { prepare: blockSockets });
  await rollByApi(gwen, 3);
  await expectVerdict(bob, 4, 'CHECKED');

  // From its end, which only a browser that saw it before can know.
  await reloadWith(bob, (entries, table) => {
    Object.assign(table, { entryCount: 3, nextCommitment: entries.pop().proof.commitment });
  });
  expect(await alerted(bob)).toMatch(/An entry that was there is missing from its end\.$/);

  // From its middle, with the numbers closed up.
  await reloadWith(bob, (entries, table) => {
    entries.splice(2, 1);
    entries[2].number = table.entryCount = 3;
  });
  await expectVerdict(bob, 3, 'BROKEN_CHAIN');
});

test('altered characters fail', async ({ visit }) => {
  const { gwen, bob } = await twoMembers(visit, { prepare: blockSockets });
  await showPanel(gwen, 'party');
  await button(gwen, 'Roll a character').click();
  await expectVerdict(bob, 2, 'CHECKED');
  await reloadWith(bob, (entries) => entries[1].characters[0].wisdom.score++);
  await expectVerdict(bob, 2, 'WRONG_DICE');
});

test('a roll made with another seed than the browser sent fails', async ({ visit }) => {
  const { bob } = await twoMembers(visit);
  await intercept(bob, 'RollAtTable', (route) => {
    const { query, variables } = route.request().postDataJSON();
    const swapped = { ...variables, clientSeed: 'of-our-choosing' };
    return route.fallback({ postData: { query, variables: swapped } });
  });
  await roll(bob, '1d20');
  await expectVerdict(bob, 2, 'NOT_AS_SENT');
  await bob.locator('.latest-roll .failed').waitFor();
});

test('a hidden roll that is revealed with other seeds than it was sealed with fails', async ({
  visit,
}) => {
  const { gwen, bob } = await twoMembers(visit, { prepare: blockSockets });
  await gwen.getByLabel('Roll hidden').check();
  await roll(gwen, '1d20');
  await reloadWith(bob, ([, hidden]) => {
    if (hidden.hidden) hidden.proof.clientSeed = 'as-first-told';
  });
  await expectVerdict(bob, 2, 'SEALED');
  await confirm(gwen, 'Reveal');
  await expectVerdict(bob, 2, 'CHANGED');
  await seen(bob, 'Do not trust entry 2.');
});

test('a roll that failed on the server is shown as void, keeps the chain whole, and is not retried', async ({
  visit,
}) => {
  const { gwen, bob } = await twoMembers(visit, { prepare: blockSockets });
  await rollByApi(gwen, 3);
  const makeVoid = (entry) => Object.assign(entry, { voided: 'FAILED', roll: null });
  await reloadWith(bob, (entries) => makeVoid(entries[2]));
  await expectVerdict(bob, 3, 'VOID');
  await expectVerdict(bob, 4, 'CHECKED');
  expect(await bob.getByRole('alert').count()).toBe(0);

  let tries = 0;
  const extensions = { code: 'INTERNAL_SERVER_ERROR', reason: 'ROLL_FAILED', number: 5 };
  await intercept(bob, 'RollAtTable', (route, count) => {
    tries = count;
    return route.fulfill({ json: { data: null, errors: [{ message: 'Void', extensions }] } });
  });
  await button(bob, 'Roll').click();
  expect(await alerted(bob)).toMatch(/^The roll failed on our side, and is logged as void/);
  expect([tries, await button(bob, 'Try again').count()]).toEqual([1, 0]);

  await reloadWith(bob, (entries) =>
    Object.assign(makeVoid(entries[2]).proof, { serverSeed: OTHER_SEED }),
  );
  await expectVerdict(bob, 3, 'WRONG_SEED');
});

test('the entry that a restore from a backup adds is void, and raises no warning', async ({
  visit,
}) => {
  const { gwen, bob } = await twoMembers(visit, { prepare: blockSockets });
  await rollByApi(gwen, 3);
  await reloadWith(bob, ([, , third]) => {
    Object.assign(third, { voided: 'RESTORED', dice: null, variables: null, roll: null });
    Object.assign(third.proof, { serverSeed: null, clientSeed: '' });
  });
  await expectVerdict(bob, 3, 'VOID');
  expect(await bob.getByText('restored from a backup').count()).toBe(1);
  expect(await bob.locator('.newest-rolls').textContent()).not.toContain('restored');
  for (const number of [2, 4]) await expectVerdict(bob, number, 'CHECKED');
  expect(await bob.getByRole('alert').count()).toBe(0);
});

test('the game master can allow a reroll after a character roll has failed', async ({ visit }) => {
  const { gwen, bob } = await twoMembers(visit);
  await showPanel(bob, 'party');
  await button(bob, 'Roll a character').click();
  await button(bob, 'Keep this character').waitFor();

  // No input makes the real server fail a roll, so Gwen's copy of the table is altered to show one.
  await blockSockets(gwen);
  await reloadWith(gwen, (entries, table) => {
    const failed = { voided: 'FAILED', hidden: false, dice: '', variables: [], roll: null };
    Object.assign(entries[1], { __typename: 'RollEntry', ...failed });
    table.members[1].offersNumber = null;
  });
  await expectVerdict(gwen, 2, 'VOID');
  await showPanel(gwen, 'party');
  await confirm(gwen, 'Allow a reroll');
  await button(bob, 'Roll a new character').waitFor();
});
