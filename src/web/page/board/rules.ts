import type { Feedback, Rules, RulesInput } from '../api/game-operations.ts';

export type Mark = keyof Feedback;

export const MARKS: readonly Mark[] = ['black', 'white', 'purple'];

/** The input that asks for these rules again. */
export function settingsOf(rules: Rules): RulesInput {
  const { codeLength, colorCount, letterCount, maxGuesses, allowRepeats } = rules;
  return { codeLength, colorCount, letterCount, maxGuesses, allowRepeats };
}

/** Whether a peg needs both a colour and a letter to be chosen. Only then is there purple. */
export function hasTwoAttributes(rules: Rules): boolean {
  return rules.colorCount > 1 && rules.letterCount > 1;
}

export function marksOf(rules: Rules): readonly Mark[] {
  return hasTwoAttributes(rules) ? MARKS : MARKS.slice(0, 2);
}

/** One mark for each that was earned, blacks first. */
export function spreadMarks(feedback: Feedback): Mark[] {
  return MARKS.flatMap((mark) => Array<Mark>(feedback[mark]).fill(mark));
}
