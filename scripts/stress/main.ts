// npm run stress [-- --games N --kills N --queries N --seed TEXT]
import { parseArgs } from 'node:util';
import { randomHex128 } from '../../src/random/secure.ts';
import { playThroughCrashes } from './crashes.ts';
import { checkMemory } from './memory.ts';

const DEADLINE_MINUTES = 15;

const { values } = parseArgs({
  options: {
    games: { type: 'string', default: '1000' },
    kills: { type: 'string', default: '10' },
    queries: { type: 'string', default: '100000' },
    seed: { type: 'string', default: randomHex128() },
  },
});

setTimeout(() => {
  throw new Error(`Not done after ${DEADLINE_MINUTES} minutes`);
}, DEADLINE_MINUTES * 60_000);
process.on('SIGINT', () => process.exit(1));
process.on('SIGTERM', () => process.exit(1));

console.log(`Seed: ${values.seed}`);
await playThroughCrashes(Number(values.games), Number(values.kills), values.seed);
await checkMemory(Number(values.queries));
process.exit(0);
