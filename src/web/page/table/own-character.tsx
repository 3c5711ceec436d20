import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Character } from '../api/dice-operations.ts';
import { useAsync } from '../api/hooks.ts';
import { ABILITIES, Sheet } from '../dice/characters/sheet.tsx';
import { words as diceWords } from '../dice/words.ts';
import { useMutation } from '../mutations/hooks.ts';
import { announce } from '../ui/announcer.tsx';
import { ConfirmButton } from '../ui/dialog.tsx';
import { MutationButton } from '../ui/mutation-button.tsx';
import { FailureNotice, Loading } from '../ui/notice.tsx';
import type { View } from './live/view.ts';
import { OfferScores, Score } from './members.tsx';
import type { AbilityName, CharactersEntry, PlacedSheet } from './operations.ts';
import { ProofView } from './proof/proof-view.tsx';
import { words } from './words.ts';

interface Props extends View {
  readonly sheet: PlacedSheet | null;
}

export function OwnCharacter(props: Props): VNode {
  const { live, table, self } = props;
  const { offersNumber, mayRollCharacters } = self;
  const offers = [live.known.offers, ...live.known.entries].find(
    (entry): entry is CharactersEntry =>
      entry?.__typename === 'CharactersEntry' && entry.number === offersNumber,
  );
  const reading = useAsync(offers ? null : offersNumber, (signal) =>
    live.readOffers(offersNumber!, signal),
  );
  const rolling = useMutation('rollCharacters', table.id);
  const roll = (): void => rolling.run({ id: table.id });

  return (
    <section class="card stack own-character">
      <h2>{words.ownCharacter}</h2>
      <FailureNotice {...reading} />
      {reading.loading && <Loading />}
      {offers && <ScoreAssignment key={offers.number} {...props} offers={offers} />}
      {offersNumber === null && (
        <p class="quiet">{mayRollCharacters ? words.rollOnce(table.sets) : words.rolledBefore}</p>
      )}
      <FailureNotice failure={rolling.refusal} />
      {mayRollCharacters && offersNumber === null && (
        <MutationButton mutation={rolling} label={words.rollCharacter} onClick={roll} />
      )}
      {mayRollCharacters && offersNumber !== null && (
        <ConfirmButton
          icon="undo"
          label={words.rollAgain}
          warning={words.rollAgainWarning}
          pendingLabel={rolling.pendingLabel}
          onConfirm={roll}
        />
      )}
    </section>
  );
}

/**
 * The index of the chosen offer and, for each ability, the index of the rolled score that is
 * assigned to it.
 */
interface Placement {
  readonly offer: number;
  readonly rolls: readonly number[];
}

const AS_ROLLED = ABILITIES.map((_, roll) => roll);

/**
 * The API does not say which rolled score went to which ability, so this matches them by their
 * dice.
 */
function placementOf(sheet: PlacedSheet, characters: readonly Character[]): Placement | undefined {
  const offer = characters.findIndex(({ seed }) => seed === sheet.character.seed);
  const left = ABILITIES.map((name) => `${characters[offer]?.[name].dice}`);
  const rolls = ABILITIES.map((name) => {
    const roll = left.indexOf(`${sheet[name].dice}`);
    left[roll] = '';
    return roll;
  });
  return rolls.includes(-1) ? undefined : { offer, rolls };
}

function ScoreAssignment({ offers, ...props }: Props & { offers: CharactersEntry }): VNode {
  const { table, sheet, checks } = props;
  const { characters, number } = offers;
  const saved = sheet ? placementOf(sheet, characters) : undefined;
  const [picked, pickOffer] = useState<number>();
  // The user's arrangement of scores for each offered character, so that switching between offers
  // loses none.
  const [placed, setPlaced] = useState<Partial<Record<number, Placement['rolls']>>>({});
  const [held, hold] = useState<number>();
  const choosing = useMutation('chooseCharacter', table.id);
  const offer = picked ?? saved?.offer ?? 0;
  const rolls = placed[offer] ?? (saved?.offer === offer ? saved.rolls : AS_ROLLED);
  const character = characters[offer]!;
  const abilities = rolls.map((roll) => character[ABILITIES[roll]!]);
  const isSaved =
    saved?.offer === offer &&
    ABILITIES.every((name, place) => `${sheet?.[name].dice}` === `${abilities[place]!.dice}`);

  function pick(place: number): void {
    hold(held === undefined ? place : undefined);
    if (held === undefined || held === place) return;
    setPlaced({ ...placed, [offer]: rolls.with(held, rolls[place]!).with(place, rolls[held]!) });
    const told = (to: number, from: number): string =>
      `${diceWords.abilities[ABILITIES[to]!]} ${abilities[from]!.score}`;
    announce(`${told(held, place)}, ${told(place, held)}`);
  }

  function choose(): void {
    const order = AS_ROLLED.map(
      (roll) => ABILITIES[rolls.indexOf(roll)]!.toUpperCase() as AbilityName,
    );
    choosing.run({ id: table.id, number, offer: offer + 1, order });
  }

  return (
    <>
      {characters.length > 1 && (
        <fieldset class="variants" aria-label={words.offers}>
          {characters.map((each, at) => (
            <label key={each.seed} class="variant">
              <input
                type="radio"
                name="offer"
                checked={at === offer}
                onChange={() => pickOffer(at)}
              />
              <OfferScores character={each} />
            </label>
          ))}
        </fieldset>
      )}
      <p class="quiet">{words.placeAdvice}</p>
      <div class="scores">
        {abilities.map((ability, place) => (
          <button
            key={place}
            type="button"
            aria-pressed={place === held}
            onClick={() => pick(place)}
          >
            <Score place={place} ability={ability} />
          </button>
        ))}
      </div>
      <FailureNotice failure={choosing.refusal} />
      <button
        type="button"
        class={isSaved ? 'button idle' : 'button primary'}
        aria-disabled={isSaved || Boolean(choosing.pendingLabel)}
        onClick={() => isSaved || choose()}
      >
        {choosing.pendingLabel ?? (isSaved ? words.kept : words.keep)}
      </button>
      <ProofView entry={offers} checks={checks}>
        <Sheet number={offer + 1} character={character} canSwapScores />
      </ProofView>
    </>
  );
}
