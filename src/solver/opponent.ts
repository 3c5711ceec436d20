// The computer as a codebreaker, at three levels. It learns of the secret only through the marks
// that its guesses earn.
import type { Code } from '../mastermind/code.ts';
import type { ComputerLevel } from '../mastermind/match/match.ts';
import { possibleCodes, type Rules } from '../mastermind/rules.ts';
import type { Feedback, Row } from '../mastermind/score.ts';
import type { RandomSource } from '../random/source.ts';
import { Refusal } from '../refusal.ts';
import { hintEffort, passSteps, SharedBudget } from './budget.ts';
import { narrow } from './candidates/find.ts';
import { allCodes, type CodeList, MAX_LISTED_CODES } from './codes/code-list.ts';
import { type Draw, quickRandom } from './codes/quick-random.ts';
import { RowConstraint } from './codes/scorer.ts';
import { inOrder } from './once.ts';
import { type Position, wasPlayed } from './position.ts';
import { bestGuess } from './strategies/best.ts';

/** The largest board that the computer plays, in possible codes. */
export const MAX_OPPONENT_CODES = MAX_LISTED_CODES;

/**
 * The passes over all codes that one game needs, to list them and then filter them. A few are
 * enough, because each row leaves only a fraction of the candidates.
 */
const PASSES_PER_GAME = 5;
const STEPS_PER_ROW = 10_000;
/**
 * The random draws that EASY may make in a game, as a multiple of the number of possible codes. At
 * most 1 game in 3,000 needs more.
 */
const DRAWS_PER_CODE = 8;

/** Picks the next guess. `candidates` gives the codes that fit all rows. */
type Chooser = (position: Position, candidates: () => CodeList) => Code;

/** Throws LIMIT_EXCEEDED if the board is too large for the computer. */
export function checkOpponentPlays(rules: Rules): void {
  if (possibleCodes(rules) <= MAX_OPPONENT_CODES) return;
  throw new Refusal(
    'LIMIT_EXCEEDED',
    'TOO_MANY_CODES_FOR_COMPUTER',
    `The computer plays boards of up to ${MAX_OPPONENT_CODES} codes, and these rules allow ` +
      `${possibleCodes(rules)}. Use fewer pegs, colours or letters, or invite a person.`,
    { limit: MAX_OPPONENT_CODES },
  );
}

/** Plays until a row is all black or the rows run out. It never plays a code twice. */
export function playOpponent(
  rules: Rules,
  level: ComputerLevel,
  source: RandomSource,
  scoreGuess: (guess: Code) => Feedback,
): Row[] {
  checkOpponentPlays(rules);
  const choose = level === 'BEST' ? best(rules) : atRandom(rules, level, quickRandom(source));
  const rows: Row[] = [];
  const candidatesAfter = inOrder<CodeList>((played, previous) =>
    previous === undefined ? allCodes(rules) : narrow(rules, previous, rows[played - 1]!),
  );
  while (rows.length < rules.maxGuesses && rows.at(-1)?.feedback.black !== rules.codeLength) {
    const code = choose({ rules, rows }, () => candidatesAfter(rows.length));
    rows.push({ code, feedback: scoreGuess(code) });
  }
  return rows;
}

/** The most steps that `playOpponent` can take. */
export function opponentSteps(rules: Rules, level: ComputerLevel): number {
  checkOpponentPlays(rules);
  const choosing = { EASY: passSteps(rules, DRAWS_PER_CODE), FAIR: 0, BEST: bestSteps(rules) };
  return passSteps(rules, PASSES_PER_GAME) + STEPS_PER_ROW * rules.maxGuesses + choosing[level];
}

/**
 * The number of search steps that the BEST opponent may use in a whole game. Only its first few
 * guesses take as many steps as a hint may, and a longer code has more such guesses.
 */
function bestSteps(rules: Rules): number {
  const costlyRows = Math.max(2, Math.floor(rules.codeLength / 2));
  return costlyRows * hintEffort(rules).choice;
}

function best(rules: Rules): Chooser {
  const shared = new SharedBudget(bestSteps(rules), rules.maxGuesses, hintEffort(rules).choice);
  return (position, candidates) =>
    shared.run((budget) =>
      bestGuess(position, () => ({ codes: candidates(), isComplete: true }), budget),
    );
}

/**
 * FAIR plays a random candidate. EASY draws random codes until one fits the last row, and plays
 * like FAIR if it runs out of draws.
 */
function atRandom(rules: Rules, level: 'EASY' | 'FAIR', draw: Draw): Chooser {
  const codes = allCodes(rules);
  let drawsLeft = level === 'EASY' ? DRAWS_PER_CODE * codes.size : 0;
  return (position, candidates) => {
    const last = position.rows.at(-1);
    const constraint = last && new RowConstraint(rules, last);
    while (constraint !== undefined && drawsLeft-- > 0) {
      const index = draw(codes.size);
      const fits = constraint.allows(codes.pegs, index * codes.codeLength);
      if (fits && !wasPlayed(position, codes.at(index))) return codes.at(index);
    }
    return candidates().at(draw(candidates().size));
  };
}
