// The largest things that can be stored, for drawn operations to read.
import { codeText, drawCode } from '../../../src/mastermind/code.ts';
import { dateAt } from '../../../src/mastermind/daily/calendar.ts';
import { type Rules, resolveRules } from '../../../src/mastermind/rules.ts';
import type { RandomSource } from '../../../src/random/source.ts';
import { ask, times } from '../../client.ts';

export interface TestData {
  /** The key of the player who owns all this. */
  readonly credential: string;
  readonly playerId: string;
  /** The invitation to the table. */
  readonly invitation: string;
  readonly gameIds: readonly string[];
  readonly matchIds: readonly string[];
  readonly tableIds: readonly string[];
}

const LARGE = resolveRules({ codeLength: 8, colorCount: 10, maxGuesses: 50 });
const BOARDS = [
  LARGE,
  resolveRules({ variant: 'SUPER' }),
  resolveRules({ variant: 'SUPER_MEISTER_MIND' }),
];
const LONG_NAME = '🎲'.repeat(40);

export function largeVariables(count: number): { name: string; value: number }[] {
  return times(count, (index) => ({ name: `${'v'.repeat(38)}${index}`, value: 1000 }));
}

type Made = { id: string };
type Answer = {
  key: string;
  invitation: string;
  player: Made;
  game: Made;
  match: Made;
  table: Made;
};

export async function createTestData(url: URL, random: RandomSource): Promise<TestData> {
  const as =
    (credential?: string) =>
    (field: string, rules?: Rules): Promise<Answer> =>
      ask(url, {
        query: `mutation ${rules ? '($r: RulesInput)' : ''} { ${field} }`,
        variables: { r: rules },
        credential,
      });
  const newKey = async (): Promise<string> => (await as()('createGuest { key }')).key;
  const { key: credential, player } = await as()('createGuest { key player { id } }');
  const owner = as(credential);

  async function playedGame(rules: Rules, rows: number): Promise<string> {
    const { id } = (await owner('startGame(rules: $r) { game { id } }', rules)).game;
    for (let turn = 1; turn <= rows; turn++) {
      const text = codeText(rules, drawCode(rules, random));
      const move = `guess(gameId: "${id}", code: { text: "${text}" }, turn: ${turn}) { replayed }`;
      // A win by chance ends the game early, which does no harm.
      await owner(move).catch(() => {});
    }
    return id;
  }

  async function playedMatch(): Promise<string> {
    const create = `createMatch(rules: $r, rounds: 10, name: "${LONG_NAME}", computer: EASY) { match { id } }`;
    const rules = resolveRules({ codeLength: 8, colorCount: 4, maxGuesses: 50 });
    const { id } = (await owner(create, rules)).match;
    for (let round = 1; round < 10; round++) {
      const set = `setSecret(matchId: "${id}", round: ${round}) { match { seats { game { id } } } }`;
      const { match } = (await owner(set)) as unknown as { match: { seats: { game: Made }[] } };
      await owner(`giveUp(gameId: "${match.seats[0]!.game.id}") { __typename }`);
    }
    return id;
  }

  async function fullTable(): Promise<Answer> {
    const open = `openTable(title: "${LONG_NAME}", sets: 10, method: { dice: "20d6kh3" }) { invitation table { id } }`;
    const opened = await owner(open);
    const { invitation, table } = opened;
    const variables = largeVariables(50).map(
      ({ name, value }) => `{ name: "${name}", value: ${value} }`,
    );
    for (let seat = 1; seat < 50; seat++) {
      const member = as(await newKey());
      await member(`joinTable(invitation: "${invitation}", name: "${LONG_NAME}") { __typename }`);
      await member(
        `rollCharacterAtTable(tableId: "${table.id}", clientSeed: "characters") { replayed }`,
      );
      await member(
        `setVariables(tableId: "${table.id}", variables: [${variables}]) { __typename }`,
      );
    }
    for (let roll = 0; roll < 100; roll++) {
      const dice = `200d1000 [${'x'.repeat(30)}] # ${'*'.repeat(100)}`;
      await owner(
        `rollAtTable(tableId: "${table.id}", dice: "${dice}", clientSeed: "the roll ${roll}") { replayed }`,
      );
    }
    return opened;
  }

  const gameIds: string[] = [];
  for (const rules of BOARDS)
    gameIds.push(await playedGame(rules, rules.maxGuesses), await playedGame(rules, 3));
  await Promise.all(times(100, () => playedGame(LARGE, 20)));
  const daily = await owner(`startDaily(date: "${dateAt(Date.now())}") { game { id } }`);
  await owner(`giveUp(gameId: "${daily.game.id}") { __typename }`);
  const matchIds = [await playedMatch()];
  const { invitation, table } = await fullTable();
  return { credential, playerId: player.id, invitation, gameIds, matchIds, tableIds: [table.id] };
}
