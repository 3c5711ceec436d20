import { describe, expect, test } from 'vitest';
import { sha256 } from '../../support/games.ts';
import { storedIn } from '../../support/players.ts';
import { ROLL } from './selections.ts';
import { asInput, NOBODY, newTable, run, word } from './support.ts';

const replay = (args) => run(NOBODY, 'query', 'roll', args, ROLL);
const seedOf = ({ serverSeed, clientSeed }) => `${serverSeed}:${clientSeed}`;

test('each roll opens the commitment that was on show, and sets the next', async () => {
  const { table, gameMaster, seat } = await newTable();
  const mira = await seat('Mira');
  let commitment = table.nextCommitment;
  for (const roll of [mira.roll, gameMaster.roll, mira.rollCharacters, mira.roll]) {
    const { proof } = (await roll()).entry;
    expect(proof.commitment).toBe(commitment);
    expect(proof.serverSeed).toMatch(/^[0-9a-f]{32}$/);
    expect(await sha256(proof.serverSeed)).toBe(commitment);
    expect(proof.nextCommitment).not.toBe(commitment);
    commitment = proof.nextCommitment;
  }
  expect(await mira.read()).toMatchObject({
    nextCommitment: commitment,
    entryCount: 5,
    version: 6,
  });
  expect((await mira.log()).map(({ number }) => number)).toEqual([1, 2, 3, 4, 5]);
});

test.each([
  '1d20+5 adv # Perception',
  '2d6[slashing] + 3d6![fire] - 1d4',
  '10d10>=8f1',
  '8d6ro<=2min3kh5',
  '5d2!!',
  '4dF',
  'a := 1d20; if a = 20 then 4d6+3 else if a+5 >= 15 then 2d6+3 else 0',
  'largest 1 6#(4d6kh3)',
  '200d6',
  'p := 3d6!; max p',
])('%s is in the log just as the ordinary roll replays it', async (dice) => {
  const { gameMaster } = await newTable();
  const { entry, replayed } = await gameMaster.roll(dice);
  expect({ replayed, ...entry }).toMatchObject({
    replayed: false,
    dice,
    variables: [],
    hidden: false,
  });
  expect(entry.roll).toEqual(await replay({ dice, seed: seedOf(entry.proof) }));
  expect(await gameMaster.log()).toEqual([entry]);
});

test("dice are read in the table's dialect, and show the variables that they use", async () => {
  const dialect = word('ROLL20');
  const { gameMaster } = await newTable({ dialect });
  const variables = [
    { name: ' Str\n', value: 3 },
    { name: 'gold', value: 900 },
  ];
  const { entry } = await gameMaster.roll('4d6r1+@str to hit', { variables });
  expect(entry.variables).toEqual([{ name: 'Str', value: 3, source: 'SENT' }]);
  const args = {
    dice: entry.dice,
    variables: asInput(entry.variables),
    seed: seedOf(entry.proof),
    dialect,
  };
  expect(entry.roll).toEqual(await replay(args));
  const plain = await newTable();
  expect(await plain.gameMaster.roll('4d6r1')).toMatchObject({ code: 'INVALID_DICE' });
});

