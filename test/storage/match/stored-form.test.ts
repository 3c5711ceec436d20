import { evictDurableObject, runInDurableObject } from 'cloudflare:test';
import { env } from 'cloudflare:workers';
import { afterEach, expect, test, vi } from 'vitest';
import { answerTo, guessing, join, joined, movesOn, stubOf } from '../../graphql/match/support.ts';
import { sha256 } from '../../support/games.ts';
import { metered } from '../../support/metered.ts';
import { alarmOf, newGuest, storedIn } from '../../support/players.ts';
import fixtures from './format-1.json';

const ROUNDS_IN_FORMAT_1 = `CREATE TABLE rounds (number INTEGER PRIMARY KEY, version INTEGER NOT NULL,
  updated_at INTEGER NOT NULL, first_game TEXT, second_game TEXT)`;

afterEach(() => vi.restoreAllMocks());

/** Stores a fixture in an object, for two new players. */
async function plant(name, objectId = env.MATCHES.newUniqueId(), change = (text) => text) {
  const id = `m${objectId}`;
  const [first, second] = [await newGuest(), await newGuest()];
  const ids = { match: id, object: objectId, first: first.id, second: second.id };
  const text = JSON.stringify(fixtures.find((fixture) => fixture.name === name));
  const { stored, shown } = JSON.parse(change(text).replace(/<(\w+)>/g, (_, what) => ids[what]));
  await runInDurableObject(stubOf(id), (_, { storage }) => {
    for (const [key, value] of Object.entries(stored.notes)) storage.kv.put(key, value);
    if (stored.rounds) storage.sql.exec(ROUNDS_IN_FORMAT_1);
    for (const row of stored.rounds ?? []) {
      storage.sql.exec('INSERT INTO rounds VALUES (?, ?, ?, ?, ?)', ...Object.values(row));
    }
  });
  await evictDurableObject(stubOf(id));
  return { id, stored, shown, first: movesOn(id, first, 0), second: movesOn(id, second, 1) };
}

test.each(fixtures)('a $name match stored in format 1 opens whole', async ({ name }) => {
  const { first, shown } = await plant(name);
  expect(await first.read()).toMatchObject(shown);
});

test.each(fixtures)('a $name match gains only its two links in format 2', async ({ name }) => {
  const { id, first, stored } = await plant(name);
  await first.read();
  const { records, rounds } = await storedIn(stubOf(id));
  const links = { format: 2, rematch: null, previous: null };
  expect(JSON.parse(records.match)).toEqual({ ...JSON.parse(stored.notes.match), ...links });
  expect(rounds).toEqual(stored.rounds);
});

test('a waiting match stored in format 1 is found by its invitation', async () => {
  const { invitation } = JSON.parse(fixtures[0].stored.notes.match);
  const { id, first, second } = await plant('waiting', env.MATCHES.idFromName(invitation));
  expect(await first.invitation()).toBe(invitation);
  expect(await join(second, invitation)).toMatchObject({ id, status: 'PLAYING' });
});

test('a match stored in format 1 plays on to its end', async () => {
  const { first, second, shown } = await plant('playing');
  await first.guess('D4 D4 D4 C4');
  const end = await second.guess('A1 A1 B1 B1');
  expect(end).toMatchObject({ status: 'FINISHED', seats: [{ points: 3 }, { points: 8 }] });
  const { secret, salt } = end.rounds[1].attempts[0].game;
  expect(await sha256(`${secret.text}:${salt}`)).toBe(shown.rounds[1].attempts[0].game.commitment);
});

test('a match stored in format 1 can have a rematch', async () => {
  const { first, second, stored, shown } = await plant('playing');
  await first.resign();
  // The fixture holds only the match, so its players are given the generations that it knows.
  for (const [side, guest] of [first, second].entries()) {
    const { life } = JSON.parse(stored.notes.match).seats[side].occupant;
    await guest.start();
    await runInDurableObject(guest.stub(), (_, { storage: { kv } }) =>
      kv.put('player', JSON.stringify({ ...JSON.parse(kv.get('player')), life })),
    );
    await evictDurableObject(guest.stub());
  }
  await first.rematch();
  const seats = shown.seats.map(({ name }) => ({ name }));
  expect(await second.rematch()).toMatchObject({ status: 'PLAYING', rules: shown.rules, seats });
});

