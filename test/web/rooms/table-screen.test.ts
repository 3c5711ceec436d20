import { expect } from 'vitest';
import {
  alerted,
  askAs,
  button,
  confirm,
  copied,
  go,
  heard,
  holdBack,
  PHONE,
  seen,
  test,
} from '../support.ts';
import { idOf, joinAs, plain, submit, tabTo, textsOf } from './support.ts';
import {
  entry,
  expectVerdict,
  loggedActions,
  loggedNumbers,
  openTable,
  roll,
  rollByApi,
  scoresIn,
  showPanel,
  twoMembers,
  typeRoll,
} from './table-screen-support.ts';

const totalOf = async (page, number) =>
  plain(await entry(page, number).locator('.roll-total').textContent());
const member = (page, name) => page.getByRole('listitem', { name });
const readTable = async (page, fields) =>
  (await askAs(page, `{ table(id: "${idOf(page)}") { ${fields} } }`)).table;

test('a table keeps its house rules, and both members see each roll live', async ({ visit }) => {
  const gwen = await visit('#/tables');
  await gwen.getByText('House rules', { exact: true }).click();
  await gwen.getByLabel('Dice for each ability').fill('3d6');
  await gwen.getByLabel('Reroll a weak character').check();
  await gwen.getByRole('spinbutton', { name: 'Offers to choose from' }).fill('2');
  await gwen.getByLabel('Foundry').check();
  await openTable(gwen);
  const bob = await joinAs(visit, 'Bob', await copied(gwen, 'Copy link to join'), PHONE);
  await seen(bob, 'Characters: 3d6 · Total at least 70 · 2 offers each · Dice as on Foundry');

  // Only Foundry reads this x.
  await roll(bob, '2d6x[fire]+100');
  const { log } = await readTable(
    bob,
    'log(last: 1) { nodes { ... on RollEntry { roll { total } } } }',
  );
  const { total } = log.nodes[0].roll;
  for (const page of [bob, gwen]) {
    expect(await totalOf(page, 2)).toBe(`Total ${total}`);
    expect(plain(await heard(page))).toBe(`Entry 2: Bob rolled. Total ${total}.`);
    await expectVerdict(page, 2, 'CHECKED');
  }
  expect(await bob.locator('.roll-result .total').textContent()).toBe(`Total ${total}`);
  expect(await loggedActions(gwen)).toEqual(['Bob rolled', 'Bob joined']);
  await go(gwen, '#/tables');
  await expect
    .poll(() => textsOf(gwen.locator('.rooms a')))
    .toEqual(['The Sunken Keep 2 members · You are the game master']);
});

test('bad house rules and bad dice are refused, and leave nothing in the log', async ({
  visit,
}) => {
  const page = await visit('#/tables', { locale: 'de-DE' });
  await page.locator('summary').click();
  await page.getByLabel('Würfel für jedes Attribut').fill('1W100');
  await submit(page);
  expect(await alerted(page)).toMatch(/zwischen 1 und 30|1 bis 30/);
  await page.getByLabel('Würfel für jedes Attribut').fill('3W6');
  await openTable(page, '');
  await seen(page, 'Unser Abenteuer');
  await showPanel(page, 'dice');
  await typeRoll(page, '201W6');
  await seen(page, 'Ein Wurf darf höchstens 200 Würfel haben.');
  await button(page, '1W20').click();
  await expectVerdict(page, 1, 'CHECKED');
  expect(await page.getByRole('alert').count()).toBe(0);
});

test('a slow roll is visibly on its way, and its total comes into view', async ({ visit }) => {
  const viewport = { width: 360, height: 640 };
  const { bob } = await twoMembers(visit, { ...PHONE, viewport });
  await roll(bob, '1d6');
  const release = await holdBack(bob, 'RollAtTable');
  await button(bob, 'Roll').tap();
  await seen(bob, 'Rolling…');
  expect(await bob.locator('.roll-result .total').isVisible()).toBe(false);
  release();
  await bob.locator('.latest-roll[aria-busy=false]').waitFor();
  const { y, height } = await bob.locator('.roll-result .total').boundingBox();
  expect(y > 0 && y + height < viewport.height).toBe(true);
  expect(await readTable(bob, 'entryCount')).toEqual({ entryCount: 3 });
});

