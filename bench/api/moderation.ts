import { ask, inParallel, times } from '../../scripts/client.ts';
import { addDays } from '../../src/mastermind/daily/calendar.ts';
import { benchFields, rowOf } from './harness/fields.ts';
import { CONNECTIONS } from './harness/games.ts';
import { type Guest, guestsWithGames, oncePerServer } from './harness/guests.ts';
import type { Scenario } from './harness/scenario.ts';

const OPERATOR_KEY = 'the-operator-key-of-the-benchmark';

/** The arguments change with each call, since a repeated call would write nothing. */
const FIELDS: Record<
  string,
  { parameters: string; args: string; variables(call: number): object }
> = {
  setRanked: {
    parameters: '$ranked: Boolean!',
    args: 'ranked: $ranked',
    variables: (call) => ({ ranked: call % 2 === 0 }),
  },
  excuseDay: {
    parameters: '$date: Date!',
    args: 'date: $date',
    variables: (call) => ({ date: addDays('2020-01-01', call) }),
  },
  resetNames: { parameters: '', args: '', variables: () => ({}) },
};

/** A player with this many ended games, and as many tables. */
async function playerOfSize(url: URL, size: number): Promise<Guest> {
  const [guest] = await guestsWithGames(url, size, 1);
  const open = {
    query: 'mutation { openTable(title: "Inn") { __typename } }',
    credential: guest!.key,
  };
  await inParallel(CONNECTIONS, Array(size), () => ask(url, open));
  return guest!;
}

function moderationScenario(field: string, size: number): Scenario {
  const { parameters, args, variables } = FIELDS[field]!;
  const query = `mutation ($id: ID! ${parameters}) {
    ${field}(playerId: $id ${args}) { player { id } } }`;
  const playerOn = oncePerServer((url) => playerOfSize(url, size));
  let call = 0;
  return {
    name: `${field}, ${size}`,
    count: 200,
    hasFloor: false,
    async calls(url, count) {
      const { id } = (await playerOn(url)).player;
      return times(count, () => ({
        params: { query, variables: { id, ...variables(call++) }, credential: OPERATOR_KEY },
        isRight: ({ player }: Guest) => player.id === id,
      }));
    },
  };
}

export function benchModeration(): Promise<void> {
  const rows = Object.keys(FIELDS).flatMap((field) =>
    [1, 100].map((size) => rowOf(moderationScenario(field, size))),
  );
  return benchFields("Moderation, by the player's games and tables", rows, { OPERATOR_KEY });
}
