import type { ComponentChildren, VNode } from 'preact';
import { useInView } from '../ui/use-in-view.ts';
import { words } from './words.ts';

interface Props {
  readonly isRolling: boolean;
  /**
   * Whether the user asked for this roll. The example roll that a screen opens with is not scrolled
   * into view.
   */
  readonly wasAskedFor: boolean;
  /** The result. The element with the `data-lead` attribute is scrolled into view. */
  readonly children: ComponentChildren;
}

/** Shows a result, and hides it while the next is pending, so that it is not mistaken for the new one. */
export function LatestRoll({ isRolling, wasAskedFor, children }: Props): VNode {
  const frame = useInView<HTMLDivElement>(
    wasAskedFor ? isRolling : null,
    (element) => element.querySelector('[data-lead]') ?? element.querySelector('.rolling'),
  );
  return (
    <div ref={frame} class="latest-roll" aria-busy={isRolling}>
      {isRolling && <p class="rolling badge highlighted">{words.rolling}</p>}
      <div class="stack" inert={isRolling}>
        {children}
      </div>
    </div>
  );
}
