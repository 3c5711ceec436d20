import type { ComponentChildren, VNode } from 'preact';

interface Props {
  readonly title: string;
  readonly large?: boolean;
  readonly badge?: string;
  readonly children: ComponentChildren;
}

/** A screen's title, and the line below it. */
export function Heading({ title, large, badge, children }: Props): VNode {
  return (
    <div class={large ? 'heading large' : 'heading'}>
      <h1>{title}</h1>
      {badge && <span class="badge highlighted">{badge}</span>}
      <p class="quiet">{children}</p>
    </div>
  );
}
