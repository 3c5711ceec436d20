import type { VNode } from 'preact';

interface Props {
  readonly values: readonly (readonly [name: string, value: string | null | undefined])[];
}

/** The seeds, hashes and other inputs of a proof. Values that are not known yet are left out. */
export function ProofValues({ values }: Props): VNode {
  return (
    <dl>
      {values
        .filter(([, value]) => value)
        .map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd class="user-text">
              <code>{value}</code>
            </dd>
          </div>
        ))}
    </dl>
  );
}
