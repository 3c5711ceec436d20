import { env } from 'cloudflare:workers';
import { expect, test } from 'vitest';
import { Objects } from '../../../src/storage/rpc/objects.ts';
import { previewTable } from '../../../src/storage/table/client.ts';
import { newGuest, storedIn } from '../../support/players.ts';
import { deliverFrom, erase, handsOn, newTable, open } from './support.ts';

const NOWHERE = { code: 'NOT_FOUND', reason: 'NO_SUCH_INVITATION' };

/** Returns the renewed invitation, with the table unlocked again. */
async function removeOne({ gameMaster }, { memberId }) {
  await gameMaster.remove(memberId);
  await gameMaster.lock(false);
  return gameMaster.invitation();
}

test('each removal renews the invitation, and a retry does not', async () => {
  const args = { name: 'Gwen', idempotencyKey: 'keep' };
  const table = await newTable(args);
  const [rex, roy] = [await table.seat('Rex'), await table.seat('Roy')];
  const [second, third] = [await removeOne(table, rex), await removeOne(table, roy)];
  for (const each of [second, third]) expect(each).toMatch(RegExp(`^${table.invitation}\\w{16}$`));
  expect(third).not.toBe(second);
  expect(await removeOne(table, roy)).toBe(third);
  expect((await open(table.gameMaster.who, args)).invitation).toBe(third);

  const underNewKey = handsOn(table, await newGuest());
  for (const invitation of [table.invitation, second, `${table.invitation}0123456789ABCDEF`]) {
    expect(await underNewKey.join({ invitation })).toMatchObject(NOWHERE);
    expect(await rex.join({ invitation })).toMatchObject(NOWHERE);
  }
  expect(await storedIn(underNewKey.who.stub())).toEqual({ records: {} });
  expect(await rex.join({ invitation: third })).toMatchObject({ reason: 'REMOVED_FROM_TABLE' });
  const typed = third.toLowerCase().replace(/.{4}/g, '$&-');
  expect((await underNewKey.join({ invitation: typed })).table.members).toHaveLength(4);
});

test('an older invitation works for a member only while they are seated', async () => {
  const table = await newTable();
  const mira = await table.seat('Mira');
  const invitation = await removeOne(table, await table.seat('Rex'));
  expect(await mira.join()).toEqual({ table: await mira.read() });
  expect(await mira.invitation()).toBeNull();
  await mira.leave();
  expect(await mira.join()).toMatchObject(NOWHERE);
  expect((await mira.join({ invitation })).table.members[1].status).toBe('SEATED');
});

test('a Worker of the previous release can join with the original invitation only', async () => {
  const table = await newTable();
  const { id } = await newGuest();
  expect(await table.stub().checkJoin(id)).not.toContain('refusal');
  await removeOne(table, await table.seat('Rex'));
  expect(await table.stub().join({ playerId: id, life: '1' }, null)).toContain(NOWHERE.reason);
});

test('a preview says in one call whether the caller could join, and shows no table to others', async () => {
  const table = await newTable();
  const [mira, rex] = [await table.seat('Mira'), await table.seat('Rex')];
  let calls = 0;
  const meter = { check() {}, countCall: () => calls++, countLoaded() {} };
  const preview = (hands, invitation) =>
    previewTable(
      {
        objects: new Objects(env, meter),
        viewerName: () => null,
        viewerId: () => hands?.who.id ?? null,
      },
      invitation,
    );
  const outside = { hostName: 'Gwen', tableTitle: 'The Sunken Keep', table: null };
  expect(await preview(null, table.invitation)).toEqual({ status: 'OPEN', ...outside });
  expect(calls).toBe(1);

  const renewed = await removeOne(table, rex);
  expect(await preview(rex, renewed)).toEqual({ status: 'CLOSED', ...outside });
  for (const invitation of [table.invitation, '0123456789ABCDEF', 'nonsense']) {
    expect([await preview(null, invitation), await preview(rex, invitation)]).toEqual([null, null]);
  }
  await table.gameMaster.lock();
  await table.gameMaster.transfer(mira.memberId);
  expect(await preview(null, renewed)).toEqual({ status: 'CLOSED', ...outside, hostName: 'Mira' });
  expect(await preview(mira, table.invitation)).toMatchObject({
    status: 'SEATED',
    table: { id: table.id },
  });
});

test('membership tells leaving and removal from a table that is gone', async () => {
  const table = await newTable();
  const members = [table.gameMaster];
  for (const name of ['Leo', 'Rex', 'Del']) members.push(await table.seat(name));
  const [gwen, leo, rex, del] = members;
  const statuses = () => Promise.all(members.map((member) => member.membership()));
  await leo.leave();
  await gwen.remove(rex.memberId);
  await erase(del);
  expect(await statuses()).toEqual(['SEATED', 'LEFT', 'REMOVED', null]);
  await gwen.delete();
  await deliverFrom(table.stub);
  expect(await statuses()).toEqual([null, null, null, null]);
});
