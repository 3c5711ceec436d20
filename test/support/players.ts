import { runInDurableObject } from 'cloudflare:test';
import { env } from 'cloudflare:workers';
import { vi } from 'vitest';
import { codeText } from '../../src/mastermind/code.ts';
import { unpackGame } from '../../src/storage/game/packed-game.ts';
import { ask, refusalOf, send } from './api.ts';
import { GAME, handleOn } from './games.ts';

export const DAY = 86_400_000;

/** A new guest, whose requests carry their key. */
export async function newGuest() {
  return guestWith((await ask('mutation { createGuest { key player { id alias } } }')).createGuest);
}

export function guestWith({ key, player }) {
  const headers = { authorization: `Bearer ${key}` };
  const stub = () => env.PLAYERS.get(env.PLAYERS.idFromString(player.id));
  const guest = {
    ...player,
    key,
    headers,
    stub,
    send: (query, variables) => send(query, variables, headers),
    ask: (query, variables) => ask(query, variables, headers),
    refusalOf: (query, variables) => refusalOf(query, variables, headers),
    viewer: async (selection) => (await guest.ask(`{ viewer { ${selection} } }`)).viewer,
    erase: () => guest.ask('mutation { deleteViewer { deletedPlayerId } }'),
    /** Takes the arguments of `startGame` as text. The moves of the game carry no token. */
    async start(args = 'rules: {}') {
      const { startGame } = await guest.ask(
        `mutation { startGame(${args}) { token ownerToken game { ${GAME} } } }`,
      );
      return { ...startGame, ...guest.handleOn(startGame.game.id) };
    },
    async startDaily(date) {
      const { startDaily } = await guest.ask(
        `mutation ($date: Date!) { startDaily(date: $date) { game { dailyDate ${GAME} } } }`,
        { date },
      );
      return { ...startDaily, ...guest.handleOn(startDaily.game.id) };
    },
    handleOn(id) {
      const game = handleOn(id, undefined, undefined, headers);
      /** Wins on this row, by looking into the object. */
      async function win(row = 1) {
        const rows = (await storedIn(stub())).games.map((stored) => unpackGame(stored.game));
        const { rules, secret, turns } = rows.find((kept) => id.endsWith(kept.key)).game;
        const miss = codeText(rules, secret.with(0, secret[0] === 0 ? 1 : 0));
        for (let turn = turns.length + 1; turn < row; turn++) await game.guess(miss, { turn });
        return game.guess(codeText(rules, secret));
      }
      return { ...game, win };
    },
  };
  return guest;
}

/** All that an object stores: its key-value records, and the rows of each table. */
export function storedIn(stub) {
  return runInDurableObject(stub, (_, { storage }) => {
    const names = storage.sql
      .exec("SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT GLOB '_*'")
      .toArray();
    const tables = names.map(({ name }) => [
      name,
      storage.sql.exec(`SELECT * FROM ${name}`).toArray(),
    ]);
    return { records: Object.fromEntries(storage.kv.list()), ...Object.fromEntries(tables) };
  });
}

/** Changes settings or bindings for one object, until it is evicted. */
export function configure(stub, settings) {
  return runInDurableObject(stub, (object) => {
    object.env = { ...object.env, ...settings };
  });
}

/** Sets the clock of the Worker and its objects, until `vi.useRealTimers()`. */
export function travelTo(moment) {
  vi.useFakeTimers({ now: new Date(moment), toFake: ['Date'] });
}

export function alarmOf(stub) {
  return runInDurableObject(stub, (_, { storage }) => storage.getAlarm());
}
