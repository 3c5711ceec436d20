import type { VNode } from 'preact';
import type { Roll } from '../api/dice-operations.ts';
import { useAction } from '../api/hooks.ts';
import { Sheet } from '../dice/characters/sheet.tsx';
import { CriticalBadge, Dice, Subtotals } from '../dice/roll-view.tsx';
import { describeTotal } from '../dice/total.ts';
import { words as diceWords, localizeDice } from '../dice/words.ts';
import { formatMoment } from '../language.ts';
import { pendingLabelOf } from '../mutations/hooks.ts';
import { enqueue } from '../mutations/queue.ts';
import { ConfirmButton } from '../ui/dialog.tsx';
import { LiveStatus } from '../ui/live-status.tsx';
import { FailureNotice } from '../ui/notice.tsx';
import { describeAction, rollIn } from './describe-entry.ts';
import type { View } from './live/view.ts';
import { MemberName, OfferScores } from './members.tsx';
import type { Entry, RollEntry } from './operations.ts';
import { ProofView } from './proof/proof-view.tsx';
import { HiddenBadge } from './rolling/hidden-badge.tsx';
import { words } from './words.ts';

/** The newest entry comes first, next to the dice. */
export function Log(view: View): VNode {
  const { known, connection, readOlder } = view.live;
  const { entries } = known;
  const reading = useAction();
  return (
    <section class="card stack log">
      <div class="space-between">
        <h2>{words.log}</h2>
        <LiveStatus
          class="waiting quiet"
          connection={connection}
          live={words.live}
          offline={words.notLive}
        />
      </div>
      {entries.length === 0 && <p class="quiet">{words.emptyLog}</p>}
      <ol hidden={entries.length === 0}>
        {entries.toReversed().map((entry) => (
          <LogEntry key={entry.number} entry={entry} {...view} />
        ))}
      </ol>
      <FailureNotice failure={reading.failure} />
      {(entries[0]?.number ?? 1) > 1 && (
        <button
          type="button"
          class="button"
          aria-disabled={reading.busy}
          onClick={() => reading.run(readOlder)}
        >
          {words.olderEntries}
        </button>
      )}
    </section>
  );
}

function LogEntry({ entry, ...view }: View & { entry: Entry }): VNode {
  const { table, self, checks } = view;
  // Use the table's current member record, so that a deleted player's name disappears from all
  // their entries.
  const member = table.members.find(({ id }) => id === entry.member.id) ?? entry.member;
  const rolled = rollIn(entry);
  return (
    <li class="entry">
      <p class="entry-head">
        <span>
          <MemberName member={member} self={self} />{' '}
          <span class="quiet">{describeAction(entry)}</span>
        </span>
        <span class="quiet">
          #{entry.number} · <time dateTime={entry.at}>{formatMoment(entry.at)}</time>
        </span>
      </p>
      {rolled?.roll && <RollLine roll={rolled.roll} isHidden={rolled.hidden} />}
      {rolled?.hidden && rolled.roll && (
        <div class="space-between">
          <span class="quiet">{words.hiddenFromOthers}</span>
          {mayReveal(rolled, view) && <Reveal tableId={table.id} entry={rolled} />}
        </div>
      )}
      {entry.__typename === 'NoticeEntry' && entry.stored && (
        <p class="quiet user-text">
          {entry.stored.map(({ name, value }) => `@${name} = ${value}`).join(', ')}
        </p>
      )}
      {rolled && <ProofView entry={rolled} checks={checks} />}
      {entry.__typename === 'CharactersEntry' && (
        <>
          {entry.characters.map((character) => (
            <OfferScores key={character.seed} character={character} />
          ))}
          <ProofView entry={entry} checks={checks}>
            {entry.characters.map((character, at) => (
              <Sheet key={character.seed} number={at + 1} character={character} canSwapScores />
            ))}
          </ProofView>
        </>
      )}
    </li>
  );
}

/**
 * The roller's own text is in a separate element from the total and the dice, so that it cannot
 * imitate them.
 */
function RollLine({ roll, isHidden }: { roll: Roll; isHidden: boolean }): VNode {
  const { notation, comment, critical } = roll;
  return (
    <div class="roll-line">
      <p class="roll-total">
        <span class="visually-hidden">{diceWords.total} </span>
        {describeTotal(roll)}
      </p>
      <div class="stack">
        <p class="user-text">
          <bdi dir="ltr">{localizeDice(notation)}</bdi>{' '}
          {comment && (
            <q class="quiet">
              <bdi>{comment}</bdi>
            </q>
          )}
        </p>
        <p class="dice-list">
          <Dice roll={roll} />
          <CriticalBadge critical={critical} />
          {isHidden && <HiddenBadge />}
        </p>
        <Subtotals roll={roll} />
      </div>
    </div>
  );
}

/**
 * Only the member who was game master when a roll was made may reveal it. The API does not say who
 * that was, so this infers it from the loaded part of the log. The server enforces the rule.
 */
function mayReveal({ number, member }: RollEntry, { live, table, self }: View): boolean {
  // A viewer who can see another member's hidden roll must have been game master at the time.
  if (member.id !== self.id) return true;
  const handovers = live.known.entries.filter(
    (entry) => entry.__typename === 'NoticeEntry' && entry.kind === 'BECAME_GAME_MASTER',
  );
  if (handovers.every((handover) => handover.number < number)) return self.isGameMaster;
  const founder = table.members[0]!;
  return (
    (handovers.findLast((handover) => handover.number < number)?.member ?? founder).id === self.id
  );
}

function Reveal({ tableId, entry: { number } }: { tableId: string; entry: RollEntry }): VNode {
  return (
    <ConfirmButton
      icon="unlocked"
      label={words.reveal}
      warning={words.revealWarning(number)}
      pendingLabel={pendingLabelOf('reveal', tableId, (input) => input.number === number)}
      onConfirm={() => enqueue('reveal', tableId, { tableId, number })}
    />
  );
}
