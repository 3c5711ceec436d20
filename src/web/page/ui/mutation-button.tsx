import type { VNode } from 'preact';

interface Props {
  readonly mutation: { readonly pendingLabel?: string };
  readonly label: string;
  /** Without this, the button submits its form. */
  onClick?(): void;
}

/** The primary button that starts a mutation. While that is pending, it says so and is disabled. */
export function MutationButton({ mutation: { pendingLabel }, label, onClick }: Props): VNode {
  return (
    <button
      type={onClick ? 'button' : 'submit'}
      class="button primary"
      aria-disabled={Boolean(pendingLabel)}
      onClick={onClick}
    >
      {pendingLabel ?? label}
    </button>
  );
}
