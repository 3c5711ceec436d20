import { env } from 'cloudflare:workers';
import { describe, expect, test } from 'vitest';
import worker from '../../../src/worker.ts';
import { metered } from '../../support/metered.ts';
import { newGuest, storedIn } from '../../support/players.ts';
import { serverOf } from '../../support/watchers.ts';
import { answerTo, create, join, joined, movesOn, NOBODY, waiting } from './support.ts';

describe('createMatch', () => {
  test('gives a waiting match with one seat, and an invitation that its id does not hold', async () => {
    const guest = await newGuest();
    const { match, invitation } = await create(guest);
    expect(invitation).toMatch(/^[0-9A-HJKMNP-TV-Z]{16}$/);
    expect(JSON.stringify(match).toUpperCase()).not.toContain(invitation);
    expect(match).toMatchObject({
      version: 1,
      status: 'WAITING',
      roundCount: 2,
      rules: { id: '4x6x1-12-repeats' },
      rounds: [],
      winner: null,
      seats: [{ name: guest.alias, player: { id: guest.id }, next: 'WAIT', claimableAt: null }],
    });
  });

  test.each([
    [{ rounds: 0 }, 'INVALID_INPUT', 'ROUNDS_OUT_OF_RANGE'],
    [{ rounds: 11 }, 'INVALID_INPUT', 'ROUNDS_OUT_OF_RANGE'],
    [{ name: ' ' }, 'INVALID_INPUT', 'NAME_EMPTY'],
    [{ name: 'x'.repeat(41) }, 'INVALID_INPUT', 'NAME_TOO_LONG'],
    [{ name: 'one\ntwo' }, 'INVALID_INPUT', 'NAME_NOT_PLAIN'],
    [{ name: 'one\u202etwo' }, 'INVALID_INPUT', 'NAME_NOT_PLAIN'],
    [{ name: '\u200e \u200f' }, 'INVALID_INPUT', 'NAME_EMPTY'],
    [{ key: '' }, 'INVALID_INPUT', 'BAD_IDEMPOTENCY_KEY'],
    [{ rules: { codeLength: 9 } }, 'INVALID_RULES', 'SETTING_OUT_OF_RANGE'],
    [
      { rules: { codeLength: 7 }, computer: 'EASY' },
      'LIMIT_EXCEEDED',
      'TOO_MANY_CODES_FOR_COMPUTER',
    ],
  ])('refuses %j before it uses anything', async (variables, code, reason) => {
    const guest = metered(await newGuest());
    expect(await create(guest, variables)).toMatchObject({ code, reason });
    expect(guest.used).toEqual([]);
  });

  test('with a key gives the same match and invitation, also in a race and after a join', async () => {
    const [ann, bob] = [await newGuest(), await newGuest()];
    const [first, second] = await Promise.all([1, 2].map(() => create(ann, { key: '1' })));
    expect(second).toEqual(first);
    const match = await join(bob, first.invitation);
    const spelledOut = { key: '1', name: ann.alias, rules: { codeLength: 4 } };
    expect(await create(ann, spelledOut)).toEqual({ match, invitation: first.invitation });
    expect((await create(bob, { key: '1' })).invitation).not.toBe(first.invitation);
    expect((await storedIn(ann.stub())).rooms).toHaveLength(1);
  });

  test.each([{ rounds: 3 }, { name: 'Ann' }, { computer: 'FAIR' }, { rules: { maxGuesses: 5 } }])(
    'with a used key and %j is a conflict',
    async (others) => {
      const guest = await newGuest();
      await create(guest, { key: 'k' });
      expect(await create(guest, { key: 'k', ...others })).toMatchObject({ code: 'CONFLICT' });
    },
  );

  test('names the binding that it lacks, and stores nothing', async () => {
    const guest = { ...(await newGuest()), server: serverOf(worker, { MATCHES: undefined }) };
    const refusal = await create(guest);
    expect([refusal.code, refusal.message]).toEqual([
      'NOT_CONFIGURED',
      expect.stringContaining('MATCHES'),
    ]);
    expect(await storedIn(guest.stub())).toEqual({ records: {} });
  });
});

