import { describe, expect, test } from 'vitest';
import { newGuest, storedIn } from '../../support/players.ts';
import { deliverFrom, handsOn, newTable, open, stubOf, word } from './support.ts';

const NOTICES = 'member { name } ... on NoticeEntry { kind }';
const noticesAt = async (hands) =>
  (await hands.log(NOTICES)).map(({ kind, member }) => `${member.name} ${kind}`);

describe('opening', () => {
  test('gives a table with its house rules, its game master and an empty log', async () => {
    const host = await newGuest();
    const rules = { method: { dice: '3W6', minTotal: 60 }, sets: 3, dialect: word('AVRAE') };
    const { table, invitation } = await open(host, { title: '  Curse  of <b>Strahd ', ...rules });
    expect(table).toMatchObject({
      version: 1,
      title: 'Curse of <b>Strahd',
      method: { dice: '3d6', minTotal: 60, maxTotal: null, minHighest: null },
      sets: 3,
      dialect: 'AVRAE',
      locked: false,
      entryCount: 0,
      members: [
        { name: host.alias, player: { id: host.id }, isGameMaster: true, offers: [], sheet: null },
      ],
    });
    expect(invitation).toMatch(/^[0-9A-Z]{16}$/);
    expect(await host.viewer(`invitation(id: "${table.id}")`)).toEqual({ invitation });
    expect(await handsOn({ id: ` ${table.id.toUpperCase()} ` }, host).read()).toEqual(table);
  });

  test.each([
    [{ title: ' ' }, 'TITLE_EMPTY'],
    [{ title: 'x'.repeat(101) }, 'TITLE_TOO_LONG'],
    [{ title: 'Keep\nMira rolled 20' }, 'TITLE_NOT_PLAIN'],
    [{ name: 'Gw\u202een' }, 'NAME_NOT_PLAIN'],
    [{ sets: 0 }, 'TOO_FEW_SETS'],
    [{ sets: 11 }, 'TOO_MANY_SETS'],
    [{ method: { dice: '1d100' } }, 'SCORE_OUT_OF_RANGE'],
    [{ method: { minTotal: 105 } }, 'METHOD_TOO_STRICT'],
    [{ method: { dice: '1d20+150d1*0', minTotal: 103 }, sets: 10 }, 'CHARACTERS_TOO_COSTLY'],
  ])('with %j is refused as %s, and stores nothing', async (args, reason) => {
    const host = await newGuest();
    expect(await open(host, args)).toMatchObject({ reason });
    expect(await storedIn(host.stub())).toEqual({ records: {} });
  });

  test('with a key gives one table, for as long as that exists', async () => {
    const host = await newGuest();
    const args = { idempotencyKey: '1' };
    const [first, raced] = await Promise.all([open(host, args), open(host, args)]);
    expect(raced).toEqual(first);
    expect(await open(host, { ...args, method: { dice: '4d6 kh3' } })).toEqual(first);
    expect(await open(host, { ...args, sets: 2 })).toMatchObject({ reason: 'KEY_REUSED' });
    expect((await open(await newGuest(), args)).invitation).not.toBe(first.invitation);

    await handsOn(first.table, host).delete();
    const second = await open(host, args);
    expect(second.invitation).not.toBe(first.invitation);
    expect(await open(host, args)).toEqual(second);
  });
});

describe('joining', () => {
  test('reads an invitation as people type it, and is safe to retry at a locked table', async () => {
    const table = await newTable();
    const mira = handsOn(table, await newGuest());
    const invitation = ` ${table.invitation.toLowerCase().replace(/.{4}/g, '$&- ')}`;
    const [joined, raced] = await Promise.all([mira.join({ invitation }), mira.join()]);
    expect(raced).toEqual(joined);
    expect(joined.table.members[1]).toMatchObject({ name: mira.who.alias, isGameMaster: false });
    const locked = await table.gameMaster.lock();
    expect(await table.gameMaster.lock()).toEqual(locked);
    expect(await mira.join({ name: 'Another name' })).toEqual(locked);
  });

  test('stores nothing with a wrong invitation, or at a locked table', async () => {
    const table = await newTable();
    await table.gameMaster.lock();
    const guest = handsOn(table, await newGuest());
    for (const invitation of ['0123456789ABCDEF', 'too short', table.id]) {
      expect(await guest.join({ invitation })).toMatchObject({ code: 'NOT_FOUND' });
    }
    expect(await guest.join()).toMatchObject({ code: 'FORBIDDEN', reason: 'TABLE_LOCKED' });
    expect(await storedIn(guest.who.stub())).toEqual({ records: {} });
    await table.gameMaster.lock(false);
    expect(await guest.join()).toHaveProperty('table');
  });

  test("numbers a name that could pass for another member's", async () => {
    const { gameMaster, seat } = await newTable();
    for (const name of ['gwen', 'Ｇ\u200bwen', 'Gwen (4)', 'G wen', 'Deleted player'])
      await seat(name);
    expect((await gameMaster.read()).members.map(({ name }) => name)).toEqual([
      'Gwen',
      'gwen (2)',
      'Ｇ\u200bwen (3)',
      'Gwen (4)',
      'G wen (5)',
      'Deleted player (2)',
    ]);
  });

  test('seats 50, however many come at once, and one more when a seat is free', async () => {
    const table = await newTable();
    const crowd = await Promise.all(
      Array.from({ length: 52 }, async () => handsOn(table, await newGuest())),
    );
    const answers = await Promise.all(crowd.map((hands) => hands.join()));
    const refused = crowd.filter((_, index) => answers[index].reason === 'TABLE_FULL');
    expect(refused).toHaveLength(3);
    expect(await refused[0].who.viewer('tables { nodes { id } }')).toEqual({
      tables: { nodes: [] },
    });
    await crowd.find((hands) => !refused.includes(hands)).leave();
    expect((await refused[0].join()).table.members).toHaveLength(51);
  });
});

