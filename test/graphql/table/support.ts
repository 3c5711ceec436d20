import { runDurableObjectAlarm, runInDurableObject } from 'cloudflare:test';
import { env } from 'cloudflare:workers';
import { expect } from 'vitest';
import { send } from '../../support/api.ts';
import { newGuest, storedIn } from '../../support/players.ts';
import { TRANSPORTS, until } from '../../support/watchers.ts';
import { CHARACTERS_ENTRY, ENTRY, PAGE_INFO, ROLL_ENTRY, TABLE } from './selections.ts';

export const NOBODY = { send, headers: {} };

export const stubOf = (id) => env.TABLES.get(env.TABLES.idFromString(id.slice(1)));

/** Stands for an enum's value among arguments. */
export const word = (text) => ({ word: text });

/** Takes a list of variables, or an object from names to values. */
export const variablesOf = (values) =>
  Array.isArray(values) ? values : Object.entries(values).map(([name, value]) => ({ name, value }));

/** An entry's variables in the form that a roll takes. */
export const asInput = (variables) => variables.map(({ name, value }) => ({ name, value }));

function literal(value) {
  if (Array.isArray(value)) return `[${value.map(literal)}]`;
  if (typeof value !== 'object' || value === null) return JSON.stringify(value);
  return value.word ?? `{ ${written(value)} }`;
}

function written(args) {
  return Object.entries(args)
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => `${name}: ${literal(value)}`)
    .join(', ');
}

/** The answer of one root field, or else its one error, as the message and the extensions. */
export async function run(who, kind, field, args, selection) {
  const { data, errors } = await who.send(
    `${kind} { ${field}(${written(args)}) { ${selection} } }`,
  );
  if (errors === undefined) return data[field];
  expect(errors).toHaveLength(1);
  return { message: errors[0].message, ...errors[0].extensions };
}

export function open(who, args = {}) {
  const selection = `invitation table { ${TABLE} }`;
  return run(who, 'mutation', 'openTable', { title: 'The Sunken Keep', ...args }, selection);
}

/** All that someone can try at a table, whether or not they sit at it. */
export function handsOn({ id, invitation }, who) {
  const move = (field, args, selection = `table { ${TABLE} }`) =>
    run(who, 'mutation', field, { tableId: id, ...args }, selection);
  const rolling = (field, entry, args) =>
    move(field, { clientSeed: crypto.randomUUID(), ...args }, `replayed entry { ${entry} }`);
  const read = (selection = TABLE) => run(who, 'query', 'table', { id }, selection);
  async function page(args, selection = ENTRY) {
    const table = await read(`log(${written(args)}) { nodes { ${selection} } ${PAGE_INFO} }`);
    return table?.log ?? table;
  }
  return {
    who,
    read,
    page,
    log: async (selection) => (await page({ first: 100 }, selection)).nodes,
    join: (args) =>
      run(who, 'mutation', 'joinTable', { invitation, ...args }, `table { ${TABLE} }`),
    roll: (dice = '1d20', args = {}) => rolling('rollAtTable', ROLL_ENTRY, { dice, ...args }),
    rollCharacters: (args) => rolling('rollCharacterAtTable', CHARACTERS_ENTRY, args),
    choose: (number, args) => move('chooseCharacter', { number, ...args }),
    leave: () => move('leaveTable', {}, 'leftTableId'),
    reveal: (number) => move('revealRoll', { number }),
    allowReroll: (number) => move('allowReroll', { number }),
    lock: (locked = true) => move('lockTable', { locked }),
    remove: (memberId) => move('removeMember', { memberId }),
    transfer: (memberId) => move('transferTable', { memberId }),
    setVariables: (values) => move('setVariables', { variables: variablesOf(values) }),
    invitation: async () => (await who.viewer(`invitation(id: "${id}")`)).invitation,
    membership: async () => (await who.viewer(`membership(tableId: "${id}")`)).membership,
    delete: () => move('deleteTable', {}, 'deletedTableId'),
    /** Resolves once the first result has come. `entries()` are all that have come so far. */
    async subscribe({ after, transport = 'socket', selection = ENTRY, table = TABLE } = {}) {
      const query = `subscription { tableUpdated(${written({ id, after })}) {
        table { ${table} } entries { ${selection} } } }`;
      const subscriber = await TRANSPORTS[transport]({ query }, who.headers);
      await until(() => expect(subscriber.results).not.toEqual([]));
      const updates = () => subscriber.results.flatMap(({ data }) => data?.tableUpdated ?? []);
      const entries = () => updates().flatMap((update) => update.entries);
      const has = (count) => until(() => expect(entries()).toHaveLength(count));
      async function failure() {
        await until(() => expect(subscriber.done).toBe(true));
        return subscriber.results.at(-1).errors[0].extensions;
      }
      return Object.assign(subscriber, { updates, entries, has, failure });
    },
  };
}

/** A table with only its game master. `seat` brings a new guest to it. */
export async function newTable(args = {}) {
  const host = await newGuest();
  const { table, invitation } = await open(host, { name: 'Gwen', ...args });
  const keys = { id: table.id, invitation };
  async function seat(name) {
    const hands = handsOn(keys, await newGuest());
    const joined = await hands.join({ name });
    return { ...hands, memberId: joined.table.members.at(-1).id };
  }
  const gameMaster = { ...handsOn(keys, host), memberId: table.members[0].id };
  return { ...keys, table, gameMaster, seat, stub: () => stubOf(table.id) };
}

/** Rolls inside the object, which is quicker than through the API. */
export function fillLog({ stub, gameMaster }, count, dice = '1d20', hidden = false) {
  return runInDurableObject(stub(), (object) => {
    for (let rolled = 0; rolled < count; rolled++) {
      const request = { dice, variables: null, hidden };
      const { refusal } = JSON.parse(object.roll(gameMaster.who.id, crypto.randomUUID(), request));
      expect(refusal).toBeUndefined();
    }
  });
}

/** Deletes a player, and waits until their tables have heard of it. */
export async function erase({ who }) {
  await who.erase();
  await deliverFrom(who.stub);
}

/** Runs an object's alarm until its outbox is empty. */
export function deliverFrom(stub) {
  return until(async () => {
    await runDurableObjectAlarm(stub());
    expect(Object.keys((await storedIn(stub())).records).join()).not.toContain('outbox:');
  });
}
