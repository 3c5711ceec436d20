import { VARIANT_RULES, VARIANTS } from '../../../src/mastermind/rules.ts';
import { seededSource } from '../../../src/random/seeded.ts';
import { uniformBelow } from '../../../src/random/source.ts';
import { inParallel, times } from '../../client.ts';
import { Codebreaker } from '../codebreaker.ts';
import type { Environment, Scenario } from '../crashes.ts';
import { Device } from '../device.ts';

const ROWS = 8;
const START =
  'mutation ($rules: RulesInput) { startGame(rules: $rules) { token game { id commitment } } }';

interface Started {
  readonly token: string;
  readonly game: { readonly id: string; readonly commitment: string };
}

/** Games without a player, each in an object of its own. */
export function gamesScenario({ server, counters, seed, size }: Environment): Scenario {
  const codebreakers: Codebreaker[] = [];
  async function playOne(index: number): Promise<void> {
    const random = seededSource(`${seed}/${index}`);
    const device = new Device(server.url, random, counters);
    const rules = { ...VARIANT_RULES[VARIANTS[uniformBelow(random, 3)]!], maxGuesses: ROWS };
    const { game, token } = await device.ask<Started>({ query: START, variables: { rules } });
    const codebreaker = new Codebreaker({ ...game, rules, token }, [device], random, counters);
    codebreakers.push(codebreaker);
    await codebreaker.play();
  }
  return {
    name: `${size} games`,
    minSteps: 0.8 * size * ROWS,
    play: async () => void (await Promise.all(times(size, playOne))),
    verify: async () => void (await inParallel(16, codebreakers, (each) => each.verify())),
  };
}
