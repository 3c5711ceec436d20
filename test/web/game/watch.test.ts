import { expect } from 'vitest';
import { origin } from '../../support/live.ts';
import {
  blockSockets,
  button,
  confirm,
  copied,
  draftRow,
  go,
  heard,
  hiddenGame,
  PHONE,
  pick,
  playRow,
  rowAppears,
  secondTab,
  secretShown,
  seen,
  test,
} from '../support.ts';

test('a codemaker invites a friend, and a watcher in another page sees each row', async ({
  visit,
}) => {
  const maker = await visit('#/secret');
  await pick(maker, 'pink pink green blue');
  const started = maker.waitForResponse((response) =>
    response.request().postData()?.includes('StartGame'),
  );
  await button(maker, 'Hide this code').click();
  const { game, token } = (await (await started).json()).data.startGame;
  const invitation = await copied(maker, 'Copy link to play');
  expect(invitation).toBe(`${origin}/#/play?id=${game.id}&token=${token}`);
  expect(maker.url()).toBe(`${origin}/#/watch?id=${game.id}`);

  const friend = await visit(invitation);
  const watchLink = await copied(friend, 'Copy link to watch');
  expect(watchLink).toBe(maker.url());
  const watcher = await visit(watchLink);
  await seen(watcher, 'Watching live');
  expect(await watcher.getByRole('button').allInnerTexts()).toEqual(['Copy link to watch']);

  await playRow(friend, 'pink green red red');
  await rowAppears(watcher, 1);
  expect(await heard(watcher)).toBe('Row 1: pink, green, red, red. 1 black, 1 white.');
  await playRow(friend, 'pink pink green blue');
  for (const page of [maker, friend, watcher]) {
    await seen(page, 'Cracked in 2 guesses');
    await seen(page, 'the secret never changed');
  }
});

test('a watcher whose socket is closed with 1012 subscribes again', async ({ visit }) => {
  const game = await hiddenGame('1234');
  const subscribed = [];
  const relay = (socket) => {
    socket.connectToServer().onMessage((message) => {
      if (message.includes('gameUpdated') && !subscribed.includes(socket)) subscribed.push(socket);
      socket.send(message);
    });
  };
  const page = await visit(game.watchLink, {
    prepare: (it) => it.routeWebSocket(/graphql/, relay),
  });
  await expect.poll(() => subscribed.length).toBe(1);
  await subscribed[0].close({ code: 1012 });
  await expect.poll(() => subscribed.length).toBe(2);
  await game.guess('1111');
  await rowAppears(page, 1);
});

test('a watcher without WebSocket still gets updates, and keeps the newest row in view', async ({
  visit,
}) => {
  const game = await hiddenGame('1234', { maxGuesses: 50 });
  const page = await visit(game.watchLink, { ...PHONE, prepare: blockSockets });
  await seen(page, 'Updates are delayed');
  for (let row = 0; row < 20; row++)
    await game.guess(`5${1 + (row % 5)}6${1 + Math.floor(row / 5)}`);
  await rowAppears(page, 20);
  const gapAboveDock = async () => {
    const row = await page.locator('.played').last().boundingBox();
    return (await page.locator('.control-panel').boundingBox()).y - row.y - row.height;
  };
  await expect.poll(gapAboveDock).toBeGreaterThanOrEqual(0);
});

test('a deleted game leaves the list, and its watcher is told', async ({ visit }) => {
  const owner = await visit();
  await button(owner, 'Start game').click();
  const watcher = await visit(await copied(owner, 'Copy link to watch'));
  await seen(watcher, 'Watching live');
  await button(owner, 'Delete game').click();
  await button(owner.getByRole('dialog'), 'Delete game').click();
  await seen(watcher, 'This game does not exist, or it was deleted.');
  await seen(owner, 'Crack the code');
  await seen(owner, 'The game was deleted.');
  expect(await owner.getByText('Recent games').count()).toBe(0);
});

test('a watcher is not told that it is live while the server is away', async ({ visit }) => {
  const page = await visit((await hiddenGame('1234')).watchLink);
  await seen(page, 'Watching live');
  await page.context().setOffline(true);
  await seen(page, 'Not connected.');
  expect(await page.getByText('Watching live').count()).toBe(0);
  await page.context().setOffline(false);
  await seen(page, 'Watching live');
});

test('once the game is played on the codemaker’s device, no trace of the secret shows', async ({
  visit,
}) => {
  const page = await visit('#/secret');
  await pick(page, 'pink pink green blue');
  await button(page, 'Hide this code').click();
  const invitation = await copied(page, 'Copy link to play');
  expect(await secretShown(page)).toBe('Secret: pink, pink, green, blue');
  const otherTab = await secondTab(page);
  await seen(otherTab, 'Watching live');

  await page.getByRole('link', { name: 'Play on this device' }).click();
  await draftRow(page);
  expect(await page.content()).not.toContain('pink, pink');
  expect(await copied(page, 'Copy link to play')).toBe(invitation);

  await page.goBack();
  await seen(page, 'Watching live');
  for (const tab of [page, otherTab]) {
    await expect.poll(() => secretShown(tab)).toBe('The secret is hidden');
    expect(await tab.content()).not.toContain('pink, pink');
  }
  await page.goForward();
  await playRow(page, 'pink pink green blue');
  await expect.poll(() => secretShown(otherTab)).toBe('Secret: pink, pink, green, blue');
});

test('what a screen reader was told does not follow to the next screen', async ({ visit }) => {
  const page = await visit('#/secret');
  await pick(page, 'pink pink green blue');
  expect(await heard(page)).toBe('pink, pink, green, blue');
  await button(page, 'Hide this code').click();
  await seen(page, 'Watching live');
  expect(await heard(page)).toBe('');
});

test('without a clipboard, as on plain HTTP, a link is shown to copy by hand', async ({
  visit,
}) => {
  const game = await hiddenGame('1234');
  const prepare = (page) => page.addInitScript(() => delete Navigator.prototype.clipboard);
  const page = await visit(game.playLink, { prepare });
  await button(page, 'Copy link to watch').click();
  expect(await page.getByLabel('Copy this text').inputValue()).toBe(`${origin}/${game.watchLink}`);
});

test('handing the device over for one game covers the secret of every other', async ({ visit }) => {
  const page = await visit();
  for (const code of ['pink pink green blue', 'red red red red']) {
    await go(page, '#/secret');
    await pick(page, code);
    await button(page, 'Hide this code').click();
    await seen(page, 'Watching live');
  }
  await page.getByRole('link', { name: 'Play on this device' }).click();
  await draftRow(page);
  await page.evaluate(() => history.go(-3));
  await button(page, 'Show my code').waitFor();
  expect(await page.content()).not.toContain('pink, pink');
  await confirm(page, 'Show my code');
  expect(await secretShown(page)).toBe('Secret: pink, pink, green, blue');
});

test('a watcher is not told that it is live while the socket is silent', async ({ visit }) => {
  let isSilent = false;
  const relay = (socket) =>
    socket.connectToServer().onMessage((message) => isSilent || socket.send(message));
  async function prepare(page) {
    await page.clock.install();
    await page.routeWebSocket(/graphql/, relay);
  }
  const game = await hiddenGame('1234');
  const page = await visit(game.watchLink, { prepare });
  await seen(page, 'Watching live');
  isSilent = true;
  await game.guess('1111');
  await page.clock.fastForward(8000);
  await seen(page, 'Updates are delayed');
  await page.clock.fastForward(8000);
  await rowAppears(page, 1);
  expect(await page.getByText('Watching live').count()).toBe(0);
});
