import { expect } from 'vitest';
import { ask, origin } from '../../support/live.ts';
import { GAMES } from '../player/players.ts';
import { createMatch, hide } from '../rooms/match-support.ts';
import { failAfterSuccess } from '../rooms/support.ts';
import {
  alerted,
  askAs,
  button,
  confirm,
  copied,
  cutOff,
  draftRow,
  go,
  guestOf,
  hiddenGame,
  intercept,
  listedGames,
  pick,
  SERVER_ERROR_RESPONSE,
  seen,
  test,
} from '../support.ts';
import { restore } from './stored.ts';

test('giving up does not overtake a winning row, across a reload', async ({ visit }) => {
  const game = await hiddenGame('1234');
  const page = await visit(game.playLink);
  await draftRow(page);
  const reconnect = await cutOff(page, 'Guess');
  await page.keyboard.type('1234\n');
  await confirm(page, 'Give up');
  await page.reload();
  await page.locator('.control-panel').getByText('Giving up…').waitFor();
  await page.keyboard.type('1111\n');
  expect(await page.locator('.draft, .choices').count()).toBe(0);
  expect(await page.locator('.pending').count()).toBe(1);
  reconnect();
  await seen(page, 'Cracked in 1 guess');
  expect(await alerted(page)).toBe('The game was not given up. This game is already over.');
  expect(await button(page, 'Try again').count()).toBe(0);
  expect((await game.read()).status).toBe('WON');
});

test('a row is sent from any screen, and shows as pending in the list', async ({ visit }) => {
  const game = await hiddenGame('1234');
  const page = await visit(game.playLink);
  await draftRow(page);
  await page.context().setOffline(true);
  await page.keyboard.type('1122\n3344\n');
  await go(page, '#/');
  await seen(page, 'Your guess will be played as soon as the server answers.');
  expect((await listedGames(page)).join()).toContain('Sending…');
  await page.context().setOffline(false);
  await expect.poll(game.rows).toEqual(['red red green green', 'blue blue yellow yellow']);
  await seen(page, 'Row 3 of 12');
});

test('a row that keeps failing holds up the next, and both come back when it is discarded', async ({
  visit,
}) => {
  const game = await hiddenGame('1234');
  const page = await visit(game.playLink);
  await draftRow(page);
  await intercept(page, 'Guess', (route, count) =>
    count > 3 ? route.fallback() : route.fulfill(SERVER_ERROR_RESPONSE),
  );
  await page.keyboard.type('1122\n3344\n');
  await button(page, 'Discard it').click();
  expect(await game.rows()).toEqual([]);
  expect(await draftRow(page)).toBe('red, red, green, green');
  await button(page, 'Guess').click();
  await expect.poll(() => draftRow(page)).toBe('blue, blue, yellow, yellow');
});

test('starting again by hand after server errors starts no second game', async ({ visit }) => {
  const page = await visit();
  await failAfterSuccess(page, 'StartGame');
  await button(page, 'Start game').click();
  await seen(page, 'The game was not started.');
  await page.reload();
  await button(page, 'Start game').click();
  await draftRow(page);
  expect((await askAs(page, GAMES)).viewer.games.nodes).toHaveLength(1);
});

test('a secret whose answer was lost has its invitation after a reload', async ({ visit }) => {
  const page = await visit('#/secret');
  const arrived = Promise.withResolvers();
  await intercept(page, 'StartGame', (route, count) =>
    count > 1 ? route.fallback() : route.fetch().then(arrived.resolve),
  );
  await pick(page, 'pink pink green blue');
  await button(page, 'Hide this code').click();
  await arrived.promise;
  await page.reload();
  const invitation = await copied(page, 'Copy link to play');
  const { nodes } = (await askAs(page, GAMES)).viewer.games;
  expect(nodes).toHaveLength(1);
  expect(invitation).toContain(`id=${nodes[0].id}&token=`);
});

test('a match’s code that never left the page is reported, and one that arrived is not', async ({
  visit,
}) => {
  const page = await visit('#/matches');
  await createMatch(page, { opponent: 1 });
  const tries = [Promise.withResolvers(), Promise.withResolvers()];
  await intercept(page, 'SetSecret', async (route, count) => {
    if (count > 1) await route.fetch();
    tries[count - 1]?.resolve();
  });
  for (const [at, { promise }] of tries.entries()) {
    await draftRow(page);
    await page.keyboard.type('1234\n');
    await promise;
    await page.reload();
    if (at === 0)
      expect(await alerted(page)).toContain('A code is never stored, so choose it again.');
  }
  await seen(page, 'Your guesses');
  await expect.poll(() => pendingKeys(page)).toEqual([]);
  expect(await page.getByRole('alert').count()).toBe(0);
});

