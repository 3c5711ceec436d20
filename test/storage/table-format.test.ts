// A table as format 1 stored it, with the answer that it gave a member. Never edit the file.

import { env } from 'cloudflare:workers';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { ENTRY, TABLE } from '../graphql/table/selections.ts';
import { handsOn, stubOf } from '../graphql/table/support.ts';
import { sha256 } from '../support/games.ts';
import { guestWith, storedIn } from '../support/players.ts';
import { restore, rowsLoadedBy } from '../support/stored.ts';
import recorded from './table-format-1.json';

// An object's id comes from its name and its namespace, and the namespace is this run's own.
const idOf = ({ objectName }) => env.PLAYERS.idFromName(objectName).toString();
const fixture = JSON.parse(
  JSON.stringify(recorded)
    .replaceAll(recorded.gameMaster.playerId, idOf(recorded.gameMaster))
    .replaceAll(recorded.member.playerId, idOf(recorded.member))
    .replaceAll(recorded.tableId, `t${env.TABLES.idFromName(recorded.invitation)}`),
);
const { tableId: id, invitation, answer } = fixture;
const [gameMaster, member] = [fixture.gameMaster, fixture.member].map(({ key, playerId }) =>
  handsOn({ id, invitation }, guestWith({ key, player: { id: playerId } })),
);

beforeEach(() => restore(stubOf(id), fixture.table));
afterEach(() => vi.restoreAllMocks());

test('the table opens whole', async () => {
  expect(answer.log.nodes).toHaveLength(9);
  expect(await member.read(`${TABLE} log { nodes { ${ENTRY} } }`)).toMatchObject(answer);
  expect(await gameMaster.who.viewer(`invitation(id: "${id}")`)).toEqual({ invitation });
});

test('its chain goes on, and its hidden roll can be revealed', async () => {
  const { proof } = (await member.roll()).entry;
  expect(await sha256(proof.serverSeed)).toBe(answer.nextCommitment);
  await gameMaster.reveal(8);
  const revealed = (await member.log())[7];
  expect(revealed.dice).toBe('1d100');
  expect(await sha256(revealed.proof.serverSeed)).toBe(answer.log.nodes[7].proof.commitment);
});

test('its hidden roll is loaded for the game master alone, and no old row is rewritten', async () => {
  expect(await rowsLoadedBy(stubOf(id), member.log)).not.toContain('1d100');
  expect((await gameMaster.log())[7]).toMatchObject({ hidden: true, dice: '1d100' });
  const { records, entries } = await storedIn(stubOf(id));
  expect(JSON.parse(records.table).format).toBe(2);
  expect(entries).toMatchObject(fixture.table.tables.entries);
});

test('it knows a retry, who has rolled characters, and a removed player who was deleted', async () => {
  const { dice, variables, proof } = answer.log.nodes[4];
  const resent = await member.roll(dice, { variables, clientSeed: proof.clientSeed });
  expect(resent).toMatchObject({ replayed: true, entry: { number: 5 } });
  expect(await member.rollCharacters()).toMatchObject({ reason: 'CHARACTERS_ALREADY_ROLLED' });
  expect(await stubOf(id).checkJoin(fixture.deletedPlayerId)).toContain('REMOVED_FROM_TABLE');
});

test('its entries gain the new fields, and its sheets give variables', async () => {
  const log = await member.log();
  expect(log[4].variables).toMatchObject([{ source: 'SENT' }]);
  expect(log.find(({ kind }) => kind === 'CHOSE')).toMatchObject({ sheet: null, variables: null });
  const { sheet } = (await member.setVariables({ level: 3 })).table.members[1];
  expect((await member.roll('1d20+@level+@dex')).entry.variables).toEqual([
    { name: 'level', value: 3, source: 'STORED' },
    { name: 'dex', value: sheet.dexterity.modifier, source: 'SHEET' },
  ]);
});

test('after a transfer its hidden roll stays with the first game master', async () => {
  await gameMaster.transfer(answer.members[1].id);
  expect(await member.invitation()).toBe(invitation);
  expect((await member.log())[7]).toMatchObject({ hidden: true, dice: null });
  expect(await member.reveal(8)).toMatchObject({ code: 'FORBIDDEN' });
  await gameMaster.reveal(8);
  expect((await member.log())[7]).toMatchObject({ hidden: false, dice: '1d100' });
});

test('a newer format is left as it is', async () => {
  vi.spyOn(console, 'error').mockImplementation(() => {});
  const { notes } = fixture.table;
  const table = notes.table.replace('"format":1', '"format":99');
  await restore(stubOf(id), { ...fixture.table, notes: { ...notes, table } });
  const before = await storedIn(stubOf(id));
  for (const move of [gameMaster.read, gameMaster.roll, gameMaster.delete, member.join]) {
    expect(await move()).toMatchObject({ code: 'INTERNAL_SERVER_ERROR' });
  }
  expect(await storedIn(stubOf(id))).toEqual(before);
});
