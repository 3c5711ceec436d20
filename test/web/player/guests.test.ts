import { expect } from 'vitest';
import {
  alerted,
  askAs,
  button,
  checkScreen,
  confirm,
  copied,
  draftRow,
  figuresIn,
  go,
  guestOf,
  hiddenGame,
  intercept,
  listedGames,
  pick,
  playRow,
  returnTo,
  SERVER_ERROR_RESPONSE,
  secondTab,
  seen,
  test,
} from '../support.ts';
import { GAMES, startGame, winThroughApi } from './players.ts';

const listed = (page) => async () => (await listedGames(page)).join('|');
const storedKeys = (page) => page.evaluate(() => Object.keys(localStorage));

async function enterKey(page, key) {
  await page.getByLabel('Key from another device').fill(key);
  await page.keyboard.press('Enter');
}

test('the first game makes the visitor a guest, whose key goes in no address', async ({
  visit,
}) => {
  const addresses = [];
  const greetings = [];
  function prepare(page) {
    page.on('request', (request) => addresses.push(request.url()));
    page.on('websocket', (socket) =>
      socket.on('framesent', ({ payload }) => greetings.push(payload)),
    );
  }
  const page = await visit('#/you', { prepare });
  await seen(page, 'Your first game makes you a guest');
  expect(await storedKeys(page)).toEqual([]);

  const ids = [await startGame(page), await startGame(page)];
  const { key } = await guestOf(page);
  const { viewer } = await askAs(page, GAMES);
  expect(viewer.games.nodes.map(({ id }) => id)).toEqual(ids.toReversed());
  await expect.poll(() => greetings.join()).toContain(`Bearer ${key}`);
  expect([...addresses, page.url()].join()).not.toContain(key);
});

test('statistics come from the server, over all boards or one', async ({ visit }) => {
  const page = await visit();
  await startGame(page);
  await confirm(page, 'Give up');
  await seen(page, 'Given up');
  const start = 'mutation { startGame(rules: { variant: SUPER }) { game { id } } }';
  const rows = await winThroughApi(page, (await askAs(page, start)).startGame.game.id);
  await go(page, '#/');
  await page.getByRole('link', { name: 'Your statistics' }).click();
  await page.getByRole('heading', { name: (await guestOf(page)).player.alias }).waitFor();
  await expect
    .poll(() => figuresIn(page))
    .toEqual({
      Played: '2',
      Cracked: '1',
      'Without hints': '1',
      Success: '50%',
      'Average rows': `${rows}`,
    });
  await page.getByRole('row', { name: `${rows} 1`, exact: true }).waitFor();
  await page.getByRole('row', { name: 'Missed 1' }).waitFor();
  await page.getByRole('radio', { name: 'All' }).press('ArrowRight');
  await expect.poll(() => figuresIn(page)).toMatchObject({ Played: '1', Cracked: '0' });
});

test('a copied key brings the games to another device, to play, watch and delete', async ({
  visit,
}) => {
  const first = await visit('#/secret');
  await pick(first, 'pink pink green blue');
  await button(first, 'Hide this code').click();
  await seen(first, 'Watching live');
  await startGame(first);
  await go(first, '#/you');
  const key = await copied(first, 'Copy your key');

  const second = await visit('#/you');
  await enterKey(
    second,
    `My key: ${key.slice(0, 20).toUpperCase()} \u200b${key.slice(20)} and have fun`,
  );
  await seen(second, `You now play as ${(await guestOf(first)).player.alias}.`);
  await go(second, '#/');
  await expect.poll(listed(second)).toMatch(/^Classic.*Row 1 of 12.*\|Classic.*Your secret$/s);
  await second.locator('.recent a').first().click();
  await button(second, 'Hint').click();
  await seen(second, '1 hint');
  await confirm(second, 'Give up');
  await seen(second, 'the secret never changed');
  await go(second, '#/');
  await second.getByRole('link', { name: 'Your secret' }).click();
  await seen(second, 'Watching live');
  await confirm(second, 'Delete game');
  await expect.poll(listed(second)).toMatch(/^Classic\s*Given up[^|]*$/);

  await go(first, '#/');
  await expect.poll(listed(first)).toMatch(/^Classic\s*Given up[^|]*$/);
});

test('a wrong key is named, and another’s replaces the present one only when asked', async ({
  visit,
}) => {
  const [page, other] = [await visit(), await visit()];
  await startGame(other);
  const { key, player } = await guestOf(other);
  await startGame(page);
  const own = await guestOf(page);
  await go(page, '#/you');
  const told = () => alerted(page);
  await enterKey(page, key.slice(0, -1));
  await expect.poll(told).toBe('This key is incomplete or mistyped. Copy the whole key again.');
  await enterKey(page, 'Schlüssel 🔑');
  await expect.poll(told).toContain('That is not a key.');

  await enterKey(page, key);
  await checkScreen(page, 'dialog');
  expect(await copied(page, 'Copy the present key')).toBe(own.key);
  await button(page, 'Cancel').click();
  expect(await guestOf(page)).toEqual(own);
  const otherTab = await secondTab(page);
  await enterKey(page, key);
  await button(page, 'Switch').click();
  await otherTab.getByRole('heading', { name: player.alias }).waitFor();

  // The game from before has its tokens here, so it is still listed and still plays.
  await go(page, '#/');
  await expect.poll(() => listedGames(page)).toHaveLength(2);
  await page.locator('.recent a[href*=token]').click();
  await playRow(page, 'red red green green');
});

