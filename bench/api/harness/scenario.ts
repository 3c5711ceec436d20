import { ask, type Params, times } from '../../../scripts/client.ts';
import { uniformBelow } from '../../../src/random/source.ts';
import { random } from './games.ts';
import { agrees, selectionOf } from './selections.ts';

export interface Call {
  readonly params: Params;
  isRight(answer: never): boolean;
}

export interface Scenario {
  readonly name: string;
  /** Requests in one round. */
  readonly count: number;
  /**
   * Whether the baseline server `floor` can answer it. That server has no GraphQL, and only fixed
   * queries.
   */
  readonly hasFloor: boolean;
  calls(url: URL, count: number): Call[] | Promise<Call[]>;
}

export const pick = <Item>(items: readonly Item[]): Item =>
  items[uniformBelow(random, items.length)]!;
export const newSeed = (): string => `seed ${uniformBelow(random, 1e9)}`;

/** A query for one root field, named after it, since the server `floor` dispatches on that name. */
export function field(name: string, declared: string, rest: string, variables = {}): Params {
  return { operationName: name, query: `query ${name}${declared} { ${name}${rest} }`, variables };
}

export function scenario(name: string, count: number, call: () => Call, hasFloor = true): Scenario {
  return { name, count, hasFloor, calls: (_, size) => times(size, call) };
}

/**
 * A scenario of random selections on one field. Each answer is checked against that of the full
 * selection.
 */
export function drawn(
  name: string,
  count: number,
  typeName: string,
  makeInputs: (url: URL) => Promise<((selection: string) => Params)[]>,
  documents: 'repeated' | 'all new' = 'repeated',
): Scenario {
  const selections = times(50, () => selectionOf(typeName, 'drawn'));
  return {
    name,
    count,
    hasFloor: false,
    async calls(url, size) {
      const inputs = await makeInputs(url);
      const wholes = await Promise.all(
        inputs.map((input) => ask(url, input(selectionOf(typeName, 'all')))),
      );
      return times(size, () => {
        const at = uniformBelow(random, inputs.length);
        const comment = documents === 'all new' ? `# ${newSeed()}\n` : '';
        return {
          params: inputs[at]!(comment + pick(selections)),
          isRight: (answer: unknown) => agrees(answer, wholes[at]),
        };
      });
    },
  };
}