test('one who leaves keeps their rolls in the log, and comes back as the same member', async () => {
  const { id, gameMaster, seat } = await newTable();
  const mira = await seat('Mira');
  await mira.roll();
  expect([await mira.leave(), await mira.leave()]).toEqual(Array(2).fill({ leftTableId: id }));
  expect((await gameMaster.log())[1].member).toMatchObject({ id: mira.memberId, status: 'LEFT' });
  expect((await mira.join()).table.members).toMatchObject([
    {},
    { id: mira.memberId, name: 'Mira', status: 'SEATED' },
  ]);
  expect(await noticesAt(mira)).toEqual([
    'Mira JOINED',
    'Mira undefined',
    'Mira LEFT',
    'Mira JOINED',
  ]);
  await mira.leave();
  expect((await mira.join({ name: 'Miranda' })).table.members[1].name).toBe('Miranda');
});

describe('removing a member', () => {
  test('locks the table, and a retry does not lock it again', async () => {
    const { gameMaster, seat } = await newTable();
    const rex = await seat('Rex');
    expect((await gameMaster.remove(rex.memberId)).table).toMatchObject({
      locked: true,
      members: [{}, { status: 'REMOVED', mayRollCharacters: false }],
    });
    const unlocked = await gameMaster.lock(false);
    expect(await gameMaster.remove(rex.memberId)).toEqual(unlocked);
    expect(await noticesAt(gameMaster)).toEqual(['Rex JOINED', 'Rex REMOVED']);
  });

  test('also keeps out one who has left', async () => {
    const { gameMaster, seat } = await newTable();
    const rex = await seat('Rex');
    await rex.leave();
    await gameMaster.remove(rex.memberId);
    await gameMaster.lock(false);
    const invitation = await gameMaster.invitation();
    expect(await rex.join({ invitation })).toMatchObject({ reason: 'REMOVED_FROM_TABLE' });
  });

  test('takes only another member of this table', async () => {
    const { id, gameMaster, seat } = await newTable();
    const mira = await seat('Mira');
    const elsewhere = await (await newTable()).seat('Rex');
    for (const memberId of [elsewhere.memberId, mira.who.id, `${id}:member:3`, '2']) {
      expect(await gameMaster.remove(memberId)).toMatchObject({ reason: 'NO_SUCH_MEMBER' });
    }
    expect(await gameMaster.remove(gameMaster.memberId)).toMatchObject({ code: 'FORBIDDEN' });
  });
});

test("a player's tables are listed in pages, the newest first, without those left or deleted", async () => {
  const player = await newGuest();
  const ids = [];
  for (let count = 0; count < 4; count++) ids.unshift((await open(player)).table.id);
  for (const table of [await newTable(), await newTable()]) {
    await handsOn(table, player).join();
    ids.unshift(table.id);
  }
  await handsOn({ id: ids[0] }, player).leave();
  await handsOn({ id: ids[3] }, player).delete();
  await deliverFrom(() => stubOf(ids[3]));
  const page = async (args) =>
    (await player.viewer(`tables(${args}) { nodes { id } pageInfo { hasNextPage endCursor } }`))
      .tables;
  const first = await page('first: 3');
  const second = await page(`after: "${first.pageInfo.endCursor}"`);
  expect([first, second]).toMatchObject([
    { nodes: [{ id: ids[1] }, { id: ids[2] }, { id: ids[4] }], pageInfo: { hasNextPage: true } },
    { nodes: [{ id: ids[5] }], pageInfo: { hasNextPage: false } },
  ]);
  expect(await player.refusalOf('{ viewer { tables(first: 21) { nodes { id } } } }')).toMatchObject(
    {
      reason: 'PAGE_TOO_LARGE',
    },
  );
});