describe('joinMatch', () => {
  test('reads an invitation as people type it, and may be retried', async () => {
    const { bob, invitation } = await waiting();
    const match = await join(bob, ` ${invitation.toLowerCase().match(/..../g).join('-')}\n`, 'Bob');
    expect(match).toMatchObject({ version: 2, status: 'PLAYING', rounds: [{ number: 1 }] });
    expect(match.seats.map(({ name }) => name)).toEqual(['Ann', 'Bob']);
    expect(await join(bob, [...invitation].join(' '), 'Robert')).toEqual(match);
  });

  test.each([
    (code) => `https://games.example/#/matches?invitation=${code}`,
    (code) =>
      `Play me: <http://localhost:4000/${'long/'.repeat(30)}?a=b#/matches?invitation=${code}>.`,
    (code) => `HTTPS://GAMES.EXAMPLE/#/MATCHES?INVITATION=${code.replaceAll('-', '+')}`,
  ])("reads the page's link %#", async (linkTo) => {
    const { bob, invitation } = await waiting();
    const link = linkTo(invitation.match(/..../g).join('-'));
    expect(await join(bob, link)).toMatchObject({ status: 'PLAYING' });
  });

  test('refuses its invitation with a second part, which only a table can have', async () => {
    const { bob, invitation } = await waiting();
    expect(await join(bob, invitation.repeat(2))).toMatchObject({ reason: 'NO_SUCH_INVITATION' });
  });

  test('drops the direction marks that were pasted around a name', async () => {
    const { bob, invitation } = await waiting({ name: '\u202aAnn\u202c' });
    const { seats } = await join(bob, invitation, ' \u2068 Bob\u200f\u2069\n');
    expect(seats.map(({ name }) => name)).toEqual(['Ann', 'Bob']);
  });

  test('seats one of many who race, and leaves the others no pointer', async () => {
    const { ann, invitation } = await waiting();
    const racers = await Promise.all(Array.from({ length: 6 }, newGuest));
    const answers = await Promise.all(racers.map((racer) => join(racer, invitation)));
    const seated = (await ann.read()).seats[1].player.id;
    for (const [index, racer] of racers.entries()) {
      const won = racer.id === seated;
      expect(answers[index]).toMatchObject(won ? { version: 2 } : { code: 'CONFLICT' });
      expect((await storedIn(racer.stub())).rooms ?? []).toHaveLength(won ? 1 : 0);
    }
  });

  test('refuses the creator, a latecomer, and anyone once it is called off', async () => {
    const full = await joined();
    const off = await waiting();
    expect(await join(off.ann, off.invitation)).toMatchObject({ reason: 'OWN_MATCH' });
    await off.ann.resign();
    expect(await join(off.bob, off.invitation)).toMatchObject({ reason: 'MATCH_CANCELLED' });
    expect(await join(full.ann, full.invitation)).toMatchObject({ code: 'CONFLICT' });
    expect(await join(full.stranger, full.invitation)).toMatchObject({ reason: 'SEAT_TAKEN' });
    expect(await storedIn(full.stranger.stub())).toEqual({ records: {} });
    expect((await storedIn(off.ann.stub())).rooms).toHaveLength(1);
  });

  test.each(['0123456789ABCDEF', '', 'too short', 'x'.repeat(5000)])(
    'with wrong invitation %# counts against the rate limit, and stores nothing',
    async (invitation) => {
      const guest = metered(await newGuest());
      expect(await join(guest, invitation)).toMatchObject({ code: 'NOT_FOUND' });
      expect(guest.units).toEqual({ NEW_GAME: 1 });
      expect(await storedIn(guest.stub())).toEqual({ records: {} });
      expect(await storedIn(env.MATCHES.getByName('0123456789ABCDEF'))).toEqual({ records: {} });
    },
  );
});

describe('a name that looks like', () => {
  const namesIn = ({ seats }) => seats.map(({ name }) => name);

  test.each([
    ['Ann', 'Ann (2)'],
    ['a N\u200bn', 'a N\u200bn (2)'],
    ['Ａｎｎ', 'Ａｎｎ (2)'],
    ['deleted player', 'deleted player (2)'],
    ['Anna', 'Anna'],
  ])("the other seat's, or a deleted player's, gets a number: %s", async (typed, shown) => {
    const { bob, invitation } = await waiting();
    expect(namesIn(await join(bob, invitation, typed))).toEqual(['Ann', shown]);
  });

  test("the computer's gets a number", async () => {
    const { match } = await create(await newGuest(), { name: 'computer', computer: 'EASY' });
    expect(namesIn(match)).toEqual(['computer (2)', 'Computer']);
  });

  test("the other seat's once it is reset to an alias gets a number", async () => {
    const { ann, bob, invitation, stub } = await waiting();
    await join(bob, invitation, ann.alias);
    const reset = { kind: 'nameReset', playerId: ann.id };
    await stub().receive([reset, reset]);
    const match = await ann.read();
    expect([namesIn(match), match.version]).toEqual([[`${ann.alias} (2)`, ann.alias], 3]);
  });
});

