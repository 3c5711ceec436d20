// Large and odd values for arguments, by the argument's name or else by its type.
import {
  type GraphQLInputType,
  getNullableType,
  isEnumType,
  isInputObjectType,
  isListType,
} from 'graphql';
import { dateAt } from '../../../src/mastermind/daily/calendar.ts';
import { type RandomSource, uniformBelow } from '../../../src/random/source.ts';
import { times } from '../../client.ts';
import { largeVariables, type TestData } from './test-data.ts';

export class Values {
  readonly #random: RandomSource;
  readonly #data: TestData;

  constructor(random: RandomSource, data: TestData) {
    this.#random = random;
    this.#data = data;
  }

  pick<Item>(...items: Item[]): Item {
    return items[uniformBelow(this.#random, items.length)]!;
  }

  /** From 1 to `most`, with each order of magnitude as likely as the next. */
  upTo(most: number): number {
    return Math.round(most ** (uniformBelow(this.#random, 1001) / 1000));
  }

  oneIn(count: number): boolean {
    return uniformBelow(this.#random, count) === 0;
  }

  draw(name: string, type: GraphQLInputType, field: string): unknown {
    const usual = this.#byName(name, field);
    return usual === undefined || this.oneIn(12) ? this.#byType(type, field) : usual;
  }

  #byName(name: string, field: string): unknown {
    const { gameIds, matchIds, tableIds, playerId, invitation } = this.#data;
    const ids = { game: gameIds, match: matchIds, table: tableIds } as Record<
      string,
      readonly string[]
    >;
    const choices: Record<string, () => unknown> = {
      id: () => this.pick(...(ids[field] ?? Object.values(ids).flat())),
      gameId: () => this.pick(...gameIds),
      matchId: () => this.pick(...matchIds),
      tableId: () => this.pick(...tableIds),
      playerId: () => playerId,
      invitation: () => invitation,
      variables: () => largeVariables(this.upTo(50)),
      each: () => this.upTo(10),
      dice: () => this.#dice(),
      date: () => dateAt(Date.now()),
      first: () => this.upTo(100),
      size: () => this.upTo(100),
      count: () => this.upTo(100),
      clientSeed: () => `the seed ${this.upTo(1e9)}`,
      method: () => ({
        dice: this.pick('3d6', '4d6kh3', '100d6kh3', '1d30'),
        minTotal: 60 + this.upTo(40),
      }),
      rules: () =>
        this.pick<object>(
          { variant: this.pick('CLASSIC', 'SUPER', 'SUPER_MEISTER_MIND') },
          { codeLength: this.upTo(8), colorCount: 1 + this.upTo(9) },
          { codeLength: this.upTo(6), letterCount: 1 + this.upTo(5) },
        ),
      turns: () =>
        times(this.upTo(3), () => ({
          code: this.#code(),
          feedback: { black: 0, white: this.upTo(2) },
        })),
      code: () => (field === 'invitation' ? invitation : this.#code()),
      guess: () => this.#code(),
      secret: () => this.#code(),
    };
    return choices[name]?.();
  }

  #byType(type: GraphQLInputType, field: string): unknown {
    const inner = getNullableType(type);
    if (isListType(inner)) {
      return Array(this.upTo(300)).fill(this.#byType(inner.ofType as GraphQLInputType, field));
    }
    if (isEnumType(inner)) return this.pick(...inner.getValues()).name;
    if (isInputObjectType(inner)) {
      const all = Object.values(inner.getFields());
      const parts = inner.isOneOf ? [this.pick(...all)] : all;
      return Object.fromEntries(
        parts.map(({ name, type }) => [name, this.draw(name, type, field)]),
      );
    }
    if (inner.name === 'Boolean') return this.oneIn(2);
    if (inner.name === 'Int') return this.upTo(this.pick(3, 10, 2 ** 31 - 1));
    return this.pick('a', ' ', '\u0301', '\ufdfa', '"', '\u0001', '🎲', '(').repeat(
      this.upTo(3000),
    );
  }

  #code(): object {
    const text = times(this.pick(4, 4, 5), () => this.upTo(6)).join(' '.repeat(this.upTo(200)));
    return { text };
  }

  #dice(): string {
    const pool = (): string => `${this.upTo(1000)}d${1 + this.upTo(this.pick(20, 1000, 1e5))}`;
    const small = (): string => `${this.upTo(12)}d${1 + this.upTo(19)}`;
    const several = (term: () => string, sign: string): string =>
      times(this.upTo(40), term).join(sign);
    return this.pick<() => string>(
      pool,
      () =>
        pool() + this.pick('!', '!!', 'kh1', 'dl1', 'ro1', 'rr1', '>=2', 'mi2', '!kh1', 'dl1dh1'),
      () => `${small()}!kh${this.upTo(3)}`,
      () => several(small, this.pick('+', '-')),
      () => `${small()}${this.pick('*', '/', '%')}${small()}`,
      () => `{${several(small, ',')}}kh1`,
      () => `max(${several(small, ',')})`,
      () => `floor(${small()}/${small()}+${small()}/7)`,
      () => `(${small()})d(${small()})`,
      () => `d{${several(() => `${this.upTo(1000)}`, ',')}}*${pool()}`,
      () => `largest 1 ${this.upTo(100)}#(${small()})`,
      () => `p := ${small()}; if (count 1= p) >= 2 then ${small()} else max p`,
      () => `a := ${small()}; b := ${small()}; a*b+a`,
      () => `${pool()} [${'_'.repeat(this.upTo(100))}] # ${'*'.repeat(this.upTo(300))}`,
    )();
  }
}
