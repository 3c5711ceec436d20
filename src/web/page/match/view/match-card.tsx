import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { formatMoment } from '../../language.ts';
import { pendingLabelOf, useMutation } from '../../mutations/hooks.ts';
import { enqueue } from '../../mutations/queue.ts';
import { Commitment } from '../../play/commitment.tsx';
import { words as gameWords } from '../../play/words.ts';
import { isolate } from '../../rooms/name.tsx';
import { absolute, links } from '../../route.ts';
import { CopyButton } from '../../ui/copy-button.tsx';
import { ConfirmButton } from '../../ui/dialog.tsx';
import { MutationButton } from '../../ui/mutation-button.tsx';
import { FailureNotice } from '../../ui/notice.tsx';
import { savedCommitmentOf } from '../commitments.ts';
import type { Round } from '../operations.ts';
import { isOver, nameOf } from '../status.ts';
import { words } from '../words.ts';
import { gameIn } from './seat-board.tsx';
import type { View } from './view.ts';

/**
 * A match's commitments and its actions: copying the link, giving up, claiming the win and
 * resigning.
 */
export function MatchCard({ round, ...view }: View & { round?: Round }): VNode {
  const { match, side } = view;
  const own = side === undefined || isOver(match) ? undefined : match.seats[side];
  const isWaiting = match.status === 'WAITING';
  const ending = isWaiting ? 'callOff' : 'resign';
  const isCurrentRound = round?.number === match.rounds.length;
  return (
    <section class="card stack">
      <h2>{words.thisMatch}</h2>
      <p class="quiet">{words.scoring}</p>
      {round &&
        (side === undefined ? [0, 1] : [side]).map((seat) => (
          <SeatCommitment key={seat} {...view} round={round} seat={seat} />
        ))}
      {own?.claimableAt && <Claim {...view} from={own.claimableAt} />}
      <div class="buttons">
        <CopyButton
          icon="link"
          label={gameWords.copyWatchLink}
          text={absolute(links.match(match.id))}
        />
        {isCurrentRound && own?.next === 'GUESS' && own.game && (
          <GiveUp key={own.game.id} match={match} gameId={own.game.id} />
        )}
        {own && (
          <ConfirmButton
            key={match.status}
            icon="cross"
            label={isWaiting ? words.callOff : words.resign}
            warning={isWaiting ? words.callOffWarning : words.resignWarning}
            pendingLabel={pendingLabelOf(ending, match.id)}
            onConfirm={() => enqueue(ending, match.id, { id: match.id })}
          />
        )}
      </div>
    </section>
  );
}

function SeatCommitment({
  round,
  seat,
  ...view
}: View & { round: Round; seat: number }): VNode | null {
  const { match } = view;
  const game = gameIn(round, seat);
  if (!game) return null;
  return (
    <div class="stack commitments">
      <p class="quiet user-text">{words.codeOf(isolate(nameOf(match.seats[1 - seat]!)))}</p>
      <Commitment game={game} saved={savedCommitmentOf(match.id, game)} />
    </div>
  );
}

function GiveUp({ match, gameId }: Pick<View, 'match'> & { gameId: string }): VNode {
  const isLastRound = match.rounds.length === match.roundCount;
  const sequel = isLastRound ? words.lastRound : words.matchGoesOn;
  return (
    <ConfirmButton
      icon="flag"
      label={words.giveUp}
      warning={`${words.giveUpWarning(match.rules.maxGuesses + 1)} ${sequel}`}
      pendingLabel={pendingLabelOf('giveUp', match.id)}
      onConfirm={() => enqueue('giveUp', match.id, { gameId })}
    />
  );
}

const CLOCK_CHECK_MS = 30_000;

function Claim({ match, from }: View & { from: string }): VNode {
  const claiming = useMutation('claim', match.id);
  const [now, setNow] = useState(Date.now);
  // Polls the clock, because a single long timer would pause while a phone sleeps.
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), CLOCK_CHECK_MS);
    return () => clearInterval(timer);
  }, []);
  if (now < Date.parse(from)) return <p class="quiet">{words.claimFrom(formatMoment(from))}</p>;

  return (
    <>
      <p>{words.claimNow}</p>
      <FailureNotice failure={claiming.refusal} />
      <MutationButton
        mutation={claiming}
        label={words.claim}
        onClick={() => claiming.run({ id: match.id })}
      />
    </>
  );
}
