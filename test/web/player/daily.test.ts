import { expect } from 'vitest';
import { ask } from '../../support/live.ts';
import { at, serverAt } from '../clock.ts';
import {
  alerted,
  askAs,
  button,
  confirm,
  copied,
  draftRow,
  figuresIn,
  go,
  guestOf,
  intercept,
  pick,
  playRow,
  returnTo,
  SERVER_ERROR_RESPONSE,
  seen,
  test,
} from '../support.ts';
import { adviceFor, winThroughApi } from './players.ts';

const HOUR_MS = 3_600_000;
// A Tuesday and a Wednesday. At 01:00 UTC on the later one, both are open.
const [EARLIER, LATER] = ['2027-03-09', '2027-03-10'];
const dailyServer = () => serverAt(`${LATER}T01:00Z`);

async function gameOf(page, date) {
  const query = 'query ($date: Date) { viewer { dailyGame(date: $date) { id } } }';
  return (await askAs(page, query, { date })).viewer.dailyGame?.id;
}

async function newGuest(origin) {
  const { createGuest } = await ask('mutation { createGuest { key } }', {}, `${origin}/graphql`);
  return { origin, ...createGuest };
}

async function winDaily(guest) {
  const begin = 'mutation ($date: Date!) { startDaily(date: $date) { game { id } } }';
  await winThroughApi(guest, (await askAs(guest, begin, { date: LATER })).startDaily.game.id);
}

async function start(page, date) {
  await button(page, 'Start today’s game').click();
  await draftRow(page);
  expect(await page.getByText('was started').count()).toBe(0);
  return gameOf(page, date);
}

test('a win shows in the streak, the day and the standings, and is shared without a peg', async ({
  visit,
}) => {
  const origin = await dailyServer();
  const loser = await visit(`${origin}/#/daily`, at(`${LATER}T09:00Z`));
  await seen(loser, 'Nobody has a result yet.');
  await start(loser, LATER);
  await confirm(loser, 'Give up');
  await loser.getByRole('row', { name: 'Missed 1 You' }).waitFor();

  const page = await visit(`${origin}/#/daily`, at(`${LATER}T21:29:01Z`));
  const id = await start(page, LATER);
  await page.keyboard.press('?');
  for (const name of ['Hint', 'Delete game']) expect(await button(page, name).count()).toBe(0);
  let rows = 0;
  for (let code = await adviceFor(page, id); code; code = await adviceFor(page, id), rows++) {
    await playRow(page, code);
  }
  await expect
    .poll(() => figuresIn(page))
    .toEqual({
      'Your streak': '1 day',
      'Your longest': '1 day',
      'Have played': '2',
    });
  await page.getByRole('row', { name: `${rows} 1 You`, exact: true }).waitFor();
  const aliases = [(await guestOf(page)).player.alias, (await guestOf(loser)).player.alias];
  const standings = async () =>
    (await page.locator('.standings tbody tr').allInnerTexts()).map((row) =>
      row.replace(/\s+/g, ' '),
    );
  await expect
    .poll(standings)
    .toEqual([`1 ${aliases[0]} You 1 ${13 - rows}`, `2 ${aliases[1]} 1 0`]);
  await seen(page, /The next one begins in 2 h \d+ min\./);
  await seen(page, 'the secret never changed');
  await seen(page, `This day earns you ${13 - rows} points.`);
  await seen(page, 'Standings for March 2027');
  expect(await page.getByRole('alert').count()).toBe(0);

  const [title, result, ...rest] = (await copied(page, 'Copy result')).split('\n');
  expect(title).toBe('Gamemaster · Daily, 10 Mar 2027 · Classic');
  expect(result).toMatch(`Cracked in ${rows} guess`);
  expect(rest.pop()).toBe(`${origin}/#/daily`);
  expect(rest).toHaveLength(rows);
  expect(rest.join('')).toMatch(/^[⚫⚪🟪➖]+$/u);
});

