import { evictDurableObject, runDurableObjectAlarm, runInDurableObject } from 'cloudflare:test';
import { env } from 'cloudflare:workers';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { PlayerObject } from '../../src/storage/player/player-object.ts';
import { unavailable } from '../../src/storage/rpc/errors.ts';
import { openReply, refuse } from '../../src/storage/rpc/reply.ts';
import { TableObject } from '../../src/storage/table/table-object.ts';
import { ENTRY, TABLE } from '../graphql/table/selections.ts';
import {
  deliverFrom,
  erase,
  fillLog,
  handsOn,
  newTable,
  open,
  stubOf,
} from '../graphql/table/support.ts';
import { alarmOf, configure, DAY, newGuest, storedIn, travelTo } from '../support/players.ts';
import { rowsLoadedBy } from '../support/stored.ts';
import { until } from '../support/watchers.ts';

const EVERYTHING = `${TABLE} log { nodes { ${ENTRY} } }`;

const hush = () => vi.spyOn(console, 'error').mockImplementation(() => {});
const roomsOf = async ({ who }) => (await storedIn(who.stub())).rooms ?? [];

/** Makes a class of objects refuse its messages, until the returned function is called. */
function holdMessagesTo({ prototype }) {
  hush();
  const spy = vi.spyOn(prototype, 'receive').mockReturnValue(refuse(unavailable()));
  return () => spy.mockRestore();
}

async function expectErased({ stub }) {
  await deliverFrom(stub);
  const tablesIn = (_, { storage }) => storage.sql.exec('SELECT name FROM sqlite_master').toArray();
  await until(async () => expect(await runInDurableObject(stub(), tablesIn)).toEqual([]));
  expect(await alarmOf(stub())).toBeNull();
}

/** The rows that the object's own SQL reads and writes while `action` runs. */
async function rowsTouchedBy({ stub }, action) {
  const spy = await runInDurableObject(stub(), (_, { storage }) => vi.spyOn(storage.sql, 'exec'));
  await action();
  return runInDurableObject(stub(), () => {
    const sum = (key) => spy.mock.results.reduce((total, { value }) => total + value[key], 0);
    const rows = { read: sum('rowsRead'), written: sum('rowsWritten') };
    spy.mockRestore();
    return rows;
  });
}

afterEach(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
});

test('a table outlives the eviction of its object, and its chain goes on', async () => {
  const { gameMaster, seat, stub } = await newTable({ sets: 2 });
  const mira = await seat('Mira');
  await mira.choose((await mira.rollCharacters()).entry.number, { offer: 2 });
  const { entry } = await mira.roll('2d6![fire]');
  const before = await gameMaster.read(EVERYTHING);
  await evictDurableObject(stub());
  expect(await gameMaster.read(EVERYTHING)).toEqual(before);
  const { clientSeed, nextCommitment } = entry.proof;
  expect(await mira.roll('2d6![fire]', { clientSeed })).toEqual({ entry, replayed: true });
  expect((await mira.roll()).entry.proof.commitment).toBe(nextCommitment);
});

test('a roll and a page touch the same few rows in a long log as in a short one', async () => {
  const table = await newTable();
  const { roll, page } = table.gameMaster;
  const costs = [];
  for (const count of [150, 1500]) {
    await fillLog(table, count);
    costs.push([
      await rowsTouchedBy(table, roll),
      await rowsTouchedBy(table, () => page({ first: 100, after: '20' }, 'number')),
    ]);
  }
  expect(costs[1]).toEqual(costs[0]);
  expect(costs[0]).toMatchObject([{ written: 2 }, { written: 0 }]);
  expect(costs[0][1].read).toBeLessThanOrEqual(101);
});

test("a hidden roll's dice leave storage only for a member who may see them", async () => {
  const table = await newTable();
  const mira = await table.seat('Mira');
  await table.gameMaster.roll('1d997', { hidden: true });
  const readAll = (hands) => async () => {
    await Promise.all([hands.log(), hands.choose(2), hands.allowReroll(2)]);
    (await hands.subscribe({ after: 0 })).leave();
  };
  const toMira = await rowsLoadedBy(table.stub(), () => readAll(mira)().then(() => mira.reveal(2)));
  expect(toMira).toContain('hidden');
  expect(toMira).not.toContain('d997');
  expect(await rowsLoadedBy(table.stub(), readAll(table.gameMaster))).toContain('d997');
});

