// npm run stress [-- PART ... --games N --kills N --operations N --queries N --seed TEXT]
import { parseArgs } from 'node:util';
import { randomHex128 } from '../../src/random/secure.ts';
import { playThroughCrashes } from './crashes.ts';
import { checkEvents } from './events/scenario.ts';
import { checkMemory } from './memory.ts';
import { findUnderpricedOperations } from './prices/search.ts';
import { dailiesScenario } from './scenarios/dailies.ts';
import { gamesScenario } from './scenarios/games.ts';
import { matchesScenario } from './scenarios/matches.ts';
import { playersScenario } from './scenarios/players.ts';
import { tablesScenario } from './scenarios/tables.ts';

const DEADLINE_MINUTES = 30;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    games: { type: 'string', default: '1000' },
    kills: { type: 'string', default: '10' },
    queries: { type: 'string', default: '100000' },
    operations: { type: 'string', default: '1500' },
    seed: { type: 'string', default: randomHex128() },
  },
});
const plan = { size: Number(values.games), kills: Number(values.kills), seed: values.seed };

const PARTS: Record<string, () => Promise<void>> = {
  games: () => playThroughCrashes(gamesScenario, plan),
  players: () => playThroughCrashes(playersScenario, plan),
  dailies: () => playThroughCrashes(dailiesScenario, plan),
  matches: () => playThroughCrashes(matchesScenario, plan),
  tables: () => playThroughCrashes(tablesScenario, plan),
  events: () => checkEvents(plan),
  prices: () => findUnderpricedOperations(Number(values.operations), values.seed),
  memory: () => checkMemory(Number(values.queries)),
};

setTimeout(() => {
  throw new Error(`Not done after ${DEADLINE_MINUTES} minutes`);
}, DEADLINE_MINUTES * 60_000);
process.on('SIGINT', () => process.exit(1));
process.on('SIGTERM', () => process.exit(1));

console.log(`Seed: ${values.seed}`);
for (const name of positionals.length > 0 ? positionals : Object.keys(PARTS)) {
  const part = PARTS[name];
  if (part === undefined) throw new Error(`The parts are ${Object.keys(PARTS).join(', ')}.`);
  await part();
}
process.exit(0);
