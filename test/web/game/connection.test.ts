import { expect } from 'vitest';
import {
  alerted,
  askAs,
  blockSockets,
  button,
  draftRow,
  go,
  hiddenGame,
  intercept,
  ownServer,
  pendingRows,
  pick,
  playedRows,
  playRow,
  rowAppears,
  SERVER_ERROR_RESPONSE,
  seen,
  test,
} from '../support.ts';

const ROW = 'red red green green';
const PENDING = 'Row 1: red, red, green, green. Sending…';
const banner = (page) => () => page.locator('.connection').textContent();

/** A player who hears of the game only in replies: the socket opens, and stays silent. */
async function playerOnHttp(visit) {
  const game = await hiddenGame('1234');
  const prepare = async (page) => {
    await page.clock.install();
    await page.routeWebSocket(/graphql/, () => {});
  };
  const page = await visit(game.playLink, { prepare });
  await draftRow(page);
  await intercept(page, 'ReadGame', () => {});
  return { game, page };
}

async function send(page, code) {
  await pick(page, code);
  await button(page, 'Guess').click();
}

test('a lost reply is retried, and costs no row', async ({ visit }) => {
  const { game, page } = await playerOnHttp(visit);
  const turnsSent = [];
  const restored = Promise.withResolvers();
  await intercept(page, 'Guess', async (route, count) => {
    turnsSent.push(route.request().postDataJSON().variables.turn);
    const response = await route.fetch();
    if (count === 1) return route.abort();
    await restored.promise;
    await route.fulfill({ response });
  });
  await send(page, ROW);
  await expect.poll(banner(page)).toContain('No connection. Trying again');
  expect(await pendingRows(page)).toEqual([PENDING]);

  restored.resolve();
  await rowAppears(page, 1);
  expect(turnsSent.slice(0, 2)).toEqual([1, 1]);
  expect(await game.rows()).toEqual([ROW]);
  expect(await draftRow(page)).toBe('empty, empty, empty, empty');
  await expect.poll(banner(page)).toBe('');
});

test('a request that hangs times out and is retried', async ({ visit }) => {
  const { game, page } = await playerOnHttp(visit);
  const hung = Promise.withResolvers();
  await intercept(page, 'Guess', (route, count) => (count > 1 ? route.fallback() : hung.resolve()));
  await send(page, ROW);
  await hung.promise;
  await page.clock.fastForward(8000);
  await rowAppears(page, 1);
  expect(await game.rows()).toEqual([ROW]);
});

for (const status of [429, 503]) {
  test(`a guess that gets ${status} is retried once Retry-After has passed`, async ({ visit }) => {
    const { game, page } = await playerOnHttp(visit);
    const busy = { status, headers: { 'retry-after': '600' } };
    await intercept(page, 'Guess', (route, count) =>
      count > 1 ? route.fallback() : route.fulfill(busy),
    );
    await send(page, ROW);
    await expect.poll(banner(page)).toContain('The server is busy.');
    await page.clock.fastForward(300_000);
    expect(await game.rows()).toEqual([]);
    await page.clock.fastForward(300_000);
    await rowAppears(page, 1);
  });
}

test('a row that never arrived is sent after a reload', async ({ visit }) => {
  const game = await hiddenGame('1234');
  const page = await visit(game.playLink);
  let isDown = true;
  await intercept(page, 'Guess', (route) => (isDown ? route.abort() : route.fallback()));
  await send(page, ROW);
  await expect.poll(banner(page)).toContain('No connection');
  await page.reload();
  await expect.poll(() => pendingRows(page)).toEqual([PENDING]);
  expect(await game.rows()).toEqual([]);
  isDown = false;
  await rowAppears(page, 1);
  expect(await game.rows()).toEqual([ROW]);
});

test('a row confirmed offline is played when the network is back', async ({ visit }) => {
  const game = await hiddenGame('1234');
  const page = await visit(game.playLink);
  await draftRow(page);
  await page.context().setOffline(true);
  await send(page, ROW);
  await expect.poll(banner(page)).toContain('No connection');
  await page.context().setOffline(false);
  await rowAppears(page, 1);
  expect(await game.rows()).toEqual([ROW]);
});