test('a roll that storage refuses is not seen, leaves the seed unused, and can be sent again', async () => {
  const logged = hush();
  const { table, gameMaster, stub } = await newTable();
  const follower = await gameMaster.subscribe();
  await runInDurableObject(stub(), (_, { storage }) => {
    const exec = storage.sql.exec.bind(storage.sql);
    vi.spyOn(storage.sql, 'exec').mockImplementation((query, ...values) => {
      if (query.startsWith('INSERT')) throw new Error(`disk I/O error at ${values.at(-1)}`);
      return exec(query, ...values);
    });
  });
  const args = { clientSeed: 'once more', hidden: true };
  expect(await gameMaster.roll('1d997', args)).toMatchObject({ code: 'UNAVAILABLE' });
  expect(logged).toHaveBeenCalled();
  expect(logged.mock.calls.join()).not.toMatch(/d997|[0-9a-f]{32}/);
  vi.restoreAllMocks();
  expect(await gameMaster.read()).toEqual(table);
  const { entry, replayed } = await gameMaster.roll('1d997', args);
  expect([replayed, entry.proof.commitment]).toEqual([false, table.nextCommitment]);
  await follower.has(1);
  expect(follower.entries()).toEqual([entry]);
  follower.leave();
});

test('asking at an object that holds no table stores nothing', async () => {
  const invitation = '0123456789ABCDEF';
  const id = `t${env.TABLES.idFromName(invitation)}`;
  const hands = handsOn({ id, invitation }, await newGuest());
  await Promise.all([hands.join(), hands.read(), hands.roll(), hands.delete(), hands.subscribe()]);
  await stubOf(id).receive([{ kind: 'playerErased', playerId: hands.who.id, life: '1' }]);
  await expectErased({ stub: () => stubOf(id) });
});

describe('deleting a table', () => {
  test('leaves nothing in its object, and no pointer with any member', async () => {
    const table = await newTable({ idempotencyKey: 'keep' });
    const [mira, leo] = [await table.seat('Mira'), await table.seat('Leo')];
    await mira.roll();
    await leo.leave();
    const deleted = { deletedTableId: table.id };
    expect(await table.gameMaster.delete()).toEqual(deleted);
    expect(await table.gameMaster.delete()).toEqual(deleted);
    expect(await mira.join()).toMatchObject({ reason: 'NO_SUCH_INVITATION' });
    await expectErased(table);
    for (const hands of [table.gameMaster, mira, leo]) expect(await roomsOf(hands)).toEqual([]);
  });

  test('is final while its players cannot be told, and they are told later', async () => {
    const table = await newTable({ idempotencyKey: 'keep' });
    const mira = await table.seat('Mira');
    const release = holdMessagesTo(PlayerObject);
    await table.gameMaster.delete();
    await runDurableObjectAlarm(table.stub());
    expect(JSON.stringify(await storedIn(table.stub()))).not.toMatch(/Mira|Sunken/);
    expect([await mira.read(), await roomsOf(mira)]).toMatchObject([null, [{}]]);
    release();
    const again = await open(table.gameMaster.who, { name: 'Gwen', idempotencyKey: 'keep' });
    expect(again.table.id).not.toBe(table.id);
    await expectErased(table);
    expect(await roomsOf(mira)).toEqual([]);
  });
});

