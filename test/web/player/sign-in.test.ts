import { expect } from 'vitest';
import { ask, origin } from '../../support/live.ts';
import {
  alerted,
  askAs,
  checkScreen,
  go,
  guestOf,
  listedGames,
  ownServer,
  playRow,
  seen,
  test,
} from '../support.ts';
import { GAMES, startGame } from './players.ts';

test('where guests are off, the page says so, keeps an old key, and still plays', async ({
  visit,
}) => {
  const before = await visit();
  await startGame(before);
  const guest = await guestOf(before);
  const page = await visit(await ownServer({ ALLOW_GUESTS: 'false' }));
  for (const stored of [null, guest]) {
    await page.evaluate(
      (it) => localStorage.setItem('gamemaster:page:guest', JSON.stringify(it)),
      stored,
    );
    for (const link of ['#/you', '#/daily']) {
      await go(page, link);
      await page.reload();
      await seen(page, 'This server does not allow guests');
    }
    await checkScreen(page, 'h1');
    await startGame(page);
    await playRow(page, 'red red green green');
    await go(page, '#/');
    await page.reload();
    await seen(page, 'only this browser keeps your games');
    expect(await guestOf(page)).toEqual(stored);
  }
  expect(await listedGames(page)).toHaveLength(2);
});

test('where a sign-in is required, a visitor becomes a guest at once, or is told why not', async ({
  visit,
}) => {
  const open = await visit(`${await ownServer({ REQUIRE_SIGN_IN: 'true' })}/#/dice`);
  await seen(open, 'This roll:');
  await go(open, await startGame(open).then((id) => `#/watch?id=${id}`));
  await seen(open, 'Watching live');

  const closed = await visit(await ownServer({ REQUIRE_SIGN_IN: 'true', ALLOW_GUESTS: 'false' }));
  expect(await alerted(closed)).toBe(
    'This server is only for those who have signed in to its app.',
  );
  await go(closed, '#/daily');
  await seen(closed, 'only for those who have signed in');
  expect(await closed.getByRole('link', { name: 'Play a game' }).count()).toBe(0);
});

test('a stored key that is damaged gives way to a new one', async ({ visit }) => {
  const page = await visit();
  await startGame(page);
  const guest = await guestOf(page);
  await page.evaluate(
    (damaged) => localStorage.setItem('gamemaster:page:guest', JSON.stringify(damaged)),
    { ...guest, key: guest.key.slice(0, -2) },
  );
  await playRow(page, 'red red green green');
  await startGame(page);
  expect((await askAs(page, GAMES)).viewer.games.nodes).toHaveLength(1);
});

test('someone whom the host signs in plays as that player, and gets no key', async ({ visit }) => {
  const { key, player } = (await ask('mutation { createGuest { key player { alias } } }'))
    .createGuest;
  // Like a cookie, this identifies the player without anything that the page sends or can read.
  const page = await visit('', { extraHTTPHeaders: { authorization: `Bearer ${key}` } });
  const id = await startGame(page);
  expect((await askAs({ origin, key }, GAMES)).viewer.games.nodes).toEqual([
    { id, status: 'PLAYING' },
  ]);
  await go(page, '#/you');
  await page.getByRole('heading', { name: player.alias }).waitFor();
  expect(await page.getByText('Play on another device').count()).toBe(0);
  expect(await guestOf(page)).toBeNull();
});

test('a guest whom the host then signs in is shown as that player, and keeps the key', async ({
  visit,
}) => {
  const page = await visit();
  await startGame(page);
  const guest = await guestOf(page);
  const { key, player } = (await ask('mutation { createGuest { key player { alias } } }'))
    .createGuest;
  await page.setExtraHTTPHeaders({ authorization: `Bearer ${key}` });
  await go(page, '#/you');
  await page.reload();
  await page.getByRole('heading', { name: player.alias }).waitFor();
  expect(await page.getByText('Play on another device').count()).toBe(0);
  expect(await guestOf(page)).toEqual(guest);
});