test("Seat.isViewer is true for the caller's own seat alone", async () => {
  const flagsOf = async (client, id) =>
    (await answerTo(client, `{ match(id: "${id}") { seats { isViewer } } }`)).seats.map(
      ({ isViewer }) => isViewer,
    );
  const { id, ann, bob, stranger } = await joined();
  expect(await Promise.all([ann, bob, stranger].map((each) => flagsOf(each, id)))).toEqual([
    [true, false],
    [false, true],
    [false, false],
  ]);
  const { match } = await create(ann, { computer: 'EASY' });
  expect(await flagsOf(NOBODY, match.id)).toEqual([false, false]);
});

test('creating and joining need a player and room in the rate limit', async () => {
  const { bob, invitation } = await waiting();
  const spent = metered(bob, ['NEW_GAME']);
  for (const send of [create, (client) => join(client, invitation)]) {
    expect(await send(NOBODY)).toMatchObject({ code: 'UNAUTHENTICATED' });
    expect(await send(spent)).toMatchObject({ code: 'RATE_LIMITED' });
  }
  expect(await storedIn(bob.stub())).toEqual({ records: {} });
});

test('the invitation is shown again to its creator alone, and only while it can seat someone', async () => {
  const { ann, bob, stranger, invitation } = await waiting();
  expect([await ann.invitation(), await stranger.invitation()]).toEqual([invitation, null]);
  await join(bob, invitation);
  expect([await ann.invitation(), await bob.invitation()]).toEqual([null, null]);
  const off = await waiting();
  await off.ann.resign();
  expect(await off.ann.invitation()).toBeNull();
});

describe('Viewer.matches', () => {
  const list = async (guest, args) =>
    (await guest.viewer(`matches(${args}) { nodes { id } pageInfo { hasNextPage endCursor } }`))
      .matches;
  const idsIn = ({ nodes }) => nodes.map(({ id }) => id);

  test('lists the matches of either seat, the newest first, in pages and by their end', async () => {
    const { id, ann, bob, stranger } = await joined();
    const made = [];
    for (let count = 0; count < 3; count++) made.unshift((await create(bob)).match.id);
    await movesOn(made[1], bob).resign();
    const first = await list(bob, 'first: 3');
    expect([idsIn(first), first.pageInfo.hasNextPage]).toEqual([made, true]);
    const rest = await list(bob, `first: 3, after: "${first.pageInfo.endCursor}"`);
    expect([idsIn(rest), rest.pageInfo.hasNextPage]).toEqual([[id], false]);
    expect(idsIn(await list(bob, 'over: true'))).toEqual([made[1]]);
    expect(idsIn(await list(bob, 'over: false'))).toEqual([made[0], made[2], id]);
    expect(idsIn(await list(ann, 'over: null'))).toEqual([id]);
    expect(idsIn(await list(stranger, 'over: null'))).toEqual([]);
  });

  test('skips a pointer that a crash left behind', async () => {
    const { id, stranger } = await joined();
    for (const objectId of [id.slice(1), env.MATCHES.newUniqueId().toString()]) {
      await stranger.stub().addRoom({ binding: 'MATCHES', objectId, invitation: null }, null);
    }
    expect(idsIn(await list(stranger, 'first: 5'))).toEqual([]);
  });

  test('holds 20 at most, and a full page of scores is no heavy work', async () => {
    const guest = metered(await newGuest());
    const page = (size) =>
      `{ viewer { matches(first: ${size}) { nodes { id status seats { name points next } } } } }`;
    expect(await answerTo(guest, page(21))).toMatchObject({ code: 'LIMIT_EXCEEDED', limit: 20 });
    expect(await answerTo(guest, page(20))).toEqual({ matches: { nodes: [] } });
    expect(guest.used).toEqual(['PLAYERS']);
  });
});
