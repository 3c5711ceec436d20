import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { usePlayer } from '../../api/player.ts';
import { Help } from '../../board/help.tsx';
import { describeRules, nameRules } from '../../board/words.ts';
import { InvitationCard } from '../../rooms/invitation.tsx';
import { isGone, MissingRoom } from '../../rooms/missing-room.tsx';
import { links } from '../../route.ts';
import { Heading } from '../../ui/heading.tsx';
import { LiveStatus } from '../../ui/live-status.tsx';
import { FailureNotice, Loading } from '../../ui/notice.tsx';
import { isOver, sideOf, sidesFrom } from '../status.ts';
import { useMatch } from '../use-match.ts';
import { words } from '../words.ts';
import { MatchCard } from './match-card.tsx';
import { Result } from './result.tsx';
import { Scoreboard } from './scoreboard.tsx';
import { OwnBoard, RoundReview, WatchedBoard } from './seat-board.tsx';
import type { View } from './view.ts';

export function MatchScreen({ id }: { id: string }): VNode {
  const player = usePlayer();
  const live = useMatch(id, player?.id);
  const { match } = live;
  if (!match || isGone(live)) {
    return <MissingRoom subscription={live} words={words.missing} backLink={links.matches} />;
  }
  if (player === undefined) return <Loading />;
  const view = { live, match, side: sideOf(match, player?.id) };
  const { rules, rounds, roundCount, status } = match;
  const hasBegun = rounds.length > 0;
  const roundLabel = hasBegun
    ? words.roundOf(rounds.length, roundCount)
    : words.roundCount(roundCount);
  return (
    <div class={hasBegun ? 'columns with-board match' : 'narrow stack'}>
      <Heading
        title={words.title(nameRules(rules.variant, rules))}
        badge={isOver(match) ? undefined : roundLabel}
      >
        {describeRules(rules)}
      </Heading>
      <FailureNotice {...live} />
      {hasBegun ? (
        <Rounds {...view} />
      ) : (
        <NotStartedMatch {...view} isWaiting={status === 'WAITING'} />
      )}
    </div>
  );
}

function NotStartedMatch({ isWaiting, ...view }: View & { isWaiting: boolean }): VNode {
  const waiting = (
    <LiveStatus
      class="waiting"
      connection={view.live.connection}
      live={words.waitingToBeJoined}
      offline={words.notLive}
    />
  );
  return (
    <>
      {!isWaiting && (
        <section class="card stack">
          <Result {...view} />
        </section>
      )}
      {isWaiting && view.side === undefined && <div class="card">{waiting}</div>}
      {isWaiting && view.side !== undefined && (
        <InvitationCard
          roomId={view.match.id}
          title={words.invite}
          advice={words.inviteAdvice}
          withoutCode={words.rematch}
          linkTo={links.joinMatch}
        >
          {waiting}
        </InvitationCard>
      )}
      {isWaiting && <MatchCard {...view} />}
    </>
  );
}

function Rounds(view: View): VNode {
  const { match, side } = view;
  // The shown round does not advance by itself, or the players would never see its last row.
  const [number, setNumber] = useState(match.rounds.length);
  const round = match.rounds[number - 1]!;
  const [first, second] = sidesFrom(side);
  const board = { ...view, round, showRound: setNumber };
  return (
    <>
      <Scoreboard {...view} shown={number} showRound={setNumber} />
      {side === undefined ? (
        <WatchedBoard {...board} seat={first} />
      ) : (
        <OwnBoard {...board} seat={side} />
      )}
      <WatchedBoard {...board} seat={second} />
      <MatchCard {...view} round={round} />
      <div class="stack">
        {side !== undefined && <RoundReview {...board} seat={side} />}
        <Help open={false} hasHints={false} />
      </div>
    </>
  );
}
