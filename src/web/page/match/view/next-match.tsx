import type { VNode } from 'preact';
import { settingsOf } from '../../board/rules.ts';
import { pendingLabelOf, useMutation } from '../../mutations/hooks.ts';
import { enqueue } from '../../mutations/queue.ts';
import { chosenName, isolate } from '../../rooms/name.tsx';
import { links, navigate } from '../../route.ts';
import { ConfirmButton } from '../../ui/dialog.tsx';
import { MutationButton } from '../../ui/mutation-button.tsx';
import { FailureNotice } from '../../ui/notice.tsx';
import { useInView } from '../../ui/use-in-view.ts';
import { awaitsRematch, nameOf } from '../status.ts';
import { words } from '../words.ts';
import type { View } from './view.ts';

/** The buttons after a match: a rematch or, if that is not possible, a new match. */
export function NextMatch({ match, side }: View & { side: number }): VNode {
  const { id, rules, roundCount, seats, rematch } = match;
  const rematching = useMutation('rematch', id, navigate);
  const creating = useMutation('createMatch', null, navigate);
  const isOffered = rematch?.status === 'WAITING' && !rematch.seats[0]?.isViewer;
  const offer = useInView<HTMLDivElement>(isOffered || null);
  const computer = seats[1]?.computer ?? null;
  const pendingLabel = rematching.pendingLabel ?? creating.pendingLabel;

  const primary = (label: string, run: () => void): VNode => (
    <MutationButton mutation={{ pendingLabel }} label={label} onClick={run} />
  );

  function mainControl(): VNode {
    const ask = (): void => rematching.run({ id });
    if (isOffered) return primary(words.rematch.accept, ask);
    if (awaitsRematch(match)) return primary(computer ? words.again : words.rematch.offer, ask);
    if (rematch && rematch.status !== 'CANCELLED') return <RematchLink id={rematch.id} />;
    const settings = { rules: settingsOf(rules), rounds: roundCount, computer, name: chosenName() };
    return primary(words.again, () => creating.run(settings));
  }

  return (
    <div ref={offer} class="stack">
      <p class="rematch-news" role="status">
        {isOffered && words.rematch.offered(isolate(nameOf(seats[1 - side]!)))}
        {rematch?.status === 'CANCELLED' && words.rematch.calledOff}
      </p>
      <FailureNotice failure={rematching.refusal ?? creating.refusal} />
      <div class="buttons">
        {mainControl()}
        {isOffered && (
          <ConfirmButton
            icon="cross"
            label={words.rematch.decline}
            warning={words.rematch.declineWarning}
            pendingLabel={pendingLabelOf('callOff', id)}
            onConfirm={() => enqueue('callOff', id, { id: rematch.id })}
          />
        )}
        <a class="button" href={links.matches}>
          {words.missing.back}
        </a>
      </div>
    </div>
  );
}

export function RematchLink({ id }: { id: string }): VNode {
  return (
    <a class="button primary" href={links.match(id)}>
      {words.rematch.open}
    </a>
  );
}
