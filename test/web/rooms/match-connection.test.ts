import { expect } from 'vitest';
import {
  askAs,
  blockSockets,
  button,
  confirm,
  go,
  intercept,
  SERVER_ERROR_RESPONSE,
  seen,
  test,
} from '../support.ts';
import {
  createMatch,
  expectScore,
  guess,
  hide,
  invitationOf,
  twoPlayers,
} from './match-support.ts';
import { failAfterSuccess, joinAs, loseFirstAnswer, submit, tabTo, textsOf } from './support.ts';

const matchesOf = async (page) =>
  (await askAs(page, '{ viewer { matches { nodes { status seats { name } } } } }')).viewer.matches
    .nodes;

test('creating, joining and setting a secret each happen once when the answer is lost', async ({
  visit,
}) => {
  const ann = await visit('#/matches', { prepare: blockSockets });
  const created = await loseFirstAnswer(ann, 'CreateMatch');
  await createMatch(ann);
  const bob = await visit(`#/matches?invitation=${await invitationOf(ann)}`);
  const joined = await loseFirstAnswer(bob, 'JoinMatch');
  await submit(bob);
  const set = await loseFirstAnswer(ann, 'SetSecret');
  await hide(ann, '1234');
  await hide(bob, '5566');
  await guess(bob, '1234');
  await expectScore(bob, 0, 1);
  for (const sent of [created, joined]) expect(sent).toEqual([sent[0], sent[0]]);
  expect(set[0].round).toBe(1);
  expect(await matchesOf(ann)).toHaveLength(1);
});

test('trying again by hand after server errors makes no second match', async ({ visit }) => {
  const page = await visit('#/matches');
  await failAfterSuccess(page, 'CreateMatch');
  await submit(page);
  await seen(page, 'Something went wrong on our side.');
  await submit(page);
  await page.locator('.invitation').waitFor();
  expect(await matchesOf(page)).toHaveLength(1);
});

test('a whole match is played where sockets are blocked', async ({ visit }) => {
  const { ann, bob } = await twoPlayers(visit, { rounds: 1, prepare: blockSockets });
  await hide(ann, '1234');
  await hide(bob, '5566');
  await guess(ann, '5566');
  await guess(bob, '1234');
  for (const page of [ann, bob]) await seen(page, 'A draw');
});

test('one who was offline finds the round as it ended', async ({ visit }) => {
  const { ann, bob } = await twoPlayers(visit);
  await hide(ann, '1234');
  await hide(bob, '5566');
  await guess(ann, '5566');
  await ann.context().setOffline(true);
  await seen(ann, 'Not connected. The match may have gone on.');
  await guess(bob, '1111');
  await guess(bob, '1234');
  await ann.context().setOffline(false);
  await expectScore(ann, 2, 1);
  await expect.poll(() => ann.locator('.seat-board:not(.own) .played').count()).toBe(2);
  await button(ann, 'On to round 2').waitFor();
});

test('a resignation made offline is sent later, from another screen', async ({ visit }) => {
  const { ann, bob } = await twoPlayers(visit);
  await ann.context().setOffline(true);
  await confirm(ann, 'Resign the match');
  await button(ann, 'Ending…').waitFor();
  await go(ann, '#/matches');
  await seen(ann, 'The match will end as soon as the server answers.');
  await ann.context().setOffline(false);
  await seen(bob, 'You win');
  await expect.poll(() => textsOf(ann.locator('.rooms .badge'))).toEqual(['Lost · by resignation']);
});

test('calling off while offline does not lose a match that a friend has joined', async ({
  visit,
}) => {
  const ann = await visit('#/matches');
  await createMatch(ann);
  const link = `#/matches?invitation=${await invitationOf(ann)}`;
  await ann.context().setOffline(true);
  await confirm(ann, 'Call off the match');
  const bob = await joinAs(visit, 'Bob', link);
  await ann.context().setOffline(false);
  await seen(ann, 'The match was not called off. Somebody has joined it meanwhile.');
  for (const page of [ann, bob]) await hide(page, '1234');
});

test('a match that did not load can be tried again', async ({ visit }) => {
  const page = await visit('#/matches');
  await intercept(page, 'ReadMatch', (route, count) =>
    count <= 3 ? route.fulfill(SERVER_ERROR_RESPONSE) : route.fallback(),
  );
  await createMatch(page, { opponent: 1 });
  await seen(page, 'The match did not load');
  await button(page, 'Try again').click();
  await page.locator('.single-row').waitFor();
});

test('a keyboard alone plays the computer, and is never left without a place', async ({
  visit,
}) => {
  const page = await visit('#/matches');
  const focused = () => page.evaluate(() => document.activeElement.textContent);
  await tabTo(page, page.getByRole('radio', { name: 'A friend' }));
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Enter');
  await hide(page, '1234');
  expect(await focused()).toBe('Your guesses');
  await tabTo(page, button(page, 'Give up this round'));
  await page.keyboard.press('Enter');
  await tabTo(page, button(page.getByRole('dialog'), 'Give up this round'));
  await page.keyboard.press('Enter');
  await tabTo(page, button(page, 'On to round 2'));
  await page.keyboard.press('Enter');
  await expect.poll(focused).toMatch(/^Hide a code for/);
  await hide(page, '1234');
  await page.locator('.own .draft').waitFor();
});