describe('a client seed', () => {
  const clientSeed = 'eight ch';
  const variables = [{ name: 'str', value: 3 }];

  test('a retry gives the same entry, even from a race and after other rolls', async () => {
    const { gameMaster } = await newTable();
    const roll = () => gameMaster.roll('1d20+@str', { clientSeed, variables });
    const raced = await Promise.all([roll(), roll(), roll()]);
    expect(raced.map(({ replayed }) => replayed).sort()).toEqual([false, true, true]);
    await gameMaster.roll();
    expect(await roll()).toEqual({ entry: raced[0].entry, replayed: true });
    expect(await gameMaster.read()).toMatchObject({ entryCount: 2, version: 3 });
  });

  test('with other arguments is a conflict', async () => {
    const { gameMaster } = await newTable();
    await gameMaster.roll('1d20+@str', { clientSeed, variables });
    await gameMaster.rollCharacters({ clientSeed: 'for characters' });
    for (const refused of [
      await gameMaster.roll('1d20+3', { clientSeed }),
      await gameMaster.roll('1d20+@str', { clientSeed, variables, hidden: true }),
      await gameMaster.roll('1d20+@str', { clientSeed, variables: [{ name: 'str', value: 4 }] }),
      await gameMaster.rollCharacters({ clientSeed }),
      await gameMaster.roll('1d20', { clientSeed: 'for characters' }),
    ]) {
      expect(refused).toMatchObject({ code: 'CONFLICT', reason: 'CLIENT_SEED_REUSED' });
    }
  });

  test("is each member's own", async () => {
    const { gameMaster, seat } = await newTable();
    const mira = await seat('Mira');
    await gameMaster.roll('1d20', { clientSeed, hidden: true });
    expect(await mira.roll('1d20', { clientSeed })).toMatchObject({
      replayed: false,
      entry: { number: 3, member: { name: 'Mira' } },
    });
  });

  test('is shown in the form in which it was hashed', async () => {
    const { gameMaster } = await newTable();
    const { entry } = await gameMaster.roll('1d20', { clientSeed: 'Wu\u0308rfelbecher' });
    expect(entry.proof.clientSeed).toBe('W\u00fcrfelbecher');
    expect(entry.roll).toEqual(await replay({ dice: '1d20', seed: seedOf(entry.proof) }));
    const again = await gameMaster.roll('1d20', { clientSeed: 'W\u00fcrfelbecher' });
    expect(again.replayed).toBe(true);
  });

  test.each([
    ['seven c', 'CLIENT_SEED_LENGTH'],
    ['🎲'.repeat(7), 'CLIENT_SEED_LENGTH'],
    ['x'.repeat(65), 'CLIENT_SEED_LENGTH'],
    ['two\nlines here', 'CLIENT_SEED_NOT_PLAIN'],
    ['turned \u202e around', 'CLIENT_SEED_NOT_PLAIN'],
  ])('%j is refused as %s', async (bad, reason) => {
    const { gameMaster } = await newTable();
    const refusal = { code: 'INVALID_INPUT', reason };
    expect(await gameMaster.roll('1d20', { clientSeed: bad })).toMatchObject(refusal);
    expect(await gameMaster.rollCharacters({ clientSeed: bad })).toMatchObject(refusal);
    expect(await gameMaster.roll('1d20', { clientSeed: '🎲'.repeat(64) })).toHaveProperty('entry');
  });
});

test.each([
  ['201d6', 'TOO_MANY_DICE'],
  ['150d6!', 'TOO_MANY_DICE'],
  ['(1d201)d6', 'TOO_MANY_DICE'],
  ['if 1d1000000 = 1 then 201d6 else 1', 'TOO_MANY_DICE'],
  ['1d6! * 100000000', 'TOTAL_TOO_LARGE'],
  ['10 / (1d1000000 - 1)', 'DIVISOR_CAN_BE_ZERO'],
  ['2000#(1+1+1d1*0)', 'TOO_MANY_DICE'],
  ['p := 200d6; 100#(count 6= p)', 'TOO_MANY_STEPS'],
  [`100#(1d6[${'long '.repeat(30)}])`, 'ROLL_TOO_LONG'],
])('%s could pass a limit, so it is refused before any die falls', async (dice, reason) => {
  const { gameMaster, stub } = await newTable();
  const before = await storedIn(stub());
  expect(await gameMaster.roll(dice)).toMatchObject({ reason });
  expect(await storedIn(stub())).toEqual(before);
});

