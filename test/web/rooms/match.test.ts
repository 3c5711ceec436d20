import { expect } from 'vitest';
import {
  alerted,
  askAs,
  blockSockets,
  button,
  checkScreen,
  confirm,
  copied,
  draftRow,
  go,
  guestOf,
  heard,
  holdBack,
  intercept,
  ownServer,
  PHONE,
  pick,
  returnTo,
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
  verdicts,
} from './match-support.ts';
import { alterAnswers, giveName, idOf, joinAs, plain, submit, textsOf } from './support.ts';

const result = async (page) => plain(await page.locator('.result .user-text').innerText());
const secrets = (page) =>
  page.locator('.secret-row [role=img]').evaluateAll((all) => all.map((each) => each.ariaLabel));
const HIDDEN = 'The secret is hidden';

test('two friends play two rounds, each seeing both boards and the score', async ({ visit }) => {
  const ann = await visit('#/matches');
  await createMatch(ann);
  const bob = await joinAs(visit, 'Bob', await copied(ann, 'Copy link to join'), PHONE);
  await expect.poll(async () => plain(await heard(ann))).toBe('Bob has joined. Round 1 has begun.');

  await hide(ann, '1234');
  await pick(bob, 'orange orange pink pink', 'tap');
  await button(bob, 'Hide this code').tap();
  await guess(ann, '5162');
  await bob.locator('.seat-board:not(.own) .played').waitFor();
  await guess(ann, '5566');
  await expectScore(bob, 2, 0);
  expect(await verdicts(ann)).toEqual([
    'Cracked in 2 guesses 2 points for Bob Waiting for Bob to finish the round…',
    'Row 1 of 12',
  ]);
  await ann.locator('[data-proof=KEPT]').waitFor();

  // The round that has just ended stays on show, with its last row, until each goes on.
  await guess(bob, '1234');
  await expectScore(ann, 1, 2);
  await expect.poll(() => verdicts(ann)).toContain('Cracked in 1 guess 1 point for you');
  for (const page of [ann, bob]) await button(page, 'On to round 2').click();
  await hide(ann, '1111');
  await hide(bob, '2222');
  await guess(ann, '2222');
  await button(bob, 'Give up this round').click();
  await seen(bob, 'earns your opponent 13 points. This is the last round.');
  await button(bob.getByRole('dialog'), 'Give up this round').click();
  await expectScore(ann, 14, 3);
  expect([await result(ann), await result(bob)]).toEqual(['You win', 'Ann wins']);
  const top = await bob.locator('.result h2').boundingBox();
  expect(top.y).toBeGreaterThan(0);

  await ann.reload();
  await button(ann, 'Round 1 1 : 2').click();
  await expect
    .poll(() => secrets(ann))
    .toEqual(['Secret: orange, orange, pink, pink', 'Secret: red, green, blue, yellow']);
  await ann.locator('.verdicts').waitFor();
  await go(bob, '#/matches');
  await seen(bob, /Lost · 3\s:\s14/);
});

test.for([
  [1, 'Easy', 'EASY'],
  [2, 'Fair', 'FAIR'],
  [3, 'Best', 'BEST'],
])('the computer plays at level %i, %s', async ([opponent, label, level], { visit }) => {
  const page = await visit('#/matches');
  await createMatch(page, { opponent, rounds: 1 });
  await button(page, 'Random').click();
  // "Random" only fills the row, so an accidental tap confirms nothing.
  expect(await draftRow(page)).toMatch(/^((red|green|blue|yellow|orange|pink)(, |$)){4}$/);
  await button(page, 'Hide this code').click();
  await page.locator('.seat-board:not(.own) .secret-row.open').waitFor();
  expect(await textsOf(page.locator('.seats .person'))).toEqual(['Ann You', `Computer ${label}`]);
  await confirm(page, 'Give up this round');
  await page.locator('.result').waitFor();
  const read = (id) =>
    askAs(page, `{ match(id: "${id}") { roundCount seats { computer points } } }`);
  const first = idOf(page);
  await expectScore(page, (await read(first)).match.seats[0].points, 13);

  await button(page, 'Play again').click();
  await page.locator('.single-row').waitFor();
  expect(idOf(page)).not.toBe(first);
  expect((await read(idOf(page))).match).toMatchObject({
    roundCount: 1,
    seats: [{ computer: null }, { computer: level }],
  });
});

test('a board too large for the computer is refused in a player’s words', async ({ visit }) => {
  const page = await visit('#/matches');
  await page.getByRole('radio', { name: 'Computer Best' }).check();
  await page.getByRole('radio', { name: /Hardest level/ }).check();
  await submit(page);
  expect(await alerted(page)).toMatch(/^The computer plays boards of up to 65,536 codes/);
});

