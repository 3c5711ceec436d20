import { expect } from 'vitest';
import { ask } from '../../support/live.ts';
import {
  accessibilityViolations,
  alerted,
  button,
  confirm,
  draftRow,
  go,
  hiddenGame,
  holdBack,
  intercept,
  listedGames,
  pendingRows,
  pick,
  playedRows,
  playRow,
  rowAppears,
  SERVER_ERROR_RESPONSE,
  secondTab,
  secretShown,
  seen,
  test,
} from '../support.ts';
import { restore } from './stored.ts';

const listed = (page) => async () => (await listedGames(page)).join('|');

async function ownGame(page) {
  await go(page, '#/');
  await button(page, 'Start game').click();
  await draftRow(page);
  const id = /id=([^&]+)/.exec(page.url())[1];
  return async () => (await ask('query ($id: ID!) { game(id: $id) { status } }', { id })).game;
}

test('all that release 0.1 stored still opens', async ({ visit }) => {
  const games = {
    sending: await hiddenGame('1234'),
    building: await hiddenGame('1234'),
    made: await hiddenGame('pink pink green blue', { maxGuesses: 9 }),
  };
  const page = await visit();
  await restore(page, 'stored-0.1.json', games);
  expect(await page.getByRole('spinbutton', { name: 'Rows' }).inputValue()).toBe('9');
  await expect
    .poll(listed(page))
    .toMatch(/^Classic.*\|Classic.*\|Custom game.*9\srows.*Your secret$/s);

  const open = async (game) => {
    await go(page, '#/');
    await page.locator(`.recent a[href*="${game.id}"]`).click();
  };
  await open(games.sending);
  await rowAppears(page, 1);
  expect(await games.sending.rows()).toEqual(['red red green green']);
  expect(await draftRow(page)).toBe('empty, empty, empty, empty');

  await open(games.building);
  expect(await draftRow(page)).toBe('blue, green, empty, empty');

  await open(games.made);
  expect(await secretShown(page)).toBe('Secret: pink, pink, green, blue');
  await confirm(page, 'Delete game');
  await expect.poll(games.made.read).toBeNull();

  await go(page, '#/helper');
  await rowAppears(page, 1);
  expect(await playedRows(page)).toEqual([
    'Row 1: red, red, green, green, blue. 1 black, 0 white.',
  ]);
});

test('the lobby shows what has become of a game elsewhere', async ({ visit }) => {
  const [won, deleted] = [await hiddenGame('1234'), await hiddenGame('1234')];
  const page = await visit(won.watchLink);
  await seen(page, 'Watching live');
  await go(page, deleted.playLink);
  await draftRow(page);
  await go(page, '#/');
  await won.guess('1234');
  await ask(
    'mutation ($id: ID!, $ownerToken: String!) { deleteGame(gameId: $id, ownerToken: $ownerToken) { deletedGameId } }',
    { id: deleted.id, ownerToken: deleted.ownerToken },
  );
  await page.reload();
  await expect.poll(listed(page)).toMatch(/Deleted.*\|.*Cracked in 1 guess/s);
  await button(page, 'Remove from the list').click();
  expect(await listedGames(page)).toHaveLength(1);
});

test('no game is dropped, however many follow it', async ({ visit }) => {
  const page = await visit();
  const read = await ownGame(page);
  await confirm(page, 'Give up');
  await seen(page, 'Given up');
  for (let count = 0; count < 31; count++) {
    await go(page, (await hiddenGame('12', { codeLength: 2, maxGuesses: count + 1 })).playLink);
    await seen(page, `Row 1 of ${count + 1}`);
  }
  await go(page, '#/');
  await button(page, 'Show older games').click();
  expect(await listedGames(page)).toHaveLength(32);
  await page.getByRole('link', { name: 'Given up' }).click();
  await confirm(page, 'Delete game');
  await expect.poll(read).toBeNull();
});

