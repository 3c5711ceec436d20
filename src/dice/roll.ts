import { resolveSeed, seededSource } from '../random/seeded.ts';
import type { RandomSource } from '../random/source.ts';
import { boundsOf } from './bounds.ts';
import type { Expression, Pool } from './expression.ts';
import { checkTotal } from './limits.ts';
import { parse } from './notation/parse.ts';
import { spell } from './notation/spell.ts';
import { calculate } from './range.ts';
import { type Cup, type Die, throwPool, totalOf } from './throw-pool.ts';

/** An expression, thrown. Its texts are made only when they are read. */
export class Roll {
  readonly seed: string;
  readonly total: number;
  readonly dice: Die[] = [];
  readonly #expression: Expression;
  /** In the order thrown, which is also the order in which they are spelt. */
  readonly #pools: Die[][] = [];

  constructor(expression: Expression, seed: string, source: RandomSource = seededSource(seed)) {
    this.#expression = expression;
    this.seed = seed;
    this.total = this.#evaluate(expression, { source, thrown: 0 });
  }

  get notation(): string {
    return spell(this.#expression);
  }

  /** Such as `4d6kh3 [5, (2), 3, 6] = 14`. */
  get text(): string {
    let next = 0;
    const showDice = (): string => `[${this.#pools[next++]!.map(showDie).join(', ')}]`;
    return `${spell(this.#expression, showDice)} = ${this.total}`;
  }

  #evaluate(node: Expression, cup: Cup): number {
    if (node.kind === 'constant') return node.value;
    if (node.kind === 'negation') return 0 - this.#evaluate(node.operand, cup);
    const total =
      node.kind === 'pool'
        ? this.#throw(node, cup)
        : calculate(node.operator, this.#evaluate(node.left, cup), this.#evaluate(node.right, cup));
    checkTotal(total, node.position);
    return total;
  }

  #throw(pool: Pool, cup: Cup): number {
    const dice = throwPool(pool, this.#evaluate(pool.count, cup), cup);
    this.#pools.push(dice);
    for (const die of dice) this.dice.push(die);
    return totalOf(pool, dice);
  }
}

function showDie({ rolled, value, kept, parts }: Die): string {
  const thrown = parts?.join('+').replaceAll('+-', '-') ?? String(rolled);
  const shown = value === rolled ? thrown : `${thrown}→${value}`;
  return kept ? shown : `(${shown})`;
}

export function rollDice(notation: string, seed?: string | null): Roll {
  const expression = parse(notation);
  boundsOf(expression);
  return new Roll(expression, resolveSeed(seed));
}