test('a match in a later format is left as it is', async () => {
  vi.spyOn(console, 'error').mockImplementation(() => {});
  const later = (text) => text.replace('\\"format\\":1', '\\"format\\":99');
  const { id, first, stored } = await plant('playing', undefined, later);
  expect(await first.resign()).toMatchObject({ code: 'INTERNAL_SERVER_ERROR' });
  expect(await storedIn(stubOf(id))).toEqual({ records: stored.notes, rounds: stored.rounds });
});

test('after each kind of move, the match that is read from storage is the one that was answered', async () => {
  const { ann, bob, stub } = await joined({ rounds: 3 });
  const moves = [
    () => ann.setSecret('1111'),
    () => bob.setSecret(null),
    () => bob.guess('3333'),
    () => bob.guess('1111'),
    () => ann.giveUp(),
    () => bob.setSecret('2222', 2),
    () => ann.resign(),
  ];
  for (const move of moves) {
    const answered = await move();
    await evictDurableObject(stub());
    expect(await bob.read()).toEqual(answered);
  }
});

test('a secret or a guess writes one row, one that begins a round two, and a retry none', async () => {
  const { ann, bob, stub } = await joined();
  const changes = () =>
    runInDurableObject(
      stub(),
      (_, { storage }) => storage.sql.exec('SELECT total_changes() AS n').one().n,
    );
  const moves = [
    () => ann.setSecret('1111'),
    () => ann.setSecret('1111'),
    () => bob.setSecret('2222'),
    () => ann.guess('3333'),
    () => ann.guess('3333'),
    () => ann.guess('2222'),
    () => bob.guess('1111'),
  ];
  const rows = [];
  for (const move of moves) {
    const before = await changes();
    await move();
    rows.push((await changes()) - before);
  }
  expect([rows, await alarmOf(stub())]).toEqual([[1, 0, 1, 1, 0, 1, 2], null]);
});

test.each([
  ['game { status }', ''],
  ['game { match { seats { points game { match { version } } } } }', ''],
  ['...Score', 'fragment Score on GuessPayload { game { ... on Game { score: match { id } } } }'],
])('a guess is one call, with the selection %s', async (selection, fragment) => {
  const { ann, match } = await guessing();
  const client = metered(ann);
  const call = `guess(gameId: "${match.seats[0].game.id}", code: { text: "2222" })`;
  expect(
    await answerTo(client, `mutation { ${call} { ${selection} } } ${fragment}`),
  ).toHaveProperty('game');
  expect(client.used).toEqual(['MATCHES']);
});

test('a move that storage refuses halfway is UNAVAILABLE, changes nothing, and can be sent again', async () => {
  vi.spyOn(console, 'error').mockImplementation(() => {});
  const { ann, match, stub } = await guessing();
  const before = await storedIn(stub());
  await runInDurableObject(stub(), (_, { storage }) => {
    vi.spyOn(storage.sql, 'exec').mockImplementationOnce(() => {
      throw new Error('disk I/O error');
    });
  });
  expect(await ann.resign()).toMatchObject({ code: 'UNAVAILABLE' });
  expect([await ann.read(), await storedIn(stub())]).toEqual([match, before]);
  expect(await ann.resign()).toMatchObject({ status: 'RESIGNED' });
});

test('a deletion changes a match once, and that of an earlier generation or a stranger not at all', async () => {
  const { ann, bob, stranger, match, stub } = await joined();
  const { life } = JSON.parse((await storedIn(ann.stub())).records.player);
  const deleted = (player, generation) =>
    stub().receive([{ kind: 'playerErased', playerId: player.id, life: generation }]);
  await deleted(ann, '0');
  await deleted(stranger, life);
  expect(await bob.read()).toEqual(match);
  await deleted(ann, life);
  await deleted(ann, life);
  expect(await bob.read()).toMatchObject({ status: 'RESIGNED', version: match.version + 1 });
});

test('asking for an unknown match stores nothing, nor does a message to it', async () => {
  const id = `m${env.MATCHES.newUniqueId()}`;
  const guest = movesOn(id, await newGuest());
  expect([await guest.read(), await guest.invitation()]).toEqual([null, null]);
  expect(await guest.setSecret(null)).toMatchObject({ code: 'NOT_FOUND' });
  await stubOf(id).receive([{ kind: 'playerErased', playerId: guest.id, life: '1' }]);
  const tables = await runInDurableObject(stubOf(id), (_, { storage }) =>
    storage.sql.exec('SELECT name FROM sqlite_master').toArray(),
  );
  expect(tables).toEqual([]);
});