describe('deleting a player', () => {
  const DELETED = { name: 'Deleted player', player: null };

  /**
   * Deletes a player, but holds back the message to the table until the returned function is
   * called.
   */
  async function eraseUnheard({ who, read }) {
    const release = holdMessagesTo(TableObject);
    await who.erase();
    await runDurableObjectAlarm(who.stub());
    expect(await read()).not.toBeNull();
    return () => {
      release();
      return deliverFrom(who.stub);
    };
  }

  test('deletes a table that they run, if nobody else is seated', async () => {
    const table = await newTable();
    const mira = await table.seat('Mira');
    await mira.leave();
    await erase(table.gameMaster);
    expect(await mira.membership()).toBeNull();
    await expectErased(table);
    expect(await roomsOf(mira)).toEqual([]);
  });

  test('takes their name and id off the rest, where their rolls stay', async () => {
    const { gameMaster, seat, stub } = await newTable();
    const [mira, leo] = [await seat('Mira'), await seat('Leo')];
    const { entry } = await mira.roll();
    await mira.rollCharacters();
    await leo.leave();
    await erase(mira);
    await erase(leo);
    await deliverFrom(stub);
    const member = { ...DELETED, status: 'LEFT' };
    expect((await gameMaster.read()).members).toMatchObject([{ name: 'Gwen' }, member, member]);
    expect((await gameMaster.log()).slice(2)).toMatchObject([
      { proof: entry.proof, roll: entry.roll, member },
      { member },
      { kind: 'LEFT', member: { id: leo.memberId } },
      { kind: 'LEFT', member: { id: mira.memberId } },
    ]);
    const traces = new RegExp(`Mira|Leo|${mira.who.id}|${leo.who.id}`);
    expect(JSON.stringify(await storedIn(stub()))).not.toMatch(traces);
  });

  test('gives no second roll of characters, however often they start afresh', async () => {
    const { gameMaster, seat } = await newTable();
    const mira = await seat('Mira');
    const { entry } = await mira.rollCharacters();
    for (const members of [3, 4]) {
      await erase(mira);
      const { table } = await mira.join({ name: 'Mira' });
      expect(table.members).toHaveLength(members);
      expect(table.members.at(-1)).toMatchObject({ name: 'Mira', offers: [] });
      expect(await mira.rollCharacters()).toMatchObject({ reason: 'CHARACTERS_ALREADY_ROLLED' });
    }
    await gameMaster.allowReroll(entry.number);
    expect((await mira.rollCharacters()).entry.member.name).toBe('Mira');
    expect((await mira.log())[1].member).toMatchObject(DELETED);
  });

  test('does not undo their removal', async () => {
    const { gameMaster, seat } = await newTable();
    const rex = await seat('Rex');
    await gameMaster.remove(rex.memberId);
    await gameMaster.lock(false);
    await erase(rex);
    const invitation = await gameMaster.invitation();
    expect(await rex.join({ invitation })).toMatchObject({ reason: 'REMOVED_FROM_TABLE' });
  });

  test.each([
    ['before they rejoin', false],
    ['after they have rejoined and left', true],
  ])('does not escape a removal that comes %s', async (_, hasRejoined) => {
    const { gameMaster, seat } = await newTable();
    const rex = await seat('Rex');
    await erase(rex);
    if (hasRejoined) await rex.join().then(rex.leave);
    await gameMaster.remove(rex.memberId);
    await gameMaster.lock(false);
    const invitation = await gameMaster.invitation();
    expect(await rex.join({ invitation })).toMatchObject({ reason: 'REMOVED_FROM_TABLE' });
  });

  test('is noticed when they come back before the message, which then erases nothing newer', async () => {
    const { gameMaster, seat } = await newTable();
    const mira = await seat('Mira');
    const deliver = await eraseUnheard(mira);
    const { table } = await mira.join({ name: 'Miranda' });
    expect(table.members).toMatchObject([{}, DELETED, { name: 'Miranda', status: 'SEATED' }]);
    await deliver();
    expect(await gameMaster.read()).toEqual(table);
  });

  test('makes an ordinary member of a game master who comes back before the message', async () => {
    const { gameMaster, seat } = await newTable();
    await seat('Mira');
    await gameMaster.roll('1d20', { hidden: true });
    await eraseUnheard(gameMaster);
    expect((await gameMaster.join()).table.members).toMatchObject([
      { ...DELETED, isGameMaster: false },
      { name: 'Mira', isGameMaster: true },
      { status: 'SEATED', isGameMaster: false },
    ]);
    expect((await gameMaster.log())[1]).toMatchObject({ hidden: true, roll: null });
  });

  test('passes a table on again if it was transferred to them before the message', async () => {
    const { gameMaster, seat } = await newTable();
    const mira = await seat('Mira');
    const deliver = await eraseUnheard(mira);
    await gameMaster.transfer(mira.memberId);
    await deliver();
    // Gwen's retry would now be a new transfer, but Mira has no seat any more.
    expect(await gameMaster.transfer(mira.memberId)).toMatchObject({ reason: 'MEMBER_NOT_SEATED' });
    expect((await gameMaster.read()).members).toMatchObject([{ isGameMaster: true }, DELETED]);
  });

  test('keeps a transfer that a deleted game master made before the message', async () => {
    const { gameMaster, seat } = await newTable();
    const [, leo] = [await seat('Mira'), await seat('Leo')];
    const deliver = await eraseUnheard(gameMaster);
    await gameMaster.transfer(leo.memberId);
    await deliver();
    expect((await leo.read()).members).toMatchObject([DELETED, {}, { isGameMaster: true }]);
  });

  test('erases their variables by touching the same rows in a long log as in a short one', async () => {
    const costs = [];
    for (const count of [10, 500]) {
      const table = await newTable();
      const [mira, leo] = [await table.seat('Mira'), await table.seat('Leo')];
      await mira.setVariables({ level: 1 });
      await fillLog(table, count);
      await runInDurableObject(table.stub(), (object) => {
        for (let value = 0; value < count; value++) {
          object.setVariables(leo.who.id, [{ name: 'gold', value }]);
        }
      });
      await mira.setVariables({ level: 2 });
      costs.push(await rowsTouchedBy(table, () => erase(mira)));
      expect((await storedIn(table.stub())).variables).toHaveLength(count);
    }
    expect(costs[1]).toEqual(costs[0]);
  });

  test('deletes the table of a lone game master who comes back before the message', async () => {
    const table = await newTable();
    await eraseUnheard(table.gameMaster);
    expect(await table.gameMaster.join()).toMatchObject({ reason: 'NO_SUCH_INVITATION' });
    await expectErased(table);
    expect(await roomsOf(table.gameMaster)).toEqual([]);
  });
});

