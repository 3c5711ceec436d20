import type { VNode } from 'preact';
import type { FailureReport } from '../api/failure.ts';
import { explain } from '../ui/explain.ts';
import { FailureNotice, Notice } from '../ui/notice.tsx';
import { words } from './words.ts';
import './refusals.ts';

interface Props {
  readonly dice: string;
  readonly failure: FailureReport;
  retry?(): void;
}

/**
 * Shows the error in a dice expression, below a copy of the expression with the position
 * highlighted.
 */
export function DiceError({ dice, failure, retry }: Props): VNode {
  const { position } = failure.details;
  if (position === undefined) return <FailureNotice failure={failure} retry={retry} />;
  const before = dice.slice(0, position);
  const [offending = '\u00a0', ...rest] = dice.slice(position);
  return (
    <Notice cause={failure}>
      <code class="error-position" role="img" aria-label={words.errorAt([...before].length + 1)}>
        {before}
        <mark>{offending}</mark>
        {rest.join('')}
      </code>
      {explain(failure)}
    </Notice>
  );
}
