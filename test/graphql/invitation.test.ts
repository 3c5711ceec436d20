import { env } from 'cloudflare:workers';
import { expect, test } from 'vitest';
import { metered } from '../support/metered.ts';
import { newGuest, storedIn } from '../support/players.ts';
import { answerTo, join, NOBODY, waiting } from './match/support.ts';

const PREVIEW = `query ($code: String!) {
  invitation(code: $code) { status hostName match { id } tableTitle table { id } } }`;

const preview = (client, code) => answerTo(client, PREVIEW, { code });
const statusesFor = (clients, code) =>
  Promise.all(clients.map(async (client) => (await preview(client, code)).status));

async function openTable() {
  const [gwen, mira] = [await newGuest(), await newGuest()];
  const { invitation, table } = await answerTo(
    gwen,
    'mutation { openTable(title: "The Keep", name: "Gwen") { invitation table { id } } }',
  );
  const joinTable = (client, code) =>
    answerTo(client, `mutation { joinTable(invitation: "${code}") { table { members { id } } } }`);
  const change = (field, args) =>
    answerTo(gwen, `mutation { ${field}(tableId: "${table.id}", ${args}) { __typename } }`);
  return { gwen, mira, invitation, id: table.id, joinTable, change };
}

test("a match's invitation shows its host and the match, and seats nobody", async () => {
  const { id, match, invitation, ann, bob } = await waiting();
  const shown = { status: 'OPEN', hostName: 'Ann', match: { id }, tableTitle: null, table: null };
  const link = `https://games.example/play/#/matches?invitation=${invitation.toLowerCase()}`;
  expect([await preview(bob, invitation), await preview(NOBODY, link)]).toEqual([shown, shown]);
  expect([await ann.read(), await storedIn(bob.stub())]).toEqual([match, { records: {} }]);
});

test('a used invitation still leads to its match', async () => {
  const { id, invitation, ann, bob, stranger } = await waiting();
  expect(await statusesFor([ann], invitation)).toEqual(['SEATED']);
  await join(bob, invitation);
  const statuses = await statusesFor([ann, bob, stranger, NOBODY], invitation);
  expect(statuses).toEqual(['SEATED', 'SEATED', 'CLOSED', 'CLOSED']);
  expect((await preview(stranger, invitation)).match).toEqual({ id });
});

test('an invitation that was called off is closed', async () => {
  const { invitation, ann, bob } = await waiting();
  await ann.callOff();
  expect(await statusesFor([bob, NOBODY], invitation)).toEqual(['CLOSED', 'CLOSED']);
});

test("a table's invitation shows its title, and the table only to those who sit at it", async () => {
  const { id, invitation, gwen, mira, joinTable, change } = await openTable();
  const shown = {
    status: 'OPEN',
    hostName: 'Gwen',
    match: null,
    tableTitle: 'The Keep',
    table: null,
  };
  const link = `http://localhost:4000/#/tables?invitation=${invitation}`;
  expect([await preview(mira, invitation), await preview(NOBODY, link)]).toEqual([shown, shown]);
  await joinTable(mira, link);
  expect(await preview(mira, invitation)).toEqual({ ...shown, status: 'SEATED', table: { id } });
  await change('lockTable', 'locked: true');
  expect(await statusesFor([gwen, NOBODY], invitation)).toEqual(['SEATED', 'CLOSED']);
});

test('after a removal only the renewed invitation leads to the table', async () => {
  const { id, invitation, gwen, mira, joinTable, change } = await openTable();
  const { members } = (await joinTable(mira, invitation)).table;
  await change('removeMember', `memberId: "${members[1].id}"`);
  await change('lockTable', 'locked: false');
  const renewed = (await gwen.viewer(`invitation(id: "${id}")`)).invitation;
  expect([await preview(mira, invitation), await preview(NOBODY, invitation)]).toEqual([
    null,
    null,
  ]);
  const spaced = renewed.match(/..../g).join('-');
  expect(await statusesFor([mira, NOBODY], spaced)).toEqual(['CLOSED', 'OPEN']);
});

test('a wrong invitation is null, and stores nothing', async () => {
  const { invitation } = await waiting();
  for (const code of ['0123456789ABCDEF', invitation.repeat(2), '', 'x'.repeat(5000)]) {
    expect(await preview(NOBODY, code)).toBeNull();
  }
  for (const rooms of [env.MATCHES, env.TABLES]) {
    expect(await storedIn(rooms.getByName('0123456789ABCDEF'))).toEqual({ records: {} });
  }
});

test('right and wrong cost the same, so a rate-limited caller cannot tell them apart', async () => {
  const codes = [
    (await waiting()).invitation,
    (await openTable()).invitation,
    '0123456789ABCDEF',
    '?',
  ];
  for (const code of codes) {
    const [paying, spent] = [metered(NOBODY), metered(NOBODY, ['NEW_GAME'])];
    await preview(paying, code);
    expect(paying.units).toEqual({ NEW_GAME: 1 });
    expect(await preview(spent, code)).toMatchObject({ code: 'RATE_LIMITED' });
    expect(spent.used).toEqual(['NEW_GAME']);
  }
});
