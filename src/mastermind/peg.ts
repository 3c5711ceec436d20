export const COLORS = [
  'RED',
  'GREEN',
  'BLUE',
  'YELLOW',
  'ORANGE',
  'PINK',
  'CYAN',
  'MAROON',
  'SILVER',
  'LIME',
] as const;
export const LETTERS = ['A', 'B', 'C', 'D', 'E', 'F', 'G', 'H'] as const;

export type Color = (typeof COLORS)[number];
export type Letter = (typeof LETTERS)[number];

/**
 * A colour's index in the low four bits and a letter's above them, so that equal pegs are `===`.
 * Stored games hold pegs in this form.
 */
export type Peg = number;

export function makePeg(color: number, letter: number): Peg {
  return (letter << 4) | color;
}

export function colorOf(peg: Peg): number {
  return peg & 15;
}

export function letterOf(peg: Peg): number {
  return peg >> 4;
}
