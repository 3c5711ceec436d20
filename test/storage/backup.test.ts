// Saving one object while it is in use.
import { evictDurableObject, runInDurableObject } from 'cloudflare:test';
import { env } from 'cloudflare:workers';
import { afterEach, expect, test, vi } from 'vitest';
import { rewriteReferences } from '../../src/storage/backup/references.ts';
import { openReply } from '../../src/storage/rpc/reply.ts';
import { fillLog, newTable } from '../graphql/table/support.ts';
import { storedIn, travelTo } from '../support/players.ts';

afterEach(() => vi.useRealTimers());

/** A table of 60 large rolls, and a function that saves one of its pages. */
async function largeTable() {
  const table = await newTable();
  await fillLog(table, 60, `181#(1d1000000[${'@'.repeat(40)}])`);
  const save = async (part, attempt = 'first') =>
    openReply(await table.stub().exportPage('TABLES', { attempt, part }));
  return { ...table, save };
}

const rowsIn = (pages) => pages.flatMap(({ tables }) => tables.flatMap(({ rows }) => rows));

test('a large object is saved in one state, and its requests wait for that', async () => {
  const { gameMaster, save } = await largeTable();
  const pages = [await save(0)];
  const rolling = gameMaster.roll();
  // This call reaches the object after the roll's.
  await gameMaster.who.viewer('stats { played }');
  while (!pages.at(-1).isLast) pages.push(await save(pages.length));
  expect(pages.length).toBeGreaterThan(1);
  expect(Object.fromEntries(pages[0].records).table.entryCount).toBe(60);
  expect(rowsIn(pages).map(([number]) => number)).toEqual(
    Array.from({ length: 60 }, (_, n) => n + 1),
  );
  expect((await rolling).entry.number).toBe(61);
});

test.each([
  ['a second backup begins', ({ save }) => save(0, 'second')],
  ['a page is asked for twice', ({ save }) => save(1)],
])('pages of two states are never mixed when %s', async (_, disturb) => {
  const table = await largeTable();
  await table.save(0);
  await disturb(table);
  await expect(table.save(1)).rejects.toMatchObject({
    extensions: { reason: 'EXPORT_INTERRUPTED' },
  });
  for (let part = 0; !(await table.save(part)).isLast; ) part++;
  await evictDurableObject(table.stub());
});

test('an object whose backup is abandoned goes back to serving requests', async () => {
  const { gameMaster, stub, save } = await largeTable();
  await runInDurableObject(stub(), (object) => {
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
    object.exportPage('TABLES', { attempt: 'first', part: 0 });
    vi.advanceTimersByTime(30_000);
    vi.useRealTimers();
  });
  expect((await gameMaster.roll()).entry.number).toBe(61);
  await expect(save(1)).rejects.toMatchObject({ extensions: { reason: 'EXPORT_INTERRUPTED' } });
});

test("a page that ends among one member's variables loses none of them", async () => {
  const { gameMaster, stub } = await newTable();
  await gameMaster.who.ask(
    `mutation ($id: ID!) { setVariables(tableId: $id, variables: [{ name: "a", value: 1 }]) { __typename } }`,
    { id: `t${stub().id}` },
  );
  await runInDurableObject(stub(), (_, { storage }) => {
    for (const member of [1, 2]) {
      for (let number = 2; number <= 21; number++) {
        storage.sql.exec(
          'INSERT INTO variables VALUES (?, ?, ?)',
          member,
          number,
          'x'.repeat(70_000),
        );
      }
    }
  });
  const pages = [];
  while (!pages.at(-1)?.isLast) {
    pages.push(openReply(await stub().exportPage('TABLES', { attempt: '1', part: pages.length })));
  }
  const saved = pages.flatMap(({ tables }) => tables.filter(({ name }) => name === 'variables'));
  expect(saved.map(({ rows }) => rows.length)).toEqual([16, 15, 10]);
});

test('events that are waiting are not saved', async () => {
  const { stub } = await newTable();
  await runInDurableObject(stub(), (_, { storage }) => storage.kv.put('events:waiting:1', '{}'));
  const { records } = openReply(await stub().exportPage('TABLES', { attempt: '1', part: 0 }));
  expect(records.map(([key]) => key)).toEqual(['members', 'table']);
});

test('ids are rewritten by their field, in the class that they belong to', () => {
  const id = 'a'.repeat(64);
  const batch = { to: { binding: 'TABLES', id }, letters: [{ playerId: id }] };
  const contents = {
    records: [
      [`outbox:TABLES:${id}:5`, batch],
      ['match', { title: id, seats: [{ name: id, occupant: { playerId: id } }], objectId: id }],
    ],
    tables: [{ columns: ['object_id', 'binding', 'client_seed'], rows: [[id, 'TABLES', id]] }],
  };
  expect(rewriteReferences('MATCHES', contents, ({ binding }) => binding)).toMatchObject({
    records: [
      ['outbox:TABLES:TABLES:5', { to: { id: 'TABLES' }, letters: [{ playerId: 'PLAYERS' }] }],
      [
        'match',
        {
          title: id,
          seats: [{ name: id, occupant: { playerId: 'PLAYERS' } }],
          objectId: 'MATCHES',
        },
      ],
    ],
    tables: [{ rows: [['TABLES', 'TABLES', id]] }],
  });
});

test("a restore drops an unranked player's results too, if their object lacks them", async () => {
  travelTo('2105-05-20T12:00Z');
  const season = env.SEASONS.getByName('2105-05');
  const player = { playerId: 'aa', life: '1-a' };
  const result = (date) => ({ kind: 'dailyResult', ...player, date, wonIn: 4 });
  const ranking = (ranked, version) => ({ kind: 'rankingChange', ...player, ranked, version });
  await season.receive([ranking(false, 1), result('2105-05-09'), result('2105-05-10')]);
  const dates = ['2105-05-09', '2105-05-10'];
  expect(openReply(await season.listResults(''))).toEqual([
    { ...player, dates, ranking: { ranked: false, version: 1 } },
  ]);
  expect(openReply(await season.listResults('aa'))).toEqual([]);

  await season.dropResults({ ...player, dates: ['2105-05-10'] });
  await season.receive([ranking(true, 2)]);
  expect(openReply(await season.standingsOf(['aa']))).toMatchObject([{ played: 1 }]);
  await season.dropResults({ ...player, dates: ['2105-05-09'] });
  expect(openReply(await season.players())).toBe(0);
  expect(JSON.stringify(await storedIn(season))).not.toContain('1-a');
});