test('a late reply does not take the board back', async ({ visit }) => {
  const game = await hiddenGame('1234');
  const page = await visit(game.playLink);
  const released = Promise.withResolvers();
  await intercept(page, 'TakeHint', async (route) => {
    const response = await route.fetch();
    await released.promise;
    await route.fulfill({ response });
  });
  await button(page, 'Hint').click();
  await seen(page, '1 hint');
  await playRow(page, ROW);
  released.resolve();
  await expect.poll(() => button(page, 'Hint').getAttribute('aria-disabled')).toBe('false');
  expect(await playedRows(page)).toHaveLength(1);
  expect(await page.locator('.advice').count()).toBe(0);
});

test('a row that another device took first is kept for the next', async ({ visit }) => {
  const game = await hiddenGame('1234');
  const page = await visit(game.playLink, { prepare: blockSockets });
  await intercept(page, 'Guess', async (route, count) => {
    if (count === 1) await game.guess('6666');
    await route.fallback();
  });
  await send(page, ROW);
  expect(await alerted(page)).toContain('That row was played somewhere else.');
  await button(page, 'Guess').click();
  await rowAppears(page, 2);
  expect(await game.rows()).toEqual(['pink pink pink pink', ROW]);
  expect(await page.getByRole('alert').count()).toBe(0);
});

const WAYS_ON = {
  'the row is changed': ({ page }) => pick(page, 'blue'),
  'the game goes on': ({ game }) => game.guess('5555'),
};

for (const [name, goOn] of Object.entries(WAYS_ON)) {
  test(`the notice of a conflict goes when ${name}`, async ({ visit }) => {
    const game = await hiddenGame('1234');
    const page = await visit(game.playLink);
    await intercept(page, 'Guess', () => game.guess('6666'));
    await send(page, ROW);
    expect(await alerted(page)).toContain('That row was played somewhere else.');
    await goOn({ page, game });
    await page.getByRole('alert').waitFor({ state: 'detached' });
  });
}

test('one server error is retried automatically, and a lasting one at a press', async ({
  visit,
}) => {
  const game = await hiddenGame('1234');
  let errors = 1;
  const fail = (route) => (errors-- > 0 ? route.fulfill(SERVER_ERROR_RESPONSE) : route.fallback());
  const page = await visit(game.playLink, { prepare: (it) => intercept(it, 'ReadGame', fail) });
  await seen(page, 'Row 1 of 12');

  errors = 3;
  await page.reload();
  expect(await alerted(page)).toBe('Something went wrong on our side.');
  expect(await page.getByText('No game here').count()).toBe(0);
  await button(page, 'Try again').click();
  await seen(page, 'Row 1 of 12');
});

test('a screen whose script did not come is loaded when the network is back', async ({ visit }) => {
  const page = await visit();
  await seen(page, 'SuperMeisterMind');
  await page.context().setOffline(true);
  await go(page, '#/dice');
  expect(await alerted(page)).toContain('This screen could not be loaded.');
  await page.context().setOffline(false);
  await seen(page, 'This roll:');
});

test('a start whose reply is lost is retried, and starts one game', async ({ visit }) => {
  const page = await visit();
  await intercept(page, 'StartGame', async (route, count) => {
    const response = await route.fetch();
    await (count > 1 ? route.fulfill({ response }) : route.abort());
  });
  await button(page, 'Start game').click();
  await draftRow(page);
  const { viewer } = await askAs(page, '{ viewer { games { nodes { id } } } }');
  expect(viewer.games.nodes).toHaveLength(1);
  expect(page.url()).toContain(viewer.games.nodes[0].id);
});

test('where guests are off, an unanswered start is not retried by itself', async ({ visit }) => {
  const page = await visit(await ownServer({ ALLOW_GUESTS: 'false' }));
  await intercept(page, 'StartGame', (route, count) =>
    count > 1 ? route.fallback() : route.abort(),
  );
  await button(page, 'Start game').click();
  expect(await alerted(page)).toContain('No answer came.');
  await button(page, 'Start game').click();
  await seen(page, 'Row 1 of 12');
});
