import { expect } from 'vitest';
import {
  askAs,
  blockSockets,
  button,
  confirm,
  go,
  holdBack,
  intercept,
  seen,
  test,
} from '../support.ts';
import { failAfterSuccess, idOf, loseFirstAnswer, submit } from './support.ts';
import {
  entry,
  expectVerdict,
  loggedActions,
  loggedNumbers,
  openTable,
  roll,
  rollByApi,
  showPanel,
  twoMembers,
  typeRoll,
} from './table-screen-support.ts';

const countingDown = (from) => Array.from({ length: from }, (_, at) => from - at);

async function expectWholeLog(page, length) {
  await expect.poll(() => loggedNumbers(page)).toEqual(countingDown(length));
  await expect.poll(() => page.locator('[data-check=CHECKING]').count()).toBe(0);
  expect(await page.getByRole('alert').count()).toBe(0);
}

test('every change happens once when its answer is lost', async ({ visit }) => {
  const gwen = await visit('#/tables');
  const sent = [];
  const lose = async (page, ...operations) => {
    for (const operation of operations) sent.push(await loseFirstAnswer(page, operation));
  };
  await lose(gwen, 'OpenTable', 'RollAtTable', 'RevealRoll', 'AllowReroll', 'LockTable');
  await lose(gwen, 'RemoveMember');
  const bob = await visit(await openTable(gwen));
  await lose(bob, 'JoinTable', 'RollCharactersAtTable', 'ChooseCharacter');
  await bob.getByLabel('Your name').fill('Bob');
  await submit(bob);
  await showPanel(bob, 'party');
  await button(bob, 'Roll a character').click();
  await button(bob, 'Keep this character').click();
  await entry(gwen, 3).waitFor();

  await button(gwen, 'Lock the table').click();
  await showPanel(gwen, 'dice');
  await gwen.getByLabel('Roll hidden').check();
  await roll(gwen, '1d20');
  await confirm(gwen, 'Reveal');
  await showPanel(gwen, 'party');
  await confirm(gwen, 'Allow a reroll');
  await expect.poll(() => sent.filter(({ length }) => length === 2)).toHaveLength(8);
  await confirm(gwen, 'Remove');
  await expect.poll(() => sent.map(({ length }) => length)).toEqual(Array(9).fill(2));
  for (const [first, second] of sent) expect(second).toEqual(first);

  await expectWholeLog(gwen, 7);
  const { tables } = (await askAs(gwen, '{ viewer { tables { nodes { locked entryCount } } } }'))
    .viewer;
  expect(tables.nodes).toEqual([{ locked: true, entryCount: 7 }]);
});

test('trying a roll again after server errors is no second roll', async ({ visit }) => {
  const { bob } = await twoMembers(visit);
  await failAfterSuccess(bob, 'RollAtTable');
  await typeRoll(bob, '1d20');
  await button(bob, 'Try again').click();
  await bob.locator('.roll-result').waitFor();
  await roll(bob, '1d20');
  await expectWholeLog(bob, 3);
});

test('a subscriber that was offline for pages of entries misses and repeats none', async ({
  visit,
}) => {
  const { gwen, bob } = await twoMembers(visit);
  await rollByApi(gwen, 2);
  await entry(bob, 3).waitFor();
  await bob.context().setOffline(true);
  await seen(bob, 'Not connected');
  await rollByApi(gwen, 45);
  await typeRoll(bob, '1d20');
  await bob.context().setOffline(false);
  await entry(bob, 49).waitFor();
  await rollByApi(gwen, 2);
  await expectWholeLog(bob, 51);
  await expectWholeLog(gwen, 51);
});

test('what is rolled between a reading and the socket that follows it comes too', async ({
  visit,
}) => {
  const { gwen, link } = await twoMembers(visit);
  const opened = Promise.withResolvers();
  const cleo = await visit(link, {
    prepare: (page) =>
      page.routeWebSocket(/graphql/, (socket) => {
        const server = socket.connectToServer();
        socket.onMessage((message) => opened.promise.then(() => server.send(message)));
      }),
  });
  await submit(cleo);
  await entry(cleo, 2).waitFor();
  await holdBack(cleo, 'ReadTable');
  await rollByApi(gwen, 3);
  opened.resolve();
  await expectWholeLog(cleo, 5);
});

test('without a socket, a member’s own roll brings those made before it', async ({ visit }) => {
  const { gwen, bob } = await twoMembers(visit, { prepare: blockSockets });
  const release = await holdBack(bob, 'RollAtTable');
  await typeRoll(bob, '1d20');
  await rollByApi(gwen, 2);
  release();
  await bob.locator('.roll-result').waitFor();
  await expect
    .poll(() => loggedActions(bob))
    .toEqual([
      'Bob You rolled',
      'Gwen Game master rolled',
      'Gwen Game master rolled',
      'Bob You joined',
    ]);
  await expectWholeLog(bob, 4);
  await expectVerdict(bob, 4, 'CONCURRENT');
  await entry(bob, 4).getByText('Checked in your browser').click();
  await seen(bob, 'Someone else rolled at the same moment, which is normal.');
  await roll(bob, '1d20');
  await roll(bob, '1d20');
  await expectVerdict(bob, 6, 'CHECKED');
});

test('a roll that got no answer is retried after a reload, with the same seed', async ({
  visit,
}) => {
  const { bob } = await twoMembers(visit);
  const seeds = [];
  let isDropping = true;
  await intercept(bob, 'RollAtTable', (route) => {
    seeds.push(route.request().postDataJSON().variables.clientSeed);
    return isDropping ? route.abort() : route.fallback();
  });
  await typeRoll(bob, '3d8');
  await bob.getByText('No connection').waitFor();
  await bob.reload();
  await seen(bob, 'Rolling…');
  isDropping = false;
  await expectVerdict(bob, 2, 'CHECKED');
  expect(await bob.locator('.roll-result h2').innerText()).toBe('3d8');
  expect(new Set(seeds).size).toBe(1);

  // Once the roll has been answered or refused, nothing is left to retry.
  await typeRoll(bob, '3d');
  await bob.locator('.error-position').waitFor();
  const sent = seeds.length;
  await bob.reload();
  await expectWholeLog(bob, 2);
  expect(seeds).toHaveLength(sent);
});

test('a removal and a deletion made offline are carried out later', async ({ visit }) => {
  const { gwen, bob } = await twoMembers(visit);
  const id = idOf(gwen);
  await showPanel(gwen, 'party');
  await gwen.context().setOffline(true);
  await confirm(gwen, 'Remove');
  await button(gwen, 'Removing…').waitFor();
  await go(gwen, '#/tables');
  await seen(gwen, 'The member will be removed as soon as the server answers.');
  await gwen.context().setOffline(false);
  await seen(bob, 'You were removed');

  await gwen.locator('.rooms a').click();
  await showPanel(gwen, 'table');
  await gwen.context().setOffline(true);
  await confirm(gwen, 'Delete the table');
  await seen(gwen, 'The table will be deleted as soon as the server answers.');
  await gwen.context().setOffline(false);
  await seen(gwen, 'The table was deleted.');
  expect(await askAs(gwen, `{ table(id: "${id}") { id } }`)).toEqual({ table: null });
});
