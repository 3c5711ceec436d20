import type { Peg } from '../api/game-operations.ts';
import type { Mark } from './rules.ts';

export interface Example {
  readonly secret: readonly Peg[];
  readonly guess: readonly Peg[];
  /** What each peg of the guess earns. */
  readonly earned: readonly (Mark | undefined)[];
}

const peg = (color: Peg['color'], letter: Peg['letter'] = null): Peg => ({ color, letter });

export const PLAIN_EXAMPLE: Example = {
  secret: [peg('RED'), peg('GREEN'), peg('BLUE'), peg('BLUE')],
  guess: [peg('RED'), peg('RED'), peg('YELLOW'), peg('GREEN')],
  earned: ['black', undefined, undefined, 'white'],
};

export const LETTER_EXAMPLE: Example = {
  secret: [peg('RED', 'A'), peg('GREEN', 'B'), peg('BLUE', 'C'), peg('YELLOW', 'D')],
  guess: [peg('RED', 'A'), peg('BLUE', 'C'), peg('GREEN', 'C'), peg('BLUE', 'A')],
  earned: ['black', 'white', 'purple', undefined],
};