test('an invitation is taken as it was heard, and seats one other player', async ({ visit }) => {
  const ann = await visit('#/matches');
  await createMatch(ann);
  await ann.reload();
  const invitation = await invitationOf(ann);
  expect(invitation).toMatch(/^(\w{4}-){3}\w{4}$/);
  const matchLink = ann.url();
  await go(ann, `#/matches?invitation=${invitation}`);
  await seen(ann, 'You already have a seat there.');
  expect(await button(ann, 'Join').count()).toBe(0);
  await ann.getByRole('link', { name: 'Return to your seat' }).click();
  await ann.waitForURL(matchLink);

  const bob = await visit('#/matches');
  await button(bob, 'Next').click();
  expect(await alerted(bob)).toMatch(/^Enter the invitation/);
  const spoken = invitation.toLowerCase().replaceAll('-', ' ');
  await bob.getByLabel('Invitation or link').fill(spoken.slice(0, -1));
  await bob.keyboard.press('Enter');
  await button(bob, 'Join').click();
  expect(await alerted(bob)).toMatch(/^This invitation leads nowhere/);
  await bob.getByLabel('Invitation').fill(spoken);
  await giveName(bob, 'x'.repeat(41));
  await submit(bob);
  await seen(bob, 'A name can have at most 40 characters.');
  await giveName(bob, ' ');
  await submit(bob);
  await bob.waitForURL(matchLink);
  await seen(bob, (await guestOf(bob)).player.alias);

  const late = await visit(`#/matches?invitation=${invitation}`, { locale: 'de-DE' });
  await seen(late, /^Diese Einladung hat schon jemand benutzt/);
  expect(await textsOf(late.locator('.preview h2'))).toEqual(['Ein Duell mit Ann']);
  await late.getByRole('link', { name: 'Zuschauen' }).click();
  await seen(late, 'Du schaust live zu');
});

test('anyone with the id watches, without a seat, a secret or the invitation', async ({
  visit,
}) => {
  const { ann, bob } = await twoPlayers(visit, { rounds: 1 });
  const watcher = await visit(await copied(ann, 'Copy link to watch'));
  await hide(ann, '1234');
  await hide(bob, '5566');
  await guess(bob, '1122');
  await watcher.locator('.played').waitFor();
  expect(await secrets(watcher)).toEqual([HIDDEN, HIDDEN]);
  expect(await textsOf(watcher.locator('main button'))).toEqual(['Copy link to watch']);
  expect(await guestOf(watcher)).toBeNull();
  await confirm(ann, 'Resign the match');
  expect(await result(watcher)).toBe('Bob wins Ann resigned.');
  expect(await result(ann)).toBe('Bob wins You resigned.');
  expect(await verdicts(bob)).toEqual(['Not played to the end', 'Not played to the end']);

  await go(watcher, '#/matches');
  await watcher.getByLabel('Invitation or link').fill(` ${idOf(ann).toUpperCase()} `);
  await watcher.keyboard.press('Enter');
  expect(await result(watcher)).toBe('Bob wins Ann resigned.');
});

