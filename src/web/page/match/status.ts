// Works out and describes the status of a match. `side` is the index of the visitor's seat, and is
// undefined for a spectator.
import { describeGameStatus } from '../play/progress.ts';
import { isolate } from '../rooms/name.tsx';
import { words as roomWords } from '../rooms/words.ts';
import type { ListedMatch, ListedSeat, Match, Seat } from './operations.ts';
import { words } from './words.ts';

export function sideOf({ seats }: ListedMatch, playerId: string | undefined): number | undefined {
  const side = seats.findIndex(({ player }) => player !== null && player.id === playerId);
  return side < 0 ? undefined : side;
}

/** The visitor's own side comes first. */
export function sidesFrom(side: number | undefined): readonly [number, number] {
  return side === 1 ? [1, 0] : [0, 1];
}

export function isOver({ status }: ListedMatch): boolean {
  return status !== 'WAITING' && status !== 'PLAYING';
}

/**
 * Whether a rematch can still be offered: the match was played, has no rematch yet, and neither
 * player has been deleted.
 */
export function awaitsRematch(match: Match): boolean {
  const { rematch, rounds, seats } = match;
  const hasBothSides = seats.every(({ player, computer }) => player ?? computer);
  return isOver(match) && rematch === null && rounds.length > 0 && hasBothSides;
}

export function nameOf({ name, computer, player }: ListedSeat): string {
  if (computer) return words.computer;
  return player ? name : roomWords.deletedPlayer;
}

export function describeScore({ seats }: ListedMatch, side: number | undefined): string {
  return sidesFrom(side)
    .map((each) => seats[each]?.points ?? 0)
    .join('\u00a0:\u00a0');
}

export function describeResult(match: ListedMatch, side: number | undefined): string {
  if (match.status === 'CANCELLED') return words.calledOff;
  const winner = match.seats.find(({ id }) => id === match.winner?.id);
  if (!winner) return words.draw;
  const isOwn = side !== undefined && winner === match.seats[side];
  return isOwn ? words.youWin : words.wins(isolate(nameOf(winner)));
}

/** Why a match ended before its last round did, if it did. */
export function describeEarlyEnd(match: ListedMatch, side: number | undefined): string | null {
  const { status, seats, winner } = match;
  if (status !== 'RESIGNED' && status !== 'FORFEITED') return null;
  const loser = seats.findIndex(({ id }) => id !== winner?.id);
  const phrases = words.earlyEnds[status];
  return loser === side ? phrases.own : phrases.other(isolate(nameOf(seats[loser]!)));
}

export function describeTask({ next, game }: Seat): string {
  if (next === 'SET_SECRET') return words.choosing;
  return game ? describeGameStatus(game) : words.ready;
}

/**
 * The screen reader announcement for a change in a match. The visitor's own rows are announced
 * separately.
 */
export function describeMatchChanges(
  before: Match,
  match: Match,
  side: number | undefined,
): string {
  if (isOver(before)) return '';
  const moves = match.seats.map((seat, each) => {
    const earlier = before.seats[each];
    const name = isolate(nameOf(seat));
    if (!earlier) return words.joined(name);
    const hasHidden = secretsSetBy(match, each) > secretsSetBy(before, each);
    if (each === side) return hasHidden && words.ownHidden;
    if (hasHidden && !seat.computer) return words.hidden(name);
    const { game } = seat;
    return game && game.version > (earlier.game?.version ?? 0) && game.turns.length > 0
      ? `${name}: ${describeGameStatus(game)}.`
      : null;
  });
  const score = describeScore(match, side);
  return [
    ...moves,
    score !== describeScore(before, side) && `${words.score}: ${score}.`,
    match.rounds.length > before.rounds.length && words.roundBegun(match.rounds.length),
    describeEarlyEnd(match, side),
    isOver(match) && `${describeResult(match, side)}.`,
  ]
    .filter(Boolean)
    .join(' ');
}

function secretsSetBy({ rounds }: Match, side: number): number {
  return rounds.filter(({ attempts }) => attempts[1 - side]?.game).length;
}
