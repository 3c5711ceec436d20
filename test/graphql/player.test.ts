import { evictDurableObject, listDurableObjectIds } from 'cloudflare:test';
import { env } from 'cloudflare:workers';
import { describe, expect, test } from 'vitest';
import { ask, refusalOf } from '../support/api.ts';
import { handleOn, sha256, start } from '../support/games.ts';
import { newGuest, storedIn } from '../support/players.ts';
import { TRANSPORTS, until, watching } from '../support/watchers.ts';

const STATS = 'played won wonWithoutHints averageGuesses distribution { guesses games }';
const idsIn = async (guest, args = 'first: 100') =>
  (await guest.viewer(`games(${args}) { nodes { id } }`)).games.nodes.map(({ id }) => id);

test('a guest is known by their key alone, and nothing is called or stored for that', async () => {
  const before = await listDurableObjectIds(env.PLAYERS);
  const guest = await newGuest();
  expect(guest.key).toMatch(/^gm_[0-9a-f]{40}$/);
  expect(guest.alias).toMatch(/^[A-Z][a-z]+ [A-Z][a-z]+ \d\d$/);
  const { id, player } = await guest.viewer('id player { id alias }');
  expect(player).toEqual({ id: guest.id, alias: guest.alias });
  expect(id).not.toBe(guest.id);
  expect(await listDurableObjectIds(env.PLAYERS)).toEqual(before);

  expect(await guest.viewer(`games { nodes { id } } stats { ${STATS} }`)).toEqual({
    games: { nodes: [] },
    stats: { played: 0, won: 0, wonWithoutHints: 0, averageGuesses: null, distribution: [] },
  });
  await guest.erase();
  expect(await storedIn(guest.stub())).toEqual({ records: {} });
});

test('nobody has no viewer, and is told what a field for players needs', async () => {
  expect(await ask('{ viewer { id } }')).toEqual({ viewer: null });
  for (const field of ['deleteViewer', 'startGame(idempotencyKey: "1")']) {
    expect(await refusalOf(`mutation { ${field} { __typename } }`)).toMatchObject({
      code: 'UNAUTHENTICATED',
      reason: 'NO_CREDENTIAL',
    });
  }
});

