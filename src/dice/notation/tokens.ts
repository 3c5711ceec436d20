export interface Token {
  /** In lower case and plain signs, so that `W` is `d` and `×` is `*`. Empty at the end. */
  readonly text: string;
  readonly kind: 'number' | 'sign';
  readonly position: number;
  /** As it stands in the input, but for its width. */
  readonly typed: string;
  /** Whether a space, label or comment comes before it. */
  readonly spaced: boolean;
}

const GAP = /(?:[\s\p{Cf}]|\[[^[\]]*\]|#.*)+/uy;
const KEYWORD = /largest|least|floor|sum|min|max|[kd][hl]?|r[or]?|[fw]/iy;
const WORD_OR_SIGN = /[\p{L}\p{M}]+|!!|[<>]=|./uy;
const PLAIN_SIGNS = new Map(
  Object.entries({ d: 'w', '-': '−–—‐‑', '*': '×·', '/': '÷', '<=': '≤', '>=': '≥' }).flatMap(
    ([plain, others]) => [...others].map((other) => [other, plain] as const),
  ),
);

/** East Asian keyboards type these. NFKC would mend them too, but would also read d6² as d62. */
function narrow(text: string): string {
  if (!/[！-～]/.test(text)) return text;
  return text.replace(/[！-～]/g, (wide) => String.fromCharCode(wide.charCodeAt(0) - 0xfee0));
}

/** Where a match of `pattern` that starts at `start` ends; `start` itself if there is none. */
function endOf(pattern: RegExp, text: string, start: number): number {
  pattern.lastIndex = start;
  return pattern.test(text) ? pattern.lastIndex : start;
}

function endOfDigits(text: string, start: number): number {
  let end = start;
  while (end < text.length && text.charCodeAt(end) >= 0x30 && text.charCodeAt(end) <= 0x39) end++;
  return end;
}

/** Whether letters are all keywords, as in `4dFkh3`, and not a word like "fire". */
function isKeywords(text: string, start: number, end: number): boolean {
  let at = start;
  for (let next = endOf(KEYWORD, text, at); next > at; next = endOf(KEYWORD, text, at)) at = next;
  return at === end;
}

/** The tokens of a text, and then an empty one. What has no meaning is left for the parser. */
export function tokenize(input: string): Token[] {
  const text = narrow(input);
  const tokens: Token[] = [];
  let position = 0;
  let spaced = false;

  function add(kind: Token['kind'], end: number): void {
    const typed = text.slice(position, end);
    const plain = kind === 'number' ? typed : plainSign(typed.toLowerCase());
    tokens.push({ text: plain, kind, position, typed, spaced });
    position = end;
    spaced = false;
  }

  while (position < text.length) {
    const digitsEnd = endOfDigits(text, position);
    const gapEnd = digitsEnd > position ? position : endOf(GAP, text, position);
    if (digitsEnd > position) {
      add('number', digitsEnd);
    } else if (gapEnd > position) {
      position = gapEnd;
      spaced = true;
    } else {
      const end = endOf(WORD_OR_SIGN, text, position);
      if (end === position + 1 || !isKeywords(text, position, end)) add('sign', end);
      while (position < end) add('sign', endOf(KEYWORD, text, position));
    }
  }
  add('sign', position);
  return tokens;
}

function plainSign(sign: string): string {
  return PLAIN_SIGNS.get(sign) ?? sign;
}

/** A place in a list of tokens, which never moves past the end. */
export class Cursor {
  readonly #tokens: readonly Token[];
  #at = 0;

  constructor(tokens: readonly Token[]) {
    this.#tokens = tokens;
  }

  peek(ahead = 0): Token {
    return this.#tokens[Math.min(this.#at + ahead, this.#tokens.length - 1)]!;
  }

  take(): Token {
    const token = this.peek();
    this.#at++;
    return token;
  }

  /** Takes the next token if it has this text. */
  accept(text: string): boolean {
    const found = this.peek().text === text;
    if (found) this.#at++;
    return found;
  }
}
