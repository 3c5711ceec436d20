// Cloudflare bills each row that is written, so these counts are part of what a deployment costs.
import { runDurableObjectAlarm } from 'cloudflare:test';
import { env } from 'cloudflare:workers';
import { afterEach, expect, test, vi } from 'vitest';
import { configure, newGuest, storedIn, travelTo } from '../support/players.ts';
import { rowsWrittenBy } from '../support/stored.ts';

afterEach(() => vi.useRealTimers());

test.each([
  ['ended', '{}', (game) => game.giveUp(), {}],
  ['abandoned', '{}', (game) => game.guess('1122'), {}],
  ['abandoned custom', '{ colorCount: 9 }', (game) => game.guess('1122'), { tally: 1 }],
])('expiring 20 %s games writes each record once', async (_, rules, play, otherRows) => {
  travelTo('2103-01-01T00:00Z');
  const guest = await newGuest();
  await configure(guest.stub(), { RETENTION_DAYS: 10 });
  for (let count = 0; count < 20; count++) await play(await guest.start(`rules: ${rules}`));
  // A later game keeps the player, who would otherwise be deleted too.
  travelTo('2103-01-06T00:00Z');
  await guest.start();
  travelTo('2103-01-12T00:00Z');
  const rows = await rowsWrittenBy(guest.stub(), () => runDurableObjectAlarm(guest.stub()));
  expect(rows).toEqual({ games: 20, player: 1, alarm: 1, ...otherRows });
  expect(await guest.viewer(`stats(rules: ${rules}) { played }`)).toEqual({
    stats: { played: 20 },
  });
  expect((await storedIn(guest.stub())).games).toHaveLength(1);
});

test("a returning player's daily game of six moves writes 14 rows", async () => {
  const guest = await newGuest();
  async function playDaily(date) {
    travelTo(`${date}T12:00Z`);
    await (await guest.startDaily(date)).win(6);
    await runDurableObjectAlarm(guest.stub());
  }
  await playDaily('2103-02-05');
  let inPlayer = {};
  const inSeason = await rowsWrittenBy(env.SEASONS.getByName('2103-02'), async () => {
    inPlayer = await rowsWrittenBy(guest.stub(), () => playDaily('2103-02-06'));
  });
  expect(inPlayer).toEqual({ games: 7, player: 1, outbox: 2, alarm: 1 });
  expect(inSeason).toEqual({ standings: 2, season: 1 });
});