test('a player’s link without their key can only watch, and a bad token is not kept', async ({
  visit,
}) => {
  const page = await visit();
  const id = await startGame(page);
  const wholeLink = page.url();
  expect(await alerted(await visit(`#/play?id=${id}`))).toContain('This game is another player’s');
  await go(page, wholeLink.slice(0, -3));
  await playRow(page, 'red red green green');
  await go(page, '#/');
  expect(await page.locator('.recent a').evaluate(({ href }) => href)).toBe(wholeLink);
});

test('older games are fetched page by page, among those that only this browser knows', async ({
  visit,
}) => {
  const page = await visit((await hiddenGame('123', { codeLength: 3 })).playLink);
  await draftRow(page);
  await startGame(page);
  const starts = Array.from({ length: 32 }, (_, at) => `g${at}: startGame { token }`);
  await askAs(page, `mutation { ${starts.join(' ')} }`);
  await go(page, '#/');
  await expect.poll(() => listedGames(page)).toHaveLength(30);
  await button(page, 'Show older games').click();
  await expect.poll(() => listedGames(page)).toHaveLength(34);
  expect((await listedGames(page)).at(-1)).toContain('Custom game');
  expect(await button(page, 'Show older games').count()).toBe(0);
});

test('deleting everything waits for a connection, and then leaves nothing', async ({ visit }) => {
  const { id, token, ownerToken, read } = await hiddenGame('1234');
  const page = await visit(`#/play?id=${id}&token=${token}`);
  await draftRow(page);
  // As if it had been started here before there were guests.
  await page.evaluate((ownerToken) => {
    const [game] = JSON.parse(localStorage.getItem('gamemaster:page:games'));
    localStorage.setItem('gamemaster:page:games', JSON.stringify([{ ...game, ownerToken }]));
  }, ownerToken);
  await startGame(page);
  await confirm(page, 'Give up');
  await seen(page, 'Given up');
  await go(page, '#/you');
  const witness = await visit('#/you');
  await enterKey(witness, await copied(page, 'Copy your key'));
  await seen(witness, 'You now play as');

  let isDown = true;
  await intercept(page, 'DeleteViewer', (route) => (isDown ? route.abort() : route.fallback()));
  await confirm(page, 'Delete everything');
  await seen(page, 'Deleting…');
  await page.reload();
  await seen(page, 'Everything will be deleted as soon as the server answers.');
  expect((await askAs(witness, GAMES)).viewer.stats.played).toBe(1);
  isDown = false;
  await seen(page, 'Everything was deleted.');
  await seen(page, 'No sign-up needed');
  expect((await askAs(witness, GAMES)).viewer).toEqual({
    games: { nodes: [] },
    stats: { played: 0 },
  });
  expect(await read()).toBeNull();
  expect(await storedKeys(page)).toEqual([]);
});

test('a deletion that fails is reported, and keeps the key', async ({ visit }) => {
  const page = await visit();
  await startGame(page);
  await go(page, '#/you');
  await intercept(page, 'DeleteViewer', (route) => route.fulfill(SERVER_ERROR_RESPONSE));
  await confirm(page, 'Delete everything');
  expect(await alerted(page)).toContain('Not everything was deleted.');
  expect((await askAs(page, GAMES)).viewer.games.nodes).toHaveLength(1);
});

test('a second player who deletes everything deletes none of the first player’s games', async ({
  visit,
}) => {
  const [page, other] = [await visit(), await visit()];
  await startGame(other);
  const before = await hiddenGame('1234');
  await go(page, before.playLink);
  await draftRow(page);
  // As if it had been started here before there were guests.
  await page.evaluate((ownerToken) => {
    const [game] = JSON.parse(localStorage.getItem('gamemaster:page:games'));
    localStorage.setItem('gamemaster:page:games', JSON.stringify([{ ...game, ownerToken }]));
  }, before.ownerToken);
  const id = await startGame(page);
  const first = { origin: page.url(), ...(await guestOf(page)) };
  await go(page, '#/you');
  await enterKey(page, (await guestOf(other)).key);
  await button(page, 'Switch').click();
  await confirm(page, 'Delete everything');
  await seen(page, 'Everything was deleted.');
  expect((await askAs(other, GAMES)).viewer.games.nodes).toEqual([]);
  expect((await askAs(first, GAMES)).viewer.games.nodes).toEqual([{ id, status: 'PLAYING' }]);
  expect(await before.read()).not.toBeNull();
});

test('what was deleted on another device leaves this one too, with its tokens and secret', async ({
  visit,
}) => {
  const page = await visit('#/secret');
  await pick(page, 'pink pink green blue');
  await button(page, 'Hide this code').click();
  await seen(page, 'Watching live');
  const id = await startGame(page);
  await button(page, 'Delete game').click();
  await seen(page, 'your statistics count it as missed');
  await button(page, 'Cancel').click();
  await go(page, '#/');
  await expect.poll(() => listedGames(page)).toHaveLength(2);
  await askAs(page, 'mutation { deleteViewer { deletedPlayerId } }');
  await returnTo(page);
  await expect.poll(() => listedGames(page)).toEqual([]);
  const stored = await page.evaluate(() => JSON.stringify(localStorage));
  expect(stored).not.toMatch(new RegExp(`token|secret|${id}`, 'i'));
});