test('midnight leaves a game on the board, and two days make a streak', async ({ visit }) => {
  const origin = await dailyServer();
  // In Berlin, where midnight comes an hour or two before it does in UTC.
  const page = await visit(`${origin}/#/daily`, at(`${EARLIER}T21:30Z`, 'Europe/Berlin'));
  await page.evaluate(() => {
    navigator.share = async ({ text }) => Object.assign(window, { shared: text });
  });
  const id = await start(page, EARLIER);
  await pick(page, 'red');
  await page.clock.fastForward(2 * HOUR_MS);
  await expect.poll(() => page.url()).toContain(`#/daily?date=${EARLIER}`);
  expect(await draftRow(page)).toContain('red');

  await page.getByRole('link', { name: 'Daily', exact: true }).click();
  await page.getByRole('link', { name: 'Finish it' }).click();
  await draftRow(page);
  await winThroughApi(page, id);
  await page.getByRole('link', { name: 'To today’s challenge' }).click();
  await winThroughApi(page, await start(page, LATER));
  await expect.poll(() => figuresIn(page)).toMatchObject({ 'Your streak': '2 days' });
  await button(page, 'Share').click();
  expect(await page.evaluate(() => window.shared)).toContain('🔥 2 days in a row');

  await go(page, '#/');
  await page.locator(`.recent a[href$="${EARLIER}"]`).click();
  await page.getByRole('link', { name: 'The day before' }).click();
  await seen(page, 'You did not play on this day.');
});

test('midnight turns the page of someone who has not begun', async ({ visit }) => {
  const page = await visit(`${await dailyServer()}/#/daily`, at(`${EARLIER}T23:00Z`));
  await seen(page, 'One game a day');
  await page.clock.fastForward(2 * HOUR_MS);
  await seen(page, /Wednesday,? 10 March/);
  await start(page, LATER);
  expect(await gameOf(page, EARLIER)).toBeUndefined();
});

test('the leaderboard is paginated, and the visitor is shown among their neighbours', async ({
  visit,
}) => {
  const origin = await dailyServer();
  const page = await visit(`${origin}/#/daily`, at(`${LATER}T09:00Z`));
  await start(page, LATER);
  await confirm(page, 'Give up');
  await seen(page, 'Given up');
  for (let count = 0; count < 13; count++) await winDaily(await newGuest(origin));
  const rows = page.locator('.standings tbody tr');
  // The server caches a season's public figures for some seconds.
  async function rowsOnReturn() {
    await returnTo(page);
    return [
      await rows.count(),
      await page.getByText('14 players').count(),
      await button(page, 'Show more').count(),
    ];
  }
  // The best ten, the two just above the visitor, and the visitor.
  await expect.poll(rowsOnReturn, { interval: 1000 }).toEqual([13, 1, 1]);
  expect(await rows.last().innerText()).toMatch(/^14\s.*You\s+1\s+0$/s);
  const dividerIndex = () =>
    rows.evaluateAll((all) => all.findIndex((row) => 'divider' in row.dataset));
  expect(await dividerIndex()).toBe(10);
  await button(page, 'Show more').click();
  await expect.poll(() => rows.count()).toBe(14);
  expect(await dividerIndex()).toBe(-1);
  expect(await button(page, 'Show more').count()).toBe(0);
});

test('a wrong date is named, and a server error is tried again at a press', async ({ visit }) => {
  const origin = await dailyServer();
  const slow = await visit(`${origin}/#/daily`, at('2020-01-01T12:00Z'));
  expect(await alerted(slow)).toContain('The date on this device is behind.');
  const page = await visit(`${origin}/#/daily?date=2999-01-01`, {
    ...at(`${LATER}T09:00Z`),
    locale: 'de-DE',
  });
  expect(await alerted(page)).toContain('Dieser Tag hat noch nirgends begonnen.');
  await intercept(page, 'ReadDay', (route, count) =>
    count > 3 ? route.fallback() : route.fulfill(SERVER_ERROR_RESPONSE),
  );
  await go(page, '#/daily?date=2027-02-30');
  await button(page, 'Erneut versuchen').click();
  await button(page, 'Heutiges Spiel starten').waitFor();
});

test('a win on another device, and other people’s results, show without a reload', async ({
  visit,
}) => {
  const origin = await dailyServer();
  const page = await visit(`${origin}/#/daily`, at(`${LATER}T09:00Z`));
  await seen(page, 'Nobody has a result yet.');
  await winDaily(page);
  await returnTo(page);
  await seen(page, 'Cracked in');
  await expect
    .poll(() => figuresIn(page))
    .toMatchObject({ 'Your streak': '1 day', 'Have played': '1' });

  await winDaily(await newGuest(origin));
  const standingsAfterAWhile = async () => {
    await page.clock.fastForward(30_000);
    return page.locator('.standings tbody tr').count();
  };
  await expect.poll(standingsAfterAWhile, { interval: 1000 }).toBe(2);
});

test('a day that has begun elsewhere, but not here, is not called unplayed', async ({ visit }) => {
  const page = await visit(`${await dailyServer()}/#/daily?date=${LATER}`, at(`${EARLIER}T20:00Z`));
  await seen(page, 'This day has not begun where you are.');
});
