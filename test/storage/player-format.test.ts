// A player and a season as format 1 stored them, with the answers that they gave. Never edit the file.
import { evictDurableObject, runInDurableObject } from 'cloudflare:test';
import { env } from 'cloudflare:workers';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { playerOfSubject } from '../../src/server/identity/identity.ts';
import { send } from '../support/api.ts';
import { GAME, sha256 } from '../support/games.ts';
import { guestWith, newGuest, travelTo } from '../support/players.ts';
import { restore } from '../support/stored.ts';
import recorded from './player-format-1.json';

// An object's id comes from its name and its namespace, and the namespace is this run's own.
const id = env.PLAYERS.idFromName(recorded.objectName).toString();
const fixture = JSON.parse(JSON.stringify(recorded).replaceAll(recorded.playerId, id));
const guest = guestWith({ key: fixture.guestKey, player: { id } });

beforeAll(async () => {
  travelTo('2103-01-05T12:02Z');
  await restore(guest.stub(), fixture.player);
  await restore(env.SEASONS.getByName('2103-01'), fixture.season);
});
afterAll(() => vi.useRealTimers());

test('the player opens whole, by the same key', async () => {
  expect(
    await guest.viewer(`games { nodes { dailyDate ${GAME} } }
      streak(today: "2103-01-05") { current longest }
      stats { played won wonWithoutHints averageGuesses }
      custom: stats(rules: { codeLength: 3, letterCount: 2 }) { played }`),
  ).toEqual(fixture.answers.viewer);
  // They have also won 6 January, which counts if they do not say what their date is.
  expect(await guest.viewer('ranked streak { current }')).toEqual({
    ranked: true,
    streak: { current: 2 },
  });
  expect(await guest.stub().listRooms('TABLES', null, 5, false)).toContain('ab'.repeat(32));
});

test('their idempotency key gives the same game and tokens, and the game plays on', async () => {
  const game = await guest.start('idempotencyKey: "first"');
  expect(game).toMatchObject(fixture.answers.startGame);
  expect((await game.giveUp()).game).toMatchObject({ status: 'GAVE_UP', hintsTaken: 1 });
});

test('the season opens whole, and gets the message that was waiting', async () => {
  const standing = 'standing { rank points played }';
  expect((await guest.viewer(standing)).standing).toEqual({ rank: 1, points: 10, played: 1 });
  await runInDurableObject(guest.stub(), (player) => player.alarm());
  expect((await guest.viewer(standing)).standing).toEqual({ rank: 1, points: 22, played: 2 });
  expect(await send('{ season { players } daily { played } }')).toEqual({
    data: { season: { players: 2 }, daily: { played: 2 } },
  });
});

test('a daily game that format 1 left unfinished is found, and can be won', async () => {
  const player = await newGuest();
  const daily = await player.startDaily('2103-01-05');
  // Format 1 kept it among the other unfinished games, and listed it in the month's record.
  await runInDurableObject(player.stub(), (_, { storage }) => {
    storage.sql.exec('UPDATE games SET slot = 1');
    storage.kv.put('daily:2103-01', '{"2103-01-05":[1,null]}');
  });
  await evictDurableObject(player.stub());
  expect((await player.startDaily('2103-01-05')).id).toBe(daily.id);
  await daily.win(3);
  await evictDurableObject(player.stub());
  expect(await player.viewer('streak { current } games { nodes { id status } }')).toEqual({
    streak: { current: 1 },
    games: { nodes: [{ id: daily.id, status: 'WON' }] },
  });
});

test('a signed-in player is found under the same name', async () => {
  expect(playerOfSubject('user-1').name).toBe(await sha256('["host","user-1"]'));
});

test('a newer format is not guessed at', async () => {
  vi.spyOn(console, 'error').mockImplementation(() => {});
  const season = env.SEASONS.getByName('2102-12');
  await restore(season, { schema: [], tables: {}, notes: { season: '{"format":99}' } });
  const { errors } = await send('{ season(month: "2102-12") { players } }');
  expect(errors[0].extensions.code).toBe('INTERNAL_SERVER_ERROR');
});
