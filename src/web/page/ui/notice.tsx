import type { ComponentChildren, VNode } from 'preact';
import type { Failure } from '../api/failure.ts';
import { explain } from './explain.ts';
import { words } from './words.ts';

export function Notice({ children }: { children: ComponentChildren }): VNode {
  return (
    <p class="notice" role="alert">
      {children}
    </p>
  );
}

export function FailureNotice({ failure }: { failure?: Failure }): VNode | null {
  return failure ? <Notice>{explain(failure)}</Notice> : null;
}

export function Loading(): VNode {
  return <p class="loading">{words.loading}</p>;
}