test('a hidden roll is the game master’s alone until it is revealed', async ({ visit }) => {
  const { gwen, bob } = await twoMembers(visit);
  await gwen.getByLabel('Roll hidden').check();
  await gwen.reload();
  await roll(gwen, '1d20 # ambush');
  await gwen.locator('.roll-result').getByText('Hidden').waitFor();
  await entry(gwen, 2).getByText('Hidden', { exact: true }).waitFor();
  await expectVerdict(gwen, 2, 'CHECKED');
  await expectVerdict(bob, 2, 'SEALED');
  expect(await bob.content()).not.toContain('ambush');
  expect(plain(await heard(bob))).toBe('Entry 2: Gwen rolled hidden.');

  await confirm(gwen, 'Reveal');
  for (const number of [2, 3]) {
    await expectVerdict(bob, number, 'CHECKED');
    expect(await totalOf(bob, number)).toBe(await totalOf(gwen, 2));
  }
  await button(gwen, 'Reveal').waitFor({ state: 'detached' });
  expect(await bob.getByRole('alert').count()).toBe(0);
});

test('a member rolls once, chooses, and places the scores by keyboard', async ({ visit }) => {
  const { gwen, bob } = await twoMembers(visit, {
    async setUp(page) {
      await page.locator('summary').click();
      await page.locator('.stepper input').fill('3');
    },
  });
  async function press(control, key = 'Enter') {
    await tabTo(bob, control);
    await bob.keyboard.press(key);
  }
  await press(bob.getByRole('radio', { name: 'Rolls' }), 'ArrowRight');
  await press(button(bob, 'Roll a character'));
  const offers = bob.locator('.own-character .variant');
  await press(offers.first().locator('input'), 'ArrowDown');
  const [a, b, c, ...rest] = await scoresIn(offers.nth(1));
  // Two swaps that share a place, so that an order and its inverse differ.
  for (const name of [/^Strength/, /^Dexterity/, /^Dexterity/, /^Constitution/]) {
    await press(bob.getByRole('button', { name }));
  }
  expect(await heard(bob)).toBe(`Dexterity ${c}, Constitution ${a}`);
  // A look at another offer loses nothing.
  await offers.first().click();
  await offers.nth(1).click();
  await press(button(bob, 'Keep this character'));
  await button(bob, 'This is your character').waitFor();

  const placed = [b, c, a, ...rest];
  await showPanel(gwen, 'party');
  await expect.poll(() => scoresIn(member(gwen, 'Bob').locator('.scores'))).toEqual(placed);
  await seen(gwen, `Hit points ${10 + Math.floor((a - 10) / 2)}`);

  // The character can still be rearranged when its entry is older than the loaded part of the log.
  await rollByApi(bob, 21);
  await bob.reload();
  await showPanel(bob, 'party');
  await button(bob, 'This is your character').waitFor();
  expect(await scoresIn(bob.locator('.own-character .scores'))).toEqual(placed);
  await bob.locator('.own-character [data-check=CHECKED]').waitFor();
  await bob.locator('.own-character summary').click();
  await seen(bob, 'Hit points as rolled');
  expect(await bob.getByRole('button', { name: /^Roll a/ }).count()).toBe(0);

  await confirm(gwen, 'Allow a reroll');
  await confirm(bob, 'Roll a new character');
  await button(bob, 'Keep this character').waitFor();
  await member(gwen, 'Bob').getByText('Placing scores').waitFor();
  expect((await loggedActions(gwen)).slice(0, 2)).toEqual([
    'Bob rolled 3 characters',
    'Bob may roll a character again',
  ]);
});

test('older entries come page by page, each once, and each is checked', async ({ visit }) => {
  const { gwen, bob } = await twoMembers(visit);
  await rollByApi(gwen, 44);
  await bob.reload();
  await entry(bob, 45).waitFor();
  expect(await loggedNumbers(bob)).toHaveLength(20);
  for (const oldest of [6, 1]) {
    await button(bob, 'Show older entries').click();
    await entry(bob, oldest).waitFor();
  }
  expect(await loggedNumbers(bob)).toEqual(Array.from({ length: 45 }, (_, at) => 45 - at));
  await expect.poll(() => bob.locator('[data-check=CHECKED]').count()).toBe(44);
  expect(await button(bob, 'Show older entries').count()).toBe(0);
  expect(await bob.getByRole('alert').count()).toBe(0);
});

