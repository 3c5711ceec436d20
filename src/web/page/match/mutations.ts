import { Failure } from '../api/failure.ts';
import type { Peg, RulesInput } from '../api/game-operations.ts';
import { type Attempt, simpleHandler } from '../mutations/attempt.ts';
import { links } from '../route.ts';
import {
  CallOffMatch,
  ClaimMatch,
  type ComputerLevel,
  CreateMatch,
  JoinMatch,
  type Match,
  ReadMatch,
  Rematch,
  ResignMatch,
  SetSecret,
} from './operations.ts';

export interface MatchSettings {
  readonly rules: RulesInput;
  readonly rounds: number;
  /** Null for a match against a person. */
  readonly computer: ComputerLevel | null;
  readonly name?: string;
}

/** Returns the match's address. */
async function createMatch(settings: MatchSettings, { key, request }: Attempt): Promise<string> {
  return links.match((await request(CreateMatch, { ...settings, key })).createMatch!.match.id);
}

/** Returns the match's address. */
async function joinMatch(
  seat: { readonly invitation: string; readonly name?: string },
  { request }: Attempt,
): Promise<string> {
  return links.match((await request(JoinMatch, seat)).joinMatch!.match.id);
}

/**
 * The secret is never stored in the browser. After a reload it cannot be sent, so this only checks
 * whether the server received it.
 */
async function setSecret(
  { id, round, side }: { readonly id: string; readonly round: number; readonly side: number },
  { request, unstored }: Attempt,
): Promise<Match> {
  if (unstored) {
    const secret = { pegs: unstored as Peg[] };
    return (await request(SetSecret, { id, round, secret })).setSecret!.match;
  }
  const { match } = await request(ReadMatch, { id });
  if (match?.rounds[round - 1]?.attempts[1 - side]?.game) return match;
  throw new Failure({ code: 'NOT_SENT', reason: 'CODE_NOT_KEPT' });
}

async function claim(match: { readonly id: string }, { request }: Attempt): Promise<Match> {
  return (await request(ClaimMatch, match)).claimMatch!.match;
}

/** Offers or accepts a rematch, and returns its address. */
async function rematch(match: { readonly id: string }, { request }: Attempt): Promise<string> {
  return links.match((await request(Rematch, match)).rematch!.match.id);
}

export const matchHandlers = {
  createMatch,
  joinMatch,
  setSecret,
  claim,
  rematch,
  resign: simpleHandler(ResignMatch),
  callOff: simpleHandler(CallOffMatch),
} as const;
