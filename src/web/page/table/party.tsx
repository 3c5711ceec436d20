import type { VNode } from 'preact';
import { useId } from 'preact/hooks';
import { ABILITIES } from '../dice/characters/sheet.tsx';
import { words as diceWords } from '../dice/words.ts';
import { pendingLabelOf } from '../mutations/hooks.ts';
import { enqueue } from '../mutations/queue.ts';
import { isolate } from '../rooms/name.tsx';
import { ConfirmButton } from '../ui/dialog.tsx';
import { FailureNotice } from '../ui/notice.tsx';
import { nameOf } from './describe-entry.ts';
import type { View } from './live/view.ts';
import { MemberName, Score } from './members.tsx';
import type { Entry, Member, PlacedSheet } from './operations.ts';
import { OwnCharacter } from './own-character.tsx';
import { words } from './words.ts';

export function Party(view: View): VNode {
  const { table, self, sheets } = view;
  const seated = table.members.filter(({ status }) => status === 'SEATED');
  const former = table.members.filter(({ status }) => status === 'LEFT');
  return (
    <>
      <FailureNotice {...sheets} />
      {sheets.data && <OwnCharacter {...view} sheet={sheets.of(self)} />}
      <section class="card stack">
        <div class="space-between">
          <h2>{words.panels.party}</h2>
          <span class="quiet">{words.memberCount(seated.length)}</span>
        </div>
        <ul>
          {seated.map((member) => (
            <PartyMember key={member.id} {...view} member={member} sheet={sheets.of(member)} />
          ))}
        </ul>
      </section>
      {self.isGameMaster && former.length > 0 && (
        <section class="card stack">
          <h2>{words.formerMembers}</h2>
          <p class="quiet">{words.formerAdvice}</p>
          <ul>
            {former.map((member) => (
              <li key={member.id} class="member" aria-label={nameOf(member)}>
                <MemberName member={member} self={self} />
                <MemberActions {...view} member={member} />
              </li>
            ))}
          </ul>
        </section>
      )}
    </>
  );
}

interface MemberProps extends View {
  readonly member: Member;
  readonly sheet: PlacedSheet | null;
}

function PartyMember(props: MemberProps): VNode {
  const { member, sheet, self } = props;
  const nameId = useId();
  const hasRolled = member.offersNumber !== null;
  return (
    <li class="member" aria-labelledby={nameId}>
      <div class="space-between">
        <span id={nameId}>
          <MemberName member={member} self={self} />
        </span>
        {sheet ? (
          <span class="badge">
            {diceWords.hitPoints} <strong>{sheet.hitPoints}</strong>
          </span>
        ) : (
          <span class="quiet">{hasRolled ? words.choosing : words.noCharacter}</span>
        )}
      </div>
      {sheet && (
        <ul class="scores">
          {ABILITIES.map((name, place) => (
            <li key={name}>
              <Score place={place} ability={sheet[name]} />
            </li>
          ))}
        </ul>
      )}
      {hasRolled && member.mayRollCharacters && <p class="quiet">{words.mayReroll}</p>}
      {self.isGameMaster && <MemberActions {...props} />}
    </li>
  );
}

/**
 * The number of the entry in which a member last tried to roll characters. A failed attempt is
 * logged as a void roll without dice.
 */
function attemptOf({ id, offersNumber }: Member, entries: readonly Entry[]): number | null {
  const failed = entries.findLast(
    (entry) =>
      entry.__typename === 'RollEntry' &&
      entry.member.id === id &&
      entry.voided === 'FAILED' &&
      !entry.hidden &&
      !entry.dice,
  );
  return failed && failed.number > (offersNumber ?? 0) ? failed.number : offersNumber;
}

function MemberActions({ live, table, member }: Omit<MemberProps, 'sheet'>): VNode {
  const { id, mayRollCharacters, isGameMaster } = member;
  const number = attemptOf(member, live.known.entries);
  const isSeated = member.status === 'SEATED';
  const name = isolate(nameOf(member));
  return (
    <div class="buttons">
      {isSeated && number !== null && !mayRollCharacters && (
        <ConfirmButton
          icon="undo"
          label={words.allowReroll}
          warning={words.allowRerollWarning(name)}
          pendingLabel={pendingLabelOf('allowReroll', table.id, (input) => input.number === number)}
          onConfirm={() => enqueue('allowReroll', table.id, { id: table.id, number })}
        />
      )}
      {isSeated && !isGameMaster && (
        <ConfirmButton
          icon="person"
          label={words.transfer}
          warning={words.transferWarning(name)}
          pendingLabel={pendingLabelOf('transferTable', table.id, (input) => input.id === id)}
          onConfirm={() => enqueue('transferTable', table.id, { id, tableId: table.id })}
        />
      )}
      {!isGameMaster && (
        <ConfirmButton
          icon="cross"
          label={words.remove}
          warning={words.removeWarning(name)}
          pendingLabel={pendingLabelOf('remove', table.id, (input) => input.id === id)}
          onConfirm={() => enqueue('remove', table.id, { id, tableId: table.id })}
        />
      )}
    </div>
  );
}
