import { MAX_SEED_LENGTH, resolveSeed, seededSource } from '../random/seeded.ts';
import type { RandomSource } from '../random/source.ts';
import { Refusal } from '../refusal.ts';
import { constant, type Pool, plainPool } from './expression.ts';
import { pastLimit } from './limits.ts';
import { throwPool, totalOf } from './throw-pool.ts';

export const ABILITY_NAMES = [
  'strength',
  'dexterity',
  'constitution',
  'intelligence',
  'wisdom',
  'charisma',
] as const;

export type AbilityName = (typeof ABILITY_NAMES)[number];

export interface Ability {
  readonly score: number;
  readonly modifier: number;
  readonly dice: readonly number[];
  readonly dropped: number;
}

export interface Character extends Readonly<Record<AbilityName, Ability>> {
  readonly seed: string;
  readonly hitPoints: number;
}

export const MAX_PARTY_SIZE = 100;
/** Leaves room for the last member's suffix, so that every member's seed replays on its own. */
export const MAX_PARTY_SEED_LENGTH = MAX_SEED_LENGTH - `/${MAX_PARTY_SIZE}`.length;

export const DICE_PER_ABILITY = 4;
/** `4d6kh3`. */
export const ABILITY_POOL: Pool = {
  ...plainPool(constant(DICE_PER_ABILITY), 6),
  selections: [{ rule: 'kh', count: 3 }],
};

export function modifierFor(score: number): number {
  return Math.floor((score - 10) / 2);
}

export function rollAbility(source: RandomSource): Ability {
  const dice = throwPool(ABILITY_POOL, DICE_PER_ABILITY, { source, thrown: 0 });
  const score = totalOf(ABILITY_POOL, dice);
  return {
    score,
    modifier: modifierFor(score),
    dice: dice.map((die) => die.value),
    dropped: dice.find((die) => !die.kept)!.value,
  };
}

/** The character that a seed stands for. */
export function drawCharacter(seed: string, source = seededSource(seed)): Character {
  const strength = rollAbility(source);
  const dexterity = rollAbility(source);
  const constitution = rollAbility(source);
  const intelligence = rollAbility(source);
  const wisdom = rollAbility(source);
  const charisma = rollAbility(source);
  const hitPoints = 10 + constitution.modifier;
  return { seed, strength, dexterity, constitution, intelligence, wisdom, charisma, hitPoints };
}

export function rollCharacter(seed?: string | null): Character {
  return drawCharacter(resolveSeed(seed));
}

export function checkPartySize(size: number): void {
  if (size >= 1 && size <= MAX_PARTY_SIZE) return;
  const message = `A party has 1 to ${MAX_PARTY_SIZE} members, not ${size}. Choose a size in that range.`;
  if (size < 1) throw new Refusal('INVALID_INPUT', 'PARTY_TOO_SMALL', message, { limit: 1 });
  throw pastLimit('PARTY_TOO_LARGE', MAX_PARTY_SIZE, message);
}

export function rollParty(size: number, seed?: string | null): Character[] {
  checkPartySize(size);
  const partySeed = resolveSeed(seed, MAX_PARTY_SEED_LENGTH);
  return Array.from({ length: size }, (_, index) => drawCharacter(`${partySeed}/${index + 1}`));
}
