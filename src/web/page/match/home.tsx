import type { VNode } from 'preact';
import { useId } from 'preact/hooks';
import { usePages } from '../api/hooks.ts';
import type { Player } from '../api/player-operations.ts';
import { request } from '../api/request.ts';
import { RulesPicker } from '../board/rules-picker.tsx';
import { nameRules } from '../board/words.ts';
import { formatMoment } from '../language.ts';
import { useRulesChoice } from '../lobby/rules-choice.ts';
import { useMutation } from '../mutations/hooks.ts';
import { JoinCard } from '../rooms/join.tsx';
import { chosenName, NameField, Person } from '../rooms/name.tsx';
import { RoomList } from '../rooms/room-list.tsx';
import { links, navigate } from '../route.ts';
import { useStored } from '../storage.ts';
import { Heading } from '../ui/heading.tsx';
import { MutationButton } from '../ui/mutation-button.tsx';
import { FailureNotice } from '../ui/notice.tsx';
import { Stepper } from '../ui/stepper.tsx';
import type { MatchSettings } from './mutations.ts';
import { type ListedMatch, ListMatches } from './operations.ts';
import { describeScore, isOver, nameOf, sideOf } from './status.ts';
import { words } from './words.ts';

const OPPONENTS = [null, 'EASY', 'FAIR', 'BEST'] as const;
const MAX_ROUNDS = 10;

export function MatchesHome({ player }: { player: Player }): VNode {
  const pages = usePages(
    player.id,
    async (after, signal) => (await request(ListMatches, { after }, { signal })).viewer?.matches,
  );
  return (
    <>
      <Heading title={words.headline} large>
        {words.howToPlay}
      </Heading>
      <div class="columns">
        <div class="stack">
          <RoomList words={words.list} pages={pages}>
            {(match) => <Listed match={match} side={sideOf(match, player.id) ?? 0} />}
          </RoomList>
          <JoinCard title={words.join} advice={words.joinAdvice} linkTo={links.joinMatch} />
        </div>
        <NewMatch player={player} />
      </div>
    </>
  );
}

function NewMatch({ player }: { player: Player }): VNode {
  const [rules, updateRules] = useRulesChoice();
  const [{ rounds, computer }, update] = useStored<Pick<MatchSettings, 'rounds' | 'computer'>>(
    'match-terms',
    (stored) => stored ?? { rounds: 2, computer: null },
  );
  const creating = useMutation('createMatch', null, navigate);
  const adviceId = useId();
  // The picker already says what is wrong with the rules.
  const failure = creating.refusal?.details.code === 'INVALID_RULES' ? undefined : creating.refusal;

  function submit(event: Event): void {
    event.preventDefault();
    creating.run({ rules, rounds, computer, name: chosenName() });
  }

  return (
    <form class="card stack" onSubmit={submit}>
      <h2>{words.newMatch}</h2>
      <fieldset class="opponents" aria-label={words.opponent} aria-describedby={adviceId}>
        {OPPONENTS.map((level) => (
          <label key={level} class="variant">
            <input
              type="radio"
              name="opponent"
              checked={level === computer}
              onChange={() => update((settings) => ({ ...settings, computer: level }))}
            />
            <strong>{level ? words.computer : words.friend}</strong>{' '}
            <span class="quiet">{level ? words.levels[level] : words.byInvitation}</span>
          </label>
        ))}
      </fieldset>
      <p id={adviceId} class="quiet">
        {words.opponents[computer ?? 'FRIEND']}
      </p>
      <RulesPicker choice={rules} onChange={(next) => updateRules(() => next)} />
      <Stepper
        label={words.rounds}
        value={rounds}
        min={1}
        max={MAX_ROUNDS}
        onChange={(value) => update((settings) => ({ ...settings, rounds: value }))}
      />
      <NameField player={player} />
      <FailureNotice failure={failure} />
      <MutationButton mutation={creating} label={computer ? words.start : words.invite} />
    </form>
  );
}

function Listed({ match, side }: { match: ListedMatch; side: number }): VNode {
  const { id, rules, seats, roundCount, updatedAt } = match;
  const other = seats[1 - side];
  const state = stateOf(match, side);
  const facts = [nameRules(rules.variant, rules), words.roundCount(roundCount)];
  return (
    <a href={links.match(id)}>
      <span class="space-between">
        {other ? (
          <Person name={nameOf(other)} tags={[other.computer && words.levels[other.computer]]} />
        ) : (
          <strong>{words.emptySeat}</strong>
        )}
        <span class={state === 'yourMove' ? 'badge highlighted' : 'badge'}>
          {words.states[state]}
          {other && ` · ${detailOf(match, side)}`}
        </span>
      </span>
      <span class="quiet">{[...facts, formatMoment(updatedAt)].join(' · ')}</span>
    </a>
  );
}

/** The score does not decide a match that ended early, so the cause is given instead. */
function detailOf(match: ListedMatch, side: number): string {
  const { status } = match;
  return status === 'RESIGNED' || status === 'FORFEITED'
    ? words.endedBy[status]
    : describeScore(match, side);
}

function stateOf(match: ListedMatch, side: number): keyof typeof words.states {
  const { status, seats, winner } = match;
  if (status === 'WAITING') return 'invited';
  if (status === 'CANCELLED') return 'calledOff';
  if (!isOver(match)) return seats[side]!.next === 'WAIT' ? 'waiting' : 'yourMove';
  if (!winner) return 'drawn';
  return winner.id === seats[side]!.id ? 'won' : 'lost';
}