test('a secret leaves the screen, the announcer and the browser once it is set', async ({
  visit,
}) => {
  const { ann, bob } = await twoPlayers(visit);
  // Looks for the secret as text, as stored pegs and as drawn pegs. The palette has every colour,
  // so it is left out.
  async function traces(page) {
    const all = await page.evaluate(() => document.body.innerHTML + JSON.stringify(localStorage));
    const drawn = await page.locator('.row [data-color]').count();
    return drawn + (all.match(/pink, orange|: pink|"color\W+PINK/g)?.length ?? 0);
  }
  const release = await holdBack(ann, 'SetSecret');
  await ann.keyboard.type('6543');
  expect(await traces(ann)).toBeGreaterThan(0);
  await ann.keyboard.press('Enter');
  await button(ann, 'Sending…').waitFor();
  expect(await traces(ann)).toBe(0);
  release();
  await expect.poll(() => heard(ann)).toBe('Your code is hidden.');
  expect(await traces(ann)).toBe(0);
  expect(await secrets(ann)).toEqual([HIDDEN, HIDDEN]);

  // A code that was built but never confirmed is removed too.
  await bob.keyboard.type('65');
  expect(await traces(bob)).toBeGreaterThan(0);
  await confirm(ann, 'Resign the match');
  await bob.locator('.result').waitFor();
  expect(await heard(bob)).not.toContain('empty');
});

test('a secret that does not match the commitment first seen is reported', async ({ visit }) => {
  const page = await visit('#/matches', { prepare: blockSockets });
  let isLying = true;
  const lie = (match) => {
    if (isLying) match.seats[0].game.commitment = '0'.repeat(64);
  };
  await alterAnswers(page, 'ReadMatch', ({ match }) => lie(match));
  await createMatch(page, { opponent: 1, rounds: 1 });
  await hide(page, '1234');
  isLying = false;
  await page.reload();
  await confirm(page, 'Give up this round');
  await page.locator('[data-proof=BROKEN]').waitFor();
});

test('a seat that is kept waiting is told when it can claim, and then can', async ({ visit }) => {
  const { ann, bob } = await twoPlayers(visit);
  await hide(ann, '1234');
  await seen(ann, /If nothing happens until .*, you can claim the win/);
  expect(await bob.getByText('claim').count()).toBe(0);

  await ann.clock.setSystemTime(Date.now() + 73 * 3_600_000);
  await ann.reload();
  await button(ann, 'Claim the win').click();
  expect(await alerted(ann)).toBe('By the server’s clock it is too early to claim the match.');

  // The server's clock cannot be moved, so its answer three days on is made from the present match.
  await intercept(ann, 'ClaimMatch', async (route) => {
    const { query, variables } = route.request().postDataJSON();
    const asRead = query
      .replace('mutation', 'query')
      .replace(/claimMatch\(matchId: \$id\) \{\s+match \{([^}]+)\}/, 'match(id: $id) { $1');
    const { match } = await askAs(ann, asRead, variables);
    const ended = { status: 'FORFEITED', version: match.version + 1, winner: match.seats[0] };
    await route.fulfill({ json: { data: { claimMatch: { match: { ...match, ...ended } } } } });
  });
  await button(ann, 'Claim the win').click();
  expect(await result(ann)).toBe('You win Bob did not move for three days.');
});

test('the list says whose move it is, page by page, and a waiting match can be called off', async ({
  visit,
}) => {
  const page = await visit('#/matches');
  await seen(page, 'None yet.');
  for (let count = 0; count < 8; count++) {
    await askAs(page, 'mutation { createMatch(computer: FAIR) { __typename } }');
  }
  await createMatch(page);
  await confirm(page, 'Call off the match');
  expect(await result(page)).toBe('The match was called off');
  await page.getByRole('link', { name: 'Your matches' }).click();
  await button(page, 'Show older matches').click();
  await expect
    .poll(() => textsOf(page.locator('.rooms .space-between')))
    .toEqual(['Nobody yet Called off', ...Array(8).fill('Computer Fair Your move · 0 : 0')]);
  expect(await button(page, 'Show older matches').count()).toBe(0);
});

test('a name stays text, and cannot pass for the computer or the visitor', async ({ visit }) => {
  const name = '<b class="tag">Best</b> You';
  const { ann, bob } = await twoPlayers(visit, { name });
  expect(await textsOf(ann.locator('.seats bdi'))).toEqual(['Ann', name]);
  expect(await textsOf(ann.locator('.tag'))).toEqual(['You']);
  await askAs(bob, 'mutation { deleteViewer { deletedPlayerId } }');
  expect(await result(ann)).toBe('You win Deleted player resigned.');
});

test('where guests are off, matches say so', async ({ visit }) => {
  const origin = await ownServer({ ALLOW_GUESTS: 'false' });
  await seen(await visit(`${origin}/#/matches`), 'This server does not allow guests');
});

test('the list of matches is current on returning to the tab', async ({ visit }) => {
  const { ann, bob } = await twoPlayers(visit);
  const states = () => textsOf(ann.locator('.rooms .badge'));
  await go(ann, '#/matches');
  await expect.poll(states).toEqual(['Your move · 0 : 0']);
  await confirm(bob, 'Resign the match');
  await bob.locator('.result').waitFor();
  await returnTo(ann);
  await expect.poll(states).toEqual(['Won · by resignation']);
});

test('the offer of a rematch arrives live, and is accepted or declined', async ({ visit }) => {
  const { ann, bob } = await twoPlayers(visit, { rounds: 1 });
  async function resignAndOffer() {
    await confirm(ann, 'Resign the match');
    await button(bob, 'Offer a rematch').waitFor();
    await button(ann, 'Offer a rematch').click();
    await seen(ann, 'Rematch offered');
    await expect
      .poll(() => textsOf(bob.locator('.rematch-news')))
      .toEqual(['Ann offers a rematch.']);
  }
  const first = idOf(ann);
  await resignAndOffer();
  await checkScreen(bob, '.rematch-news');
  await button(bob, 'Accept the rematch').click();
  for (const page of [ann, bob]) await page.locator('.single-row').waitFor();
  expect(idOf(bob)).toBe(idOf(ann));
  expect(idOf(ann)).not.toBe(first);

  await resignAndOffer();
  await confirm(bob, 'Decline');
  await seen(bob, 'The rematch was called off.');
  expect(await result(ann)).toBe('The match was called off');
});
