import { afterEach, expect, test, vi } from 'vitest';
import { randomHex128 } from '../../src/random/secure.ts';

afterEach(() => vi.restoreAllMocks());

test('over every byte value, each hex digit of a token comes equally often', () => {
  let next = 0;
  vi.spyOn(crypto, 'getRandomValues').mockImplementation((bytes) => bytes.map(() => next++));
  const tokens = Array.from({ length: 8 }, randomHex128);
  expect(tokens).toEqual(new Array(8).fill('0123456789abcdef'.repeat(2)));
});
