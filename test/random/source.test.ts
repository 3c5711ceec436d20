import { expect, test } from 'vitest';
import { uniformBelow } from '../../src/random/source.ts';
import { scriptedSource } from './scripted.ts';

/** How often each result comes when every value of `width` bytes is drawn first, once. */
function tallyEveryValue(bound, width) {
  const counts = new Array(bound).fill(0);
  const redrawn = [];
  const wrong = [];
  for (let value = 0; value < 256 ** width; value++) {
    const bytes = width === 1 ? [value] : [value >> 8, value & 255];
    const source = scriptedSource([...bytes, ...new Array(width).fill(0)]);
    const result = uniformBelow(source, bound);
    if (source.unread.length === 0) redrawn.push(value);
    else if (source.unread.length === width && result === value % bound) counts[result]++;
    else wrong.push(value);
  }
  return { counts, redrawn, wrong };
}

function fairTally(bound, range) {
  const excess = range % bound;
  return {
    counts: new Array(bound).fill(Math.floor(range / bound)),
    redrawn: Array.from({ length: excess }, (_, at) => range - excess + at),
    wrong: [],
  };
}

test('over every byte value, each die of up to 256 sides shows each face equally often', () => {
  for (let sides = 1; sides <= 256; sides++) {
    expect(tallyEveryValue(sides, 1)).toEqual(fairTally(sides, 256));
  }
});

test('a six-sided die draws again on 252 to 255 alone', () => {
  expect(tallyEveryValue(6, 1).redrawn).toEqual([252, 253, 254, 255]);
});

test.each([257, 1000, 40_000, 65_536])('over every pair of bytes, a d%i is fair', (sides) => {
  expect(tallyEveryValue(sides, 2)).toEqual(fairTally(sides, 65_536));
});

test('a million sides take three bytes, big-endian, and draw again from 16,000,000', () => {
  expect(uniformBelow(scriptedSource([0xf4, 0x23, 0xff]), 1e6)).toBe(999_999);
  expect(uniformBelow(scriptedSource([0xf4, 0x24, 0x00, 1, 2, 3]), 1e6)).toBe(0x010203);
});
