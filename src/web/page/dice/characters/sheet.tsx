import type { VNode } from 'preact';
import type { Ability, Character, Method } from '../../api/dice-operations.ts';
import { formatChance } from '../../language.ts';
import { ColumnTitles } from '../../ui/column-titles.tsx';
import { Die } from '../die.tsx';
import { words } from '../words.ts';
import { commonSides, droppedPlaces } from './ability-dice.ts';
import { describeMethod, isUsualMethod } from './method.tsx';

export const ABILITIES = Object.keys(words.abilities) as (keyof typeof words.abilities)[];

export function describeCharacter(character: Character): string {
  const scores = ABILITIES.map((name) => `${words.abilities[name]} ${character[name].score}`);
  return [...scores, `${words.hitPoints} ${character.hitPoints}`].join(', ');
}

export function formatModifier(modifier: number): string {
  return modifier < 0 ? `−${-modifier}` : `+${modifier}`;
}

interface Props {
  readonly number: number;
  readonly character: Character;
  /**
   * Set at a table, where swapping scores can change the hit points. They are then labelled "as
   * rolled".
   */
  readonly canSwapScores?: boolean;
}

export function Sheet({ number, character, canSwapScores }: Props): VNode {
  const { percentile, method, rejectedSets } = character;
  const share = percentile / 100;
  const isUsual = isUsualMethod(method);
  return (
    <article class="card stack sheet" data-lead>
      <div class="sheet-head">
        <h2>{words.character(number)}</h2>
        <p class="badge">
          {canSwapScores ? words.hitPointsAsRolled : words.hitPoints}{' '}
          <strong>{character.hitPoints}</strong>
        </p>
      </div>
      <table>
        <ColumnTitles titles={words.columns} />
        <tbody>
          {ABILITIES.map((name) => (
            <AbilityRow
              key={name}
              name={words.abilities[name]}
              ability={character[name]}
              method={method}
            />
          ))}
        </tbody>
      </table>
      <p class="percentile quiet" style={{ '--share': share }}>
        {(isUsual ? words.percentile : words.housePercentile)(formatChance(share))}
      </p>
      {!isUsual && (
        <p class="quiet">
          {[describeMethod(method), rejectedSets > 0 && words.rejected(rejectedSets)]
            .filter(Boolean)
            .join(' · ')}
        </p>
      )}
    </article>
  );
}

interface AbilityProps {
  readonly name: string;
  readonly ability: Ability;
  readonly method: Method;
}

function AbilityRow({ name, ability, method }: AbilityProps): VNode {
  const { dice, dropped, score, modifier } = ability;
  const places = droppedPlaces(method.dice, ability);
  const sides = commonSides(method.dice);
  return (
    <tr>
      <th scope="row">{name}</th>
      <td>
        <span class="dice-list">
          {dice.map((value, at) => (
            <Die key={at} sides={sides} value={value} kept={!places?.includes(at)} />
          ))}
        </span>
        {!places && <span class="quiet">{words.droppedSum(dropped)}</span>}
      </td>
      <td class="score">{score}</td>
      <td>{formatModifier(modifier)}</td>
    </tr>
  );
}