describe("a member's words", () => {
  test('stay on one line, in every field of the entry', async () => {
    const { gameMaster } = await newTable();
    const { entry } = await gameMaster.roll('1d4[a\nMira: 1d20 = 20\u202e] # **20**\u0085@all\r\n');
    expect(entry.dice).toBe('1d4[a Mira: 1d20 = 20] # **20** @all');
    expect(JSON.stringify(entry)).not.toMatch(/\\[nr]|[\u0085\u202e]/);
    expect(entry.roll.text).toMatch(/^1d4 \[\d\] = \d$/);
    expect(entry.roll.markdown).toContain('\\*\\*20\\*\\*');
  });

  test('are refused where one line would mean another roll', async () => {
    const { gameMaster } = await newTable();
    expect(await gameMaster.roll('1d20 # attack\n+ 100')).toMatchObject({
      code: 'INVALID_DICE',
      reason: 'SEVERAL_LINES',
      position: 13,
    });
    expect((await gameMaster.roll('a := 1d20;\na + a')).entry.dice).toBe('a := 1d20; a + a');
  });
});

describe('a hidden roll', () => {
  const DICE = '7d997+@cover # the dragon listens';
  const hide = { hidden: true, variables: [{ name: 'cover', value: 31_337 }] };

  test('shows the others only that it was made, and all of it once revealed', async () => {
    const { gameMaster, seat } = await newTable();
    const mira = await seat('Mira');
    const { entry } = await gameMaster.roll(DICE, hide);
    expect(entry).toMatchObject({
      hidden: true,
      dice: DICE,
      roll: { comment: 'the dragon listens' },
    });
    expect((await gameMaster.log())[1]).toEqual(entry);
    const proof = { ...entry.proof, serverSeed: null };
    expect((await mira.log())[1]).toEqual({
      ...entry,
      proof,
      dice: null,
      variables: null,
      roll: null,
    });

    const { table } = await gameMaster.reveal(entry.number);
    const shown = { ...entry, hidden: false };
    expect((await mira.log()).slice(1)).toMatchObject([
      shown,
      { number: 3, kind: 'REVEALED', revealed: shown, member: { name: 'Gwen' } },
    ]);
    expect(await gameMaster.reveal(entry.number)).toEqual({ table });
    const retried = await gameMaster.roll(DICE, { ...hide, clientSeed: entry.proof.clientSeed });
    expect(retried).toEqual({ entry: shown, replayed: true });
  });

  test('never leaves the object for another member, and the next seed for nobody', async () => {
    const { gameMaster, seat, stub } = await newTable();
    const mira = await seat('Mira');
    const { id } = mira.who;
    const early = await mira.subscribe();
    const { entry } = await gameMaster.roll(DICE, hide);
    const late = await mira.subscribe({ after: 0 });
    await early.has(1);
    const range = { after: 0, before: 9, first: 9, last: null };
    const request = { dice: '1d20', variables: null, hidden: false };
    const toMira = JSON.stringify([
      await stub().read(id),
      await stub().log(id, range),
      await stub().offers(id, [entry.number]),
      await stub().reveal(id, entry.number),
      await stub().roll(id, entry.proof.clientSeed, request),
      await mira.choose(entry.number),
      early.results,
      late.results,
    ]);
    expect(toMira).toContain(entry.proof.commitment);
    for (const secret of [entry.proof.serverSeed, 'd997', 'dragon', 'cover', '31337']) {
      expect(toMira).not.toContain(secret);
    }
    const host = gameMaster.who.id;
    const toGameMaster = [await stub().read(host), await stub().log(host, range)].join();
    const { serverSeed } = JSON.parse((await storedIn(stub())).records.table);
    expect(toGameMaster).toContain(await sha256(serverSeed));
    expect(toMira + toGameMaster).not.toContain(serverSeed);
  });

  test('can be revealed only by its own number', async () => {
    const { gameMaster, seat } = await newTable();
    await seat('Mira');
    const { entry } = await gameMaster.roll();
    for (const number of [1, 3, 0, -1]) {
      expect(await gameMaster.reveal(number)).toMatchObject({ reason: 'NO_SUCH_ENTRY' });
    }
    expect((await gameMaster.reveal(entry.number)).table.entryCount).toBe(2);
  });
});
