export interface Token {
  /** In lower case and plain signs, so that `W` is `d` and `×` is `*`. Empty at the end. */
  readonly text: string;
  readonly kind: 'number' | 'sign';
  readonly position: number;
  /** As it stands in the input. */
  readonly typed: string;
  /** Whether a space, label or comment comes before it. */
  readonly spaced: boolean;
}

const KEYWORD = /largest|least|floor|sum|min|max|[kd][hl]?|r[or]?|[fw]/g;
const TOKEN = /((?:[\s\p{Cf}]|\[[^[\]]*\]|#.*)*)(?:(\d+)|([\p{L}\p{M}]+)|(!!?|[<>]=?|\S)|$)/uy;
const PLAIN_SIGNS: Readonly<Record<string, string>> = {
  w: 'd',
  '−': '-',
  '–': '-',
  '—': '-',
  '‐': '-',
  '‑': '-',
  '×': '*',
  '·': '*',
  '÷': '/',
  '≤': '<=',
  '≥': '>=',
};

/** East Asian keyboards type these. NFKC would mend them too, but would also read d6² as d62. */
function narrow(text: string): string {
  return text.replace(/[！-～]/g, (wide) => String.fromCharCode(wide.charCodeAt(0) - 0xfee0));
}

/** A run of letters as keywords, as in `4dFkh3`; or whole where it is a word, such as "fire". */
function splitLetters(letters: string): string[] {
  if (letters.length === 1) return [letters];
  const keywords = letters.toLowerCase().match(KEYWORD);
  return keywords?.join('').length === letters.length ? keywords : [letters];
}

/** The tokens of a text, and then an empty one. What has no meaning is left for the parser. */
export function tokenize(input: string): Token[] {
  const text = narrow(input);
  const tokens: Token[] = [];
  TOKEN.lastIndex = 0;
  for (;;) {
    const match = TOKEN.exec(text)!;
    const [, gap = '', digits, letters, sign = ''] = match;
    const kind = digits === undefined ? 'sign' : 'number';
    let position = match.index + gap.length;
    let spaced = gap !== '';
    for (const piece of letters === undefined ? [digits ?? sign] : splitLetters(letters)) {
      const typed = input.slice(position, position + piece.length);
      const lower = piece.toLowerCase();
      const plain = piece.length === 1 ? (PLAIN_SIGNS[lower] ?? lower) : lower;
      tokens.push({ text: plain, kind, position, typed, spaced });
      if (piece === '') return tokens;
      position += piece.length;
      spaced = false;
    }
  }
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