describe("a player's game", () => {
  test('is played, hinted, reviewed and proven without a token, after an eviction too', async () => {
    const guest = await newGuest();
    const game = await guest.start();
    expect((await game.hint()).game.hintsTaken).toBe(1);
    await evictDurableObject(guest.stub());
    const { game: won, turn } = await game.win(3);
    expect(won).toMatchObject({ status: 'WON', version: 5, hintsTaken: 1 });
    expect(await sha256(`${won.secret.text}:${won.salt}`)).toBe(game.game.commitment);
    expect(await game.guess(turn.code.text)).toMatchObject({ replayed: true, turn });
    const { node } = await ask(
      'query ($id: ID!) { node(id: $id) { id ... on Game { player { id } review { couldHaveWon } } } }',
      { id: ` ${game.id.toUpperCase()} ` },
    );
    expect(node).toMatchObject({ id: game.id, player: { id: guest.id }, review: { length: 3 } });
    expect(await game.read()).toEqual(won);
  });

  test.each(['another player', 'nobody'])(
    'can be read by %s, and moved only by token',
    async (who) => {
      const headers = who === 'nobody' ? {} : (await newGuest()).headers;
      const guest = await newGuest();
      const { id, game, token, ownerToken } = await guest.start();
      for (const wrong of [undefined, 'wrong']) {
        const stranger = handleOn(id, wrong ?? ownerToken, wrong ?? token, headers);
        const bare = handleOn(id, undefined, undefined, headers);
        for (const each of [stranger, bare]) {
          for (const refused of [each.guess('1111'), each.hint(), each.giveUp(), each.remove()]) {
            expect(await refused).toMatchObject({ code: 'FORBIDDEN' });
          }
          expect(await each.read()).toEqual(game);
        }
      }
      const friend = handleOn(id, token.toUpperCase(), ownerToken, headers);
      expect((await friend.giveUp()).game.status).toBe('GAVE_UP');
      expect(await friend.remove()).toEqual({ deletedGameId: id });
      expect(await idsIn(guest)).toEqual([]);
    },
  );

  test('with a secret of their own is not theirs to break, but theirs to delete', async () => {
    const guest = await newGuest();
    const game = await guest.start('secret: { text: "1123" }');
    expect(await game.guess('1123')).toMatchObject({ code: 'FORBIDDEN' });
    expect((await game.guess('1123', { token: game.token })).game.status).toBe('WON');
    expect(await guest.viewer('games { nodes { player { id } } } stats { played }')).toEqual({
      games: { nodes: [{ player: null }] },
      stats: { played: 0 },
    });
    expect(await game.remove()).toEqual({ deletedGameId: game.id });
  });

  test('has an id that leads to no other', async () => {
    const guest = await newGuest();
    const [one, other] = [(await guest.start()).id, (await guest.start()).id];
    const forged = [one.slice(0, -8) + other.slice(-8), one.slice(0, -1), one.split('-')[0]];
    for (const id of forged) {
      expect(await handleOn(id).read()).toBeNull();
      expect(await guest.handleOn(id).giveUp()).toMatchObject({ code: 'GAME_NOT_FOUND' });
    }
  });

  test.each(Object.keys(TRANSPORTS))(
    'is watched over %s, apart from their others',
    async (name) => {
      const guest = await newGuest();
      const [game, other] = [await guest.start(), await guest.start()];
      const [watcher, second] = await Promise.all(
        [game, other].map(({ id }) => TRANSPORTS[name](watching(id))),
      );
      await until(() => expect([watcher.results.length, second.results.length]).toEqual([1, 1]));
      await evictDurableObject(guest.stub());
      await game.win(2);
      await guest.erase();
      await until(() => expect(watcher.done && second.done).toBe(true));
      expect(watcher.results.map(({ data }) => data.gameUpdated)).toMatchObject([
        { version: 1, secret: null },
        { version: 2, secret: null },
        { version: 3, status: 'WON' },
      ]);
      expect(second.results).toMatchObject([
        {},
        { errors: [{ extensions: { code: 'GAME_NOT_FOUND' } }] },
      ]);
    },
  );
});

test('a game without a player still needs its token, from a player too', async () => {
  const { id, token } = await start();
  const game = (await newGuest()).handleOn(id);
  expect(await game.giveUp()).toMatchObject({ code: 'FORBIDDEN' });
  expect(await game.remove()).toMatchObject({ code: 'FORBIDDEN' });
  expect((await game.giveUp({ token })).game.status).toBe('GAVE_UP');
});

describe('an idempotency key', () => {
  test('gives the same game and tokens, to racing requests too, however the rules are spelled', async () => {
    const guest = await newGuest();
    const spellings = ['', 'rules: {}', 'rules: { variant: CLASSIC, codeLength: 4 }'];
    const starts = await Promise.all(
      spellings.map((rules) => guest.start(`idempotencyKey: "1" ${rules}`)),
    );
    const keys = starts.map(({ id, token, ownerToken }) => ({ id, token, ownerToken }));
    expect(keys).toEqual(Array(3).fill(keys[0]));
    expect(await idsIn(guest)).toEqual([keys[0].id]);
    expect((await handleOn(keys[2].id, keys[2].token).giveUp()).game.status).toBe('GAVE_UP');
    expect((await guest.start('idempotencyKey: "1"')).game.status).toBe('GAVE_UP');
  });

  test.each(['rules: { variant: SUPER }', 'secret: { text: "1111" }'])(
    'conflicts with %s',
    async (args) => {
      const guest = await newGuest();
      await guest.start('idempotencyKey: "1"');
      const again = `mutation { startGame(idempotencyKey: "1", ${args}) { token } }`;
      expect(await guest.refusalOf(again)).toMatchObject({
        code: 'CONFLICT',
        reason: 'KEY_REUSED',
      });
    },
  );

  test("is its player's alone, and holds as long as its game", async () => {
    const [guest, other] = [await newGuest(), await newGuest()];
    const first = await guest.start('idempotencyKey: "1"');
    const others = await other.start('idempotencyKey: "1"');
    await first.remove();
    const second = await guest.start('idempotencyKey: "1", rules: { variant: SUPER }');
    await guest.erase();
    const third = await guest.start('idempotencyKey: "1"');
    const starts = [first, others, second, third];
    expect(new Set(starts.flatMap(({ id, token }) => [id.split('-')[1], token])).size).toBe(8);
  });

  test.each([
    ['', false],
    ['🎲'.repeat(128), true],
    ['k'.repeat(129), false],
  ])('has 1 to 128 characters (%#)', async (key, isTaken) => {
    const query = 'mutation ($key: String) { startGame(idempotencyKey: $key) { token } }';
    const { errors } = await (await newGuest()).send(query, { key });
    expect(errors?.[0].extensions.reason).toBe(isTaken ? undefined : 'BAD_IDEMPOTENCY_KEY');
  });
});

