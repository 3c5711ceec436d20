import { hasPurple } from '../mastermind/rules.ts';
import { allCodes, thinOut } from './code-list.ts';
import type { Contest } from './contest.ts';
import { catalogueOf, packPlaces } from './hands.ts';
import { HitGroups } from './hit-groups.ts';
import type { Position } from './position.ts';
import { Symmetry } from './symmetry.ts';

/** A field this small often holds a code that tells all the others apart. */
const SMALL_FIELD = 24;
const STEPS_PER_GLANCE = 10;

/**
 * Ends with the leader that a trial of every legal guess would give, unless the budget runs out.
 * The contest's secrets must be all the codes that fit, lowest first.
 */
export function tryEveryGuess(position: Position, contest: Contest): void {
  const { secrets } = contest;
  if (secrets.size <= SMALL_FIELD) {
    contest.enterEach(secrets);
    // The codes that are left cannot win, so each costs at least a miss.
    if (contest.leaderCost < contest.measure.missCost) return;
  } else {
    // A fair leader from the start lets more of the others be abandoned early.
    contest.enterEach(thinOut(secrets, 3));
  }
  const symmetry = new Symmetry(position, secrets);
  if (hasPurple(position.rules)) tryCodeByCode(contest, symmetry);
  else tryHandByHand(contest, symmetry);
}

function tryCodeByCode(contest: Contest, symmetry: Symmetry): void {
  const codes = allCodes(contest.rules);
  for (let index = 0; index < codes.size && !contest.budget.isSpent; index++) {
    contest.budget.spend(STEPS_PER_GLANCE);
    if (symmetry.needsTrial(codes.pegs, index * codes.codeLength)) contest.enter(codes.at(index));
  }
}

function tryHandByHand(contest: Contest, symmetry: Symmetry): void {
  const { hands, codes, packed } = catalogueOf(contest.rules);
  const { pegs, codeLength } = codes;
  const groups = new HitGroups(contest);
  let leader = packPlaces(contest.leader, 0, codeLength);
  for (const hand of hands) {
    if (contest.budget.isSpent) return;
    if (!symmetry.bringsTraitsInOrder(pegs, hand.from * codeLength)) continue;
    const floor = groups.regroup(hand.pegs);
    for (let index = hand.from; index < hand.to && !contest.budget.isSpent; index++) {
      const guess = packed[index]!;
      // Only a lower code takes the lead on a tie.
      const limit = guess < leader ? contest.leaderCost : contest.leaderCost - 1;
      if (floor > limit) break;
      contest.budget.spend(STEPS_PER_GLANCE);
      if (!symmetry.needsTrial(pegs, index * codeLength)) continue;
      const cost = groups.costOf(guess, limit);
      if (cost > limit) continue;
      contest.record(codes.at(index), cost);
      leader = packPlaces(contest.leader, 0, codeLength);
    }
  }
}
