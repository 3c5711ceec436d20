import assert from 'node:assert/strict';
import { sumOfWeights } from '../../src/dice/odds/distribution.ts';
import { oddsOf } from '../../src/dice/odds/odds.ts';
import { rollDice } from '../../src/dice/roll.ts';
import { printTable } from '../report.ts';
import { checkMean } from './rolling.ts';
import { timeInTurns } from './time.ts';

const EXPRESSIONS_BY_KIND = {
  'Mixed pools': ['8d6+4d8+2d10+5', '100d100+100d20', '100d100+20d20kh10'],
  'Large pools': ['1000d6', '1000d10>=6f1'],
  'Keeping and dropping': ['100d100kh50', '1000d6dl1', '20d20dl5dh5', '100d6dl1dh1'],
  'Rerolls with keeping': ['4d6ro1kh3', '20d20ro<=2kh10', '100d6ro1dl1'],
  Explosions: ['3d6!', '100d6!', '10d10!>=10>=8', '10d10!!kh5'],
  'Products and quotients': ['1d100*1d100', '20d20*20d20', '100d100/7'],
  'A rolled count': ['(1d4)d6', '(1d100)d6'],
};

function checkOdds(dice: string): void {
  const { outcomes, denominator, exact } = oddsOf(dice);
  const lost = denominator - sumOfWeights(outcomes);
  const isWhole = exact ? lost === 0n : lost > 0n && lost * 10n ** 12n < denominator;
  assert.ok(isWhole, `The weights of ${dice} do not add up`);
  checkMean(dice, () => rollDice(dice).total);
}

/** The last column shows whether a plan's estimate, which limits and prices rest on, still holds. */
export function timeOtherOdds(): void {
  const rows = Object.entries(EXPRESSIONS_BY_KIND).flatMap(([kind, expressions]) =>
    expressions.map((dice) => {
      checkOdds(dice);
      const { outcomes, plan } = oddsOf(dice);
      const milliseconds = timeInTurns([() => oddsOf(dice).outcomes])[0]!;
      return [kind, `\`${dice}\``, outcomes.length, milliseconds, plan.work / 1000];
    }),
  );
  printTable('Other odds (CPU ms)', ['Kind', 'Odds of', 'Totals', 'Time', 'Estimated'], rows);
}
