import type { VNode } from 'preact';
import { useInView } from '../../ui/use-in-view.ts';
import { describeEarlyEnd, describeResult } from '../status.ts';
import { NextMatch, RematchLink } from './next-match.tsx';
import type { View } from './view.ts';

/** Shows how a match ended, with the controls for a rematch. */
export function Result(view: View): VNode {
  const { match, side } = view;
  const { rematch } = match;
  const result = useInView<HTMLDivElement>(match.id, (element) => element.closest('.card'));
  const earlyEnd = describeEarlyEnd(match, side);
  return (
    <div ref={result} class="stack result">
      <div class="user-text">
        <h2>{describeResult(match, side)}</h2>
        {earlyEnd && <p class="quiet">{earlyEnd}</p>}
      </div>
      {side !== undefined && <NextMatch {...view} side={side} />}
      {side === undefined && rematch && rematch.status !== 'CANCELLED' && (
        <RematchLink id={rematch.id} />
      )}
    </div>
  );
}