test('a mutation is sent as the guest who confirmed it', async ({ visit }) => {
  const page = await visit('#/matches');
  await createMatch(page, { opponent: 1 });
  await hide(page, '1234');
  const first = { origin, ...(await guestOf(page)) };
  const reconnect = await cutOff(page, 'ResignMatch');
  await confirm(page, 'Resign the match');
  const { createGuest } = await ask('mutation { createGuest { key player { id alias } } }');
  await page.evaluate(
    (guest) => localStorage.setItem('gamemaster:page:guest', JSON.stringify(guest)),
    createGuest,
  );
  await page.reload();
  reconnect();
  const statuses = async () =>
    (await askAs(first, '{ viewer { matches { nodes { status } } } }')).viewer.matches.nodes;
  await expect.poll(statuses).toEqual([{ status: 'RESIGNED' }]);
});

const pendingKeys = (page) =>
  page.evaluate(() => Object.keys(localStorage).filter((key) => key.includes(':pending:')));

/** The games, the match and the table that stored-0.2.json speaks of, as they were before its mutations. */
async function thingsOfRelease02() {
  const newGuest = async () => {
    const { key, player } = (await ask('mutation { createGuest { key player { id alias } } }'))
      .createGuest;
    return { origin, key, ...player };
  };
  const [guest, bob] = [await newGuest(), await newGuest()];
  const {
    startGame: own,
    createMatch,
    openTable,
  } = await askAs(
    guest,
    `mutation {
    startGame { token ownerToken game { id commitment } }
    createMatch(computer: EASY) { match { id } }
    openTable(title: "Keep") { invitation }
  }`,
  );
  const { id } = createMatch.match;
  const { setSecret } = await askAs(
    guest,
    `mutation { setSecret(matchId: "${id}", round: 1) { match { seats { game { gameId: id commitment } } } } }`,
  );
  const { table } = (
    await askAs(
      bob,
      `mutation { joinTable(invitation: "${openTable.invitation}") { table { id nextCommitment members { id } } } }`,
    )
  ).joinTable;
  return {
    guest,
    won: await hiddenGame('1234'),
    own: { ...own, ...own.game },
    match: { id, ...setSecret.match.seats[0].game },
    table: { ...table, gwen: table.members[0].id, bob: table.members[1].id },
  };
}

test('all that release 0.2 had waiting is carried out, once and in order', async ({ visit }) => {
  const live = await thingsOfRelease02();
  const page = await visit();
  await restore(page, 'stored-0.2.json', live);
  await seen(page, 'The game was not given up. This game is already over.');
  await seen(page, 'The game was not deleted. Something went wrong on our side.');
  await button(page, 'Try again').click();
  await expect.poll(() => pendingKeys(page)).toHaveLength(1);

  expect(await live.won.rows()).toEqual(['red red red red', 'red green blue yellow']);
  const state = await askAs(
    live.guest,
    `{
    game(id: "${live.own.id}") { id }
    match(id: "${live.match.id}") { status }
    matchGame: game(id: "${live.match.gameId}") { turns { code { text } } }
    table(id: "${live.table.id}") {
      log(after: "1") { nodes {
        ... on CharactersEntry { proof { clientSeed } }
        ... on RollEntry { dice hidden proof { clientSeed } }
        ... on NoticeEntry { kind }
      } }
    }
  }`,
  );
  expect(state).toEqual({
    game: null,
    match: { status: 'RESIGNED' },
    matchGame: { turns: [{ code: { text: 'orange orange pink pink' } }] },
    table: {
      log: {
        nodes: [
          { proof: { clientSeed: '5fc187b1b6853cd10dbddc5b937ed9d2' } },
          {
            dice: '3d8 # ambush',
            hidden: true,
            proof: { clientSeed: '09583064fddc94e1a1d0b08a3811e140' },
          },
          { kind: 'REMOVED' },
        ],
      },
    },
  });
  await go(page, `#/tables?id=${live.table.id}`);
  await page.locator('.roll-result').getByText('ambush').waitFor();
});