test('games are listed newest first, by page and by status, while they change', async () => {
  const guest = await newGuest();
  const games = [];
  for (let count = 0; count < 23; count++) games.unshift(await guest.start());
  for (const game of games.filter((_, index) => index % 3 === 0)) await game.giveUp();
  const ids = games.map(({ id }) => id);
  expect(await idsIn(guest, 'status: GAVE_UP')).toEqual(ids.filter((_, index) => index % 3 === 0));
  expect(await idsIn(guest, 'status: WON')).toEqual([]);

  const page = async (args) =>
    (
      await guest.viewer(
        `games(${args}) { edges { node { id } } pageInfo { hasNextPage endCursor } }`,
      )
    ).games;
  const first = await page('after: null');
  await games[19].remove();
  await games[22].win();
  await guest.start();
  const second = await page(`after: "${first.pageInfo.endCursor}"`);
  expect([...first.edges, ...second.edges].map(({ node }) => node.id)).toEqual(ids);
  expect([first, second].map(({ pageInfo }) => pageInfo.hasNextPage)).toEqual([true, false]);
});

test.each([
  ['first: 101', 'PAGE_TOO_LARGE'],
  ['first: -1', 'NEGATIVE_PAGE_SIZE'],
  ['after: "x"', 'BAD_CURSOR'],
])('games(%s) is %s', async (args, reason) => {
  const query = `{ viewer { games(${args}) { nodes { id } } } }`;
  expect(await (await newGuest()).refusalOf(query)).toMatchObject({ reason });
});

test('statistics count each ended game once, whatever is deleted', async () => {
  const guest = await newGuest();
  const [won, hinted, lost, left, playing] = [
    await guest.start(),
    await guest.start(),
    await guest.start('rules: { maxGuesses: 1 }'),
    await guest.start('rules: { variant: SUPER }'),
    await guest.start(),
  ];
  const { turn } = await won.win(2);
  await won.guess(turn.code.text);
  await hinted.hint();
  await hinted.win(5);
  await lost.win(2);
  for (const game of [won, left, left]) await game.remove();
  await evictDurableObject(guest.stub());
  const stats = await guest.viewer(`all: stats { ${STATS} } classic: stats(rules: {}) { played won }
    short: stats(rules: { maxGuesses: 1 }) { played won } super: stats(rules: { variant: SUPER }) { played }`);
  const distribution = [
    { guesses: 2, games: 1 },
    { guesses: 5, games: 1 },
  ];
  expect(stats).toEqual({
    all: { played: 4, won: 2, wonWithoutHints: 1, averageGuesses: 3.5, distribution },
    classic: { played: 2, won: 2 },
    short: { played: 1, won: 0 },
    super: { played: 1 },
  });
  expect(await idsIn(guest, 'status: PLAYING')).toEqual([playing.id]);
});

test('deleteViewer leaves nothing, can be retried, and lets the key start afresh', async () => {
  const [guest, other] = [await newGuest(), await newGuest()];
  const kept = await other.start();
  const game = await guest.start('idempotencyKey: "1", rules: { maxGuesses: 3 }');
  await game.win();
  for (const _ of [1, 2]) {
    expect(await guest.erase()).toEqual({ deleteViewer: { deletedPlayerId: guest.id } });
    expect(await storedIn(guest.stub())).toEqual({ records: {} });
  }
  const fresh = await guest.start();
  expect(await game.read()).toBeNull();
  expect([await idsIn(guest), await idsIn(other)]).toEqual([[fresh.id], [kept.id]]);
  expect(await guest.viewer('stats { played }')).toEqual({ stats: { played: 0 } });
});