const BREAKS = {
  'cut off in the token': (link) => link.slice(0, -3),
  'cut off before the token': (link) => link.replace(/ken=.*/, ''),
  mistyped: (link) => `${link.slice(0, -1)}x`,
};

for (const [name, damage] of Object.entries(BREAKS)) {
  test(`a link that is ${name} says so, and the whole one is kept`, async ({ visit }) => {
    const game = await hiddenGame('1234');
    const page = await visit(damage(game.playLink));
    expect(await alerted(page)).toContain('This link is cut off or mistyped');
    expect(await page.locator('.draft').count()).toBe(0);
    await go(page, game.playLink);
    await draftRow(page);
    await go(page, '#/');
    await page.locator('.recent a').click();
    await playRow(page, 'red red red red');

    await go(page, damage(game.playLink));
    await expect.poll(() => page.url()).toContain(game.playLink);
    await playRow(page, 'blue blue blue blue');
    expect((await game.read()).hintsTaken).toBe(0);
  });
}

const ENDINGS = [
  {
    name: 'Delete game',
    operation: 'DeleteGame',
    pending: 'Deleting…',
    done: 'deleted',
    left: null,
  },
  {
    name: 'Give up',
    operation: 'GiveUp',
    pending: 'Giving up…',
    done: 'given up',
    left: { status: 'GAVE_UP' },
  },
];

for (const { name, operation, pending, done, left } of ENDINGS) {
  test(`"${name}" without a connection is pending, outlasts a reload, and is then done`, async ({
    visit,
  }) => {
    const page = await visit();
    const read = await ownGame(page);
    let isDown = true;
    await intercept(page, operation, (route) => (isDown ? route.abort() : route.fallback()));
    await confirm(page, name);
    await seen(page, pending);
    await go(page, '#/');
    await expect.poll(listed(page)).toContain(pending);
    await go(page, '#/dice');
    await page.reload();
    await seen(page, `will be ${done} as soon as the server answers`);
    expect(await read()).toEqual({ status: 'PLAYING' });
    isDown = false;
    await seen(page, `The game was ${done}.`);
    expect(await read()).toEqual(left);
  });

  test(`"${name}" that fails is reported, and can be tried again`, async ({ visit }) => {
    const page = await visit();
    const read = await ownGame(page);
    await intercept(page, operation, (route, count) =>
      count > 3 ? route.fallback() : route.fulfill(SERVER_ERROR_RESPONSE),
    );
    await confirm(page, name);
    expect(await alerted(page)).toContain(`The game was not ${done}.`);
    expect(await accessibilityViolations(page)).toEqual([]);
    await button(page, 'Try again').click();
    await expect.poll(read).toEqual(left);
  });
}

test('a game that is given up and deleted offline is deleted, with no complaint', async ({
  visit,
}) => {
  const page = await visit();
  const read = await ownGame(page);
  await page.context().setOffline(true);
  await confirm(page, 'Give up');
  await confirm(page, 'Delete game');
  await seen(page, 'Deleting…');
  await page.context().setOffline(false);
  await expect.poll(read).toBeNull();
  await expect.poll(listed(page)).toBe('');
  expect(await page.getByRole('alert').count()).toBe(0);
});

test('a guess that one tab could not send survives typing in another', async ({ visit }) => {
  const game = await hiddenGame('1234');
  const first = await visit(game.playLink);
  const second = await secondTab(first);
  await draftRow(second);
  await holdBack(first, 'Guess');
  const release = await holdBack(second, 'Guess');
  await pick(first, 'red red green green');
  await button(first, 'Guess').click();
  await expect.poll(() => pendingRows(second)).toHaveLength(1);
  await pick(second, 'blue pink');
  await first.close();
  release();
  await rowAppears(second, 1);
  expect(await game.rows()).toEqual(['red red green green']);
  expect(await draftRow(second)).toBe('blue, pink, empty, empty');
});
