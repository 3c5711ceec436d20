// Whole games, matches and rolls for the bill. They are played one move at a time, as people play,
// so that no two moves share an alarm.
import { ask, type Params } from '../../../scripts/client.ts';
import { startReceiver } from '../../../scripts/stress/receiver.ts';
import { codeText, drawCode } from '../../../src/mastermind/code.ts';
import { addDays, dateAt, monthOf } from '../../../src/mastermind/daily/calendar.ts';
import { dailyRules } from '../../../src/mastermind/daily/challenge.ts';
import { SIDES } from '../../../src/mastermind/match/match.ts';
import { KnownMatch, SMALL as SMALL_MATCH } from '../match/known-match.ts';
import { KnownTable, SMALL as SMALL_TABLE } from '../table/known-table.ts';
import { type Bill, billOf, settledBill } from './bill.ts';
import { random } from './games.ts';
import { guestsWithGames, newGuests, playGame } from './guests.ts';
import { type Server, startServer } from './servers.ts';

const SAMPLES = 10;
const ROWS = 6;

/** Does the one-off setup of a player or table, and returns the action to bill. */
type Activity = (server: Server) => Promise<() => Promise<unknown>>;

const ACTIVITIES: Record<string, Activity> = {
  async "a player's game of six rows"({ url }) {
    const [guest] = await guestsWithGames(url, 1, 1);
    return () => playGame(url, guest!.key);
  },
  async "a returning player's daily game of six rows"(server) {
    const [guest] = await newGuests(server.url, 1);
    const [earlier, later] = twoOpenDates();
    await playDaily(server.url, guest!.key, earlier);
    return () => playDaily(server.url, guest!.key, later);
  },
  async 'a match of two rounds, with six rows in each game'(server) {
    const guests = await guestsWithGames(server.url, 1, 2);
    await (await KnownMatch.create(server.url, guests, SMALL_MATCH)).reach(1);
    return async () => playMatch(server, await KnownMatch.create(server.url, guests, SMALL_MATCH));
  },
  async 'a roll at a table'({ url }) {
    const [host] = await newGuests(url, 1);
    const table = await KnownTable.open(url, SMALL_TABLE, host!);
    await ask(url, table.roll());
    return () => ask(url, table.roll());
  },
};

/**
 * Two consecutive dates whose challenges are open. It warns if they are in different months, which
 * costs more.
 */
export function twoOpenDates(): [string, string] {
  const first = dateAt(Date.now() - 11 * 3_600_000);
  const second = addDays(first, 1);
  if (monthOf(first) !== monthOf(second)) console.error('The daily games lie in two months.');
  return [first, second];
}

/** Five guesses at random, and then giving up, which stores as much as a winning sixth guess. */
export async function playDaily(url: URL, credential: string, date: string): Promise<void> {
  const play = (call: string): Promise<{ game: { id: string; status: string } }> =>
    ask(url, { query: `mutation { ${call} { game { id status } } }`, credential });
  const rules = dailyRules(date);
  let { game } = await play(`startDaily(date: "${date}")`);
  for (let row = 1; row < ROWS && game.status === 'PLAYING'; row++) {
    const text = codeText(rules, drawCode(rules, random));
    ({ game } = await play(`guess(gameId: "${game.id}", code: { text: "${text}" }, turn: ${row})`));
  }
  if (game.status === 'PLAYING') await play(`giveUp(gameId: "${game.id}")`);
}

async function playMatch(server: Server, match: KnownMatch): Promise<void> {
  const move = (params: Params): Promise<Bill> =>
    match.send(params).then(() => settledBill(server));
  await move(match.join());
  for (let round = 1; round <= match.size.rounds; round++) {
    for (const side of SIDES) await move(match.setSecret(side, round));
    for (const code of [...match.misses.slice(0, ROWS - 1), match.secret]) {
      for (const side of SIDES) await ask(server.url, match.guess(side, code));
    }
    await settledBill(server);
  }
}

export interface ActivityBill extends Bill {
  readonly name: string;
  readonly events: number;
}

/**
 * The bill of each activity, on a server with or without a webhook. The median sample is used,
 * because a game that happens to be won early would lower an average.
 */
export async function billsOfActivities(hasEvents: boolean): Promise<ActivityBill[]> {
  let events = 0;
  const receiver = await startReceiver((_, response) => {
    events++;
    response.writeHead(204).end();
  });
  const server = await startServer('billed', hasEvents ? receiver.settings : {});
  const bills: ActivityBill[] = [];
  for (const [name, prepare] of Object.entries(ACTIVITIES)) {
    const actions: (() => Promise<unknown>)[] = [];
    while (actions.length < SAMPLES) actions.push(await prepare(server));
    await settledBill(server);
    const samples: ActivityBill[] = [];
    for (const action of actions) {
      events = 0;
      const bill = await billOf(server, action);
      samples.push({ ...bill, name, events });
    }
    samples.sort((one, other) => one.rowsWritten - other.rowsWritten);
    bills.push(samples[SAMPLES / 2]!);
  }
  await server.stop();
  receiver.stop();
  return bills;
}
