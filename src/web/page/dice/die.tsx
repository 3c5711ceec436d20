import type { VNode } from 'preact';
import { words } from './words.ts';

/** For each face, which places of a three by three grid have a pip. */
const PIPS: Readonly<Partial<Record<number, readonly number[]>>> = {
  1: [4],
  2: [2, 6],
  3: [2, 4, 6],
  4: [0, 2, 6, 8],
  5: [0, 2, 4, 6, 8],
  6: [0, 2, 3, 5, 6, 8],
};

interface Props {
  readonly sides: number;
  readonly value: number;
  readonly kept: boolean;
}

export function Die({ sides, value, kept }: Props): VNode {
  const pips = sides === 6 ? PIPS[value] : undefined;
  const name = kept ? `${value}` : `${value} (${words.dropped})`;
  return (
    <span class={kept ? 'die' : 'die dropped'} role="img" aria-label={name} title={name}>
      {pips ? (
        <svg viewBox="-2 -2 8 8" aria-hidden="true">
          {pips.map((at) => (
            <circle key={at} cx={2 * (at % 3)} cy={2 * Math.floor(at / 3)} r={0.78} />
          ))}
        </svg>
      ) : (
        value
      )}
    </span>
  );
}