test('the game master locks, removes and deletes, and a member leaves', async ({ visit }) => {
  const { gwen, bob, link } = await twoMembers(visit);
  await showPanel(gwen, 'table');
  await button(gwen, 'Lock the table').click();
  await seen(bob, 'Locked');
  const cleo = await visit(link);
  await submit(cleo);
  expect(await alerted(cleo)).toMatch(/^This table is locked/);
  await button(gwen, 'Unlock the table').click();
  await button(gwen, 'Lock the table').waitFor();
  await submit(cleo);

  await showPanel(cleo, 'table');
  expect(await textsOf(cleo.locator('main button:visible'))).toEqual(['Leave the table']);
  await confirm(cleo, 'Leave the table');
  await seen(cleo, 'You have left the table.');
  await seen(cleo, 'None yet.');
  await go(cleo, link);
  await button(cleo, 'Join').click();
  await entry(cleo, 4).waitFor();

  await showPanel(gwen, 'party');
  await button(member(gwen, 'Bob'), 'Remove').click();
  await button(gwen.getByRole('dialog'), 'Remove').click();
  await seen(bob, 'You were removed');
  await go(bob, link);
  await button(bob, 'Join').click();
  expect(await alerted(bob)).toMatch(/^This invitation leads nowhere/);
  await expect.poll(async () => (await loggedActions(gwen))[0]).toBe('Bob was removed');

  await showPanel(gwen, 'table');
  await confirm(gwen, 'Delete the table');
  await seen(gwen, 'The table was deleted.');
  await seen(gwen, 'None yet.');
  await seen(cleo, 'No table here');
});

test('other people’s words stay text, within their own entry', async ({ visit }) => {
  const name = '<i class="tag">Game master</i>';
  const { gwen, bob, link } = await twoMembers(visit, { name });
  const comment = `</li><li class="entry">Gwen rolled 20 a${'\u0301'.repeat(80)}`;
  await roll(bob, `1d4[<b>Entry 9</b>] # ${comment}`);
  await expectVerdict(gwen, 2, 'CHECKED');
  expect(await gwen.locator('.entry').count()).toBe(2);
  expect(await gwen.locator('.log :is(b, i, .tag)').count()).toBe(0);
  expect(await entry(gwen, 2).locator('.person').textContent()).toBe(name);
  const quote = entry(gwen, 2).locator('q');
  expect((await quote.textContent()).normalize()).toBe(comment.normalize());
  expect(await quote.evaluate((q) => getComputedStyle(q.parentElement).overflow)).toBe('clip');
  expect(await heard(gwen)).not.toMatch(/Gwen|Entry 9/);

  await joinAs(visit, 'gwen', link);
  await expect.poll(async () => (await loggedActions(gwen))[0]).toBe('gwen (2) joined');
  await askAs(bob, 'mutation { deleteViewer { deletedPlayerId } }');
  await expect.poll(async () => (await loggedActions(gwen)).at(-1)).toBe('Deleted player joined');
});

test('the game master removes someone who has left', async ({ visit }) => {
  const { gwen, bob } = await twoMembers(visit);
  await showPanel(bob, 'table');
  await confirm(bob, 'Leave the table');
  await showPanel(gwen, 'party');
  await seen(gwen, 'They can come back with the invitation');
  await confirm(gwen, 'Remove');
  await expect.poll(async () => (await loggedActions(gwen))[0]).toBe('Bob was removed');
  await member(gwen, 'Bob').waitFor({ state: 'detached' });
});

test('a member’s private roll is for them and the game master, and a handover shows it to nobody else', async ({
  visit,
}) => {
  const { gwen, bob, link } = await twoMembers(visit);
  const cleo = await joinAs(visit, 'Cleo', link);
  await entry(bob, 2).waitFor();
  await bob.getByLabel('Roll hidden').check();
  await roll(bob, '1d20 # pickpocket');
  for (const page of [bob, gwen]) await expectVerdict(page, 3, 'CHECKED');
  await expectVerdict(cleo, 3, 'SEALED');
  expect([await button(bob, 'Reveal').count(), await button(gwen, 'Reveal').count()]).toEqual([
    0, 1,
  ]);

  await showPanel(gwen, 'party');
  await button(member(gwen, 'Cleo'), 'Hand the table over').click();
  await button(gwen.getByRole('dialog'), 'Hand the table over').click();
  await showPanel(cleo, 'table');
  await cleo.locator('.invitation').waitFor();
  await showPanel(gwen, 'table');
  await button(gwen, 'Leave the table').waitFor();
  await cleo.reload();
  await expectVerdict(cleo, 3, 'SEALED');
  expect(await cleo.content()).not.toContain('pickpocket');
  expect(await button(cleo, 'Reveal').count()).toBe(0);
  expect(await cleo.getByRole('alert').count()).toBe(0);
});