describe('a restored table', () => {
  const markRestored = ({ stub }) =>
    runInDurableObject(stub(), (object) => object.onRestored(object.state));
  const recordOf = async ({ stub }) => JSON.parse((await storedIn(stub())).records.table);

  test('spends its server seed each time, and keeps no trace of it', async () => {
    const table = await newTable();
    const mira = await table.seat('Mira');
    await table.gameMaster.transfer(mira.memberId);
    for (const number of [3, 4]) {
      const { serverSeed, commitment } = await recordOf(table);
      await markRestored(table);
      await evictDurableObject(table.stub());
      const { nextCommitment } = (await mira.reveal(number)).table;
      expect(nextCommitment).not.toBe(commitment);
      for (const reader of [mira, table.gameMaster]) {
        expect((await reader.log()).at(-1)).toMatchObject({
          number,
          voided: 'RESTORED',
          member: { name: 'Mira' },
          proof: { commitment, serverSeed: null, clientSeed: '', nextCommitment },
          hidden: false,
          dice: null,
          roll: null,
        });
      }
      expect(JSON.stringify(await storedIn(table.stub()))).not.toContain(serverSeed);
    }
    const { nextCommitment } = await mira.read();
    expect((await mira.roll()).entry.proof.commitment).toBe(nextCommitment);
  });

  test('does so even if it is full', async () => {
    const table = await newTable();
    const full = JSON.stringify({ ...(await recordOf(table)), entryCount: 1e5, rollCount: 1e5 });
    await runInDurableObject(table.stub(), (_, { storage }) => storage.kv.put('table', full));
    await evictDurableObject(table.stub());
    expect(await table.gameMaster.roll()).toMatchObject({ reason: 'TOO_MANY_TABLE_ROLLS' });
    await markRestored(table);
    const { nodes } = await table.gameMaster.page({ last: 1 });
    expect(nodes).toMatchObject([{ number: 100_001, voided: 'RESTORED' }]);
  });

  test('stores nothing if the table was deleted', async () => {
    const table = await newTable();
    await table.gameMaster.delete();
    const stub = table.stub();
    const page = openReply(await stub.exportPage('TABLES', { attempt: 'first', part: 0 }));
    await runInDurableObject(stub, (object) => object.deleteStorage());
    await stub.importPage('the backup', page);
    await stub.activate();
    await expectErased(table);
  });
});

describe('retention', () => {
  test('is off unless it is set', async () => {
    const { gameMaster, stub } = await newTable();
    await gameMaster.roll();
    expect(await alarmOf(stub())).toBeNull();
  });

  test('deletes a table a whole period after its last change, which a read is not', async () => {
    const start = Date.parse('2104-01-01');
    travelTo(start);
    const table = await newTable();
    const { gameMaster, stub } = table;
    await configure(stub(), { RETENTION_DAYS: 30 });
    const mira = await table.seat('Mira');
    travelTo(start + 20 * DAY);
    const { clientSeed } = (await mira.roll()).entry.proof;
    travelTo(start + 31 * DAY);
    await runDurableObjectAlarm(stub());
    expect(await mira.roll('1d20', { clientSeed })).toMatchObject({ replayed: true });
    const follower = await gameMaster.subscribe();
    expect(await alarmOf(stub())).toBe(start + 50 * DAY);
    travelTo(start + 50 * DAY);
    await runDurableObjectAlarm(stub());
    expect(await follower.failure()).toMatchObject({ code: 'NOT_FOUND' });
    await expectErased(table);
    expect(await roomsOf(mira)).toEqual([]);
  });
});
