import { Refusal } from '../refusal.ts';
import { COLOR_NAMES } from './code.ts';
import { LETTERS } from './peg.ts';
import { type PegDraft, refusePeg } from './peg-draft.ts';
import { hasLetters, type Rules } from './rules.ts';

export const MAX_CODE_TEXT_LENGTH = 1000;

const GERMAN_NAMES = 'rot grün blau gelb orange rosa türkis braun silber limette'.split(' ');
const COLOR_BY_NAME = new Map<string, number>(
  COLOR_NAMES.flatMap((name, color) => {
    const german = GERMAN_NAMES[color]!;
    return [name, german, german.replace('ü', 'ue')].map((word) => [word, color] as const);
  }),
);
const COLOR_INITIALS = COLOR_NAMES.map((name) => name[0]).join('');
const LETTER_SIGNS = LETTERS.join('').toLowerCase();
const DIGITS = '123456789';

// A word, a number, or any other sign that is no separator. A dash that opens a number is a minus.
const TOKEN =
  /[\p{L}\p{M}]+|(?:(?<![\p{L}\p{M}\p{Nd}])-)?\p{Nd}+|[^\s\p{Cf}\p{Pd},;:/|_()[\]"'“”„‘’，、]/gu;
// Without this, "B-red" on a board without letters would pass as blue, red.
const LETTERED_PEG = /(?<![\p{L}\p{M}])[a-h][-:]\p{L}{3}|\p{L}{3}[-:][a-h](?![\p{L}\p{M}])/iu;

/** One attribute of a peg. */
interface Part {
  readonly attribute: 'color' | 'letter';
  readonly index: number;
}

/** Splits text into pegs. A peg ends where an attribute that it already has comes again. */
export function draftsFromText(rules: Rules, text: string): PegDraft[] {
  if (text.length > MAX_CODE_TEXT_LENGTH) {
    const limit = MAX_CODE_TEXT_LENGTH;
    const message = `A code's text can have at most ${limit} characters. Send only its pegs.`;
    throw new Refusal('LIMIT_EXCEEDED', 'CODE_TOO_LONG', message, { limit });
  }
  const tokens = [...text.matchAll(TOKEN)];
  const words = tokens.map(([typed]) => typed.normalize('NFKC').toLowerCase());
  // Beside full names, "gr" or "or" is a name cut short and not two initials.
  const runsAllowed = !words.some((word) => COLOR_BY_NAME.has(word));
  const strayLetterAt = hasLetters(rules) ? -1 : text.search(LETTERED_PEG);

  const drafts: PegDraft[] = [];
  tokens.forEach(({ 0: typed, index: position }, at) => {
    if (strayLetterAt >= 0 && position + typed.length > strayLetterAt) {
      const fault = 'has a letter, and this game has none';
      throw refusePeg(rules, 'LETTER_NOT_IN_GAME', drafts.length, position, fault);
    }
    const parts = partsOf(rules, words[at]!, runsAllowed);
    parts.forEach((part, offset) => {
      const start = position + offset;
      if (part === undefined) {
        const sign = parts.length > 1 ? typed.charAt(offset) : typed;
        throw refuseSign(rules, drafts, sign, start);
      }
      const last = drafts.at(-1);
      if (last !== undefined && last[part.attribute] === undefined)
        last[part.attribute] = part.index;
      else drafts.push({ [part.attribute]: part.index, position: start });
    });
  });
  return drafts;
}

/** What a word says: one part for a name, or one for each sign of a run. Unknown is `undefined`. */
function partsOf(rules: Rules, word: string, runsAllowed: boolean): (Part | undefined)[] {
  const named = word === '10' ? 9 : COLOR_BY_NAME.get(word);
  if (named !== undefined) return [{ attribute: 'color', index: named }];
  if (/^\d+$/.test(word)) return lookUp(word, DIGITS, 'color');
  const parts = hasLetters(rules)
    ? lookUp(word, LETTER_SIGNS, 'letter')
    : lookUp(word, COLOR_INITIALS, 'color');
  if (parts.length === 1) return parts;
  const unknown = parts.filter((part) => part === undefined).length;
  // With one stray sign, as in "RRXB", that sign is at fault. With more, it is a word: "purple".
  const isRun = runsAllowed && (!hasLetters(rules) || rules.colorCount === 1) && unknown <= 1;
  return isRun ? parts : [undefined];
}

function lookUp(run: string, signs: string, attribute: Part['attribute']): (Part | undefined)[] {
  return [...run].map((sign) => {
    const index = signs.indexOf(sign);
    return index < 0 ? undefined : { attribute, index };
  });
}

function refuseSign(rules: Rules, drafts: PegDraft[], sign: string, position: number): Refusal {
  const last = drafts.at(-1);
  const lastIsOpen =
    last !== undefined &&
    hasLetters(rules) &&
    (last.letter === undefined || (last.color === undefined && rules.colorCount > 1));
  const tenHint = sign === '0' && rules.colorCount === 10 ? ' (set 10 apart with spaces)' : '';
  const fault = `has ${JSON.stringify(sign.slice(0, 24))}, which is unknown here${tenHint}`;
  return refusePeg(rules, 'UNKNOWN_PEG', drafts.length - (lastIsOpen ? 1 : 0), position, fault);
}
