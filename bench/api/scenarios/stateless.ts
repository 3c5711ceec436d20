import { isDeepStrictEqual as equal } from 'node:util';
import { type Params, times } from '../../../scripts/client.ts';
import { type Character, rollCharacter, rollParty } from '../../../src/dice/character.ts';
import { type Roll, rollDice } from '../../../src/dice/roll.ts';
import { drawCode } from '../../../src/mastermind/code.ts';
import { resolveRules, VARIANT_RULES } from '../../../src/mastermind/rules.ts';
import { type Feedback, score } from '../../../src/mastermind/score.ts';
import { uniformBelow } from '../../../src/random/source.ts';
import { ADVICE, countFitting, random, typed } from '../harness/games.ts';
import { drawn, field, newSeed, pick, type Scenario, scenario } from '../harness/scenario.ts';
import { agrees } from '../harness/selections.ts';

const { CLASSIC, SUPER_MEISTER_MIND } = VARIANT_RULES;

const ABILITIES = ['strength', 'dexterity', 'constitution', 'intelligence', 'wisdom', 'charisma'];
const SHEET = `{ seed hitPoints ${ABILITIES.map((name) => `${name} { score modifier dice dropped }`)} }`;

const characterInputs = async (): Promise<((selection: string) => Params)[]> =>
  times(20, newSeed).map(
    (seed) => (selection) =>
      field('rollCharacter', '($seed: String)', `(seed: $seed) ${selection}`, { seed }),
  );

function roll(name: string, count: number, expressions: readonly string[]): Scenario {
  return scenario(name, count, () => {
    const dice = pick(expressions);
    const selection = '{ seed total text dice { sides value kept } }';
    return {
      params: field('roll', '($dice: String!)', `(dice: $dice) ${selection}`, { dice }),
      isRight: (rolled: Roll) => agrees(rolled, rollDice(dice, rolled.seed)),
    };
  });
}

export const STATELESS_SCENARIOS: readonly Scenario[] = [
  scenario('rollCharacter', 3500, () => ({
    params: field('rollCharacter', '', SHEET),
    isRight: (sheet: Character) => agrees(sheet, rollCharacter(sheet.seed)),
  })),
  drawn('rollCharacter, drawn selections', 3500, 'Character', characterInputs),
  drawn('rollCharacter, each document new', 1000, 'Character', characterInputs, 'all new'),
  scenario('rollParty of 100', 400, () => {
    const variables = { size: 100, seed: newSeed() };
    return {
      params: field(
        'rollParty',
        '($size: Int!, $seed: String)',
        `(size: $size, seed: $seed) ${SHEET}`,
        variables,
      ),
      isRight: (party: Character[]) => agrees(party, rollParty(100, variables.seed)),
    };
  }),
  roll('roll', 3500, ['1d20+5', '4d6kh3', '2d20kl1-1', '8d6', '3d6!', '10d10>=8', '2d6ro<=2+4']),
  roll('roll of 1,000 dice', 400, ['1000d6', '1000d20kh500']),
  scenario('score', 3500, () => {
    const rules = pick([CLASSIC, SUPER_MEISTER_MIND]);
    const [secret, code] = [drawCode(rules, random), drawCode(rules, random)];
    const variant = rules === CLASSIC ? 'CLASSIC' : 'SUPER_MEISTER_MIND';
    return {
      params: field(
        'score',
        '($rules: RulesInput, $secret: CodeInput!, $code: CodeInput!)',
        '(rules: $rules, secret: $secret, guess: $code) { black white purple }',
        { rules: { variant }, secret: typed(rules, secret), code: typed(rules, code) },
      ),
      isRight: (feedback: Feedback) => equal(feedback, score(rules, secret, code)),
    };
  }),
  scenario('rules', 3500, () => {
    const rules = { codeLength: 1 + uniformBelow(random, 8) };
    const selection = '{ codeLength colorCount letterCount maxGuesses allowRepeats }';
    return {
      params: field('rules', '($rules: RulesInput)', `(rules: $rules) ${selection}`, { rules }),
      isRight: (answer: unknown) => equal(answer, resolveRules(rules)),
    };
  }),
  scenario(
    'odds',
    600,
    () => {
      const [count, sides] = [1 + uniformBelow(random, 6), pick([4, 6, 8, 10, 12, 20])];
      const selection = '{ mean outcomes { total probability } }';
      return {
        params: field('odds', '($dice: String!)', `(dice: $dice) ${selection}`, {
          dice: `${count}d${sides}`,
        }),
        isRight: ({ mean, outcomes }: { mean: number; outcomes: unknown[] }) =>
          mean === (count * (sides + 1)) / 2 && outcomes.length === count * (sides - 1) + 1,
      };
    },
    false,
  ),
  scenario(
    'solve, classic',
    600,
    () => {
      const secret = drawCode(CLASSIC, random);
      const turns = times(2, () => drawCode(CLASSIC, random)).map((code) => ({
        code: typed(CLASSIC, code),
        feedback: score(CLASSIC, secret, code),
      }));
      return {
        params: field('solve', '($turns: [TurnInput!]!)', `(turns: $turns) ${ADVICE}`, { turns }),
        isRight: ({ remaining }: { remaining: number }) =>
          remaining === countFitting(CLASSIC, turns),
      };
    },
    false,
  ),
];
