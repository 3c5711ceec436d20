import { type Peg, type RulesInput, StartGame } from '../api/game-operations.ts';
import { request } from '../api/request.ts';
import { FIRST_CHOICE, type RulesChoice } from '../board/rules-picker.tsx';
import { links, navigate } from '../route.ts';
import { type Update, useStored } from '../storage.ts';
import { remember } from './saved-games.ts';

/** The rules last chosen for a new game. */
export function useRulesChoice(): [RulesChoice, Update<RulesChoice>] {
  return useStored('rules', FIRST_CHOICE);
}

/** Starts a game and opens it: to play, or with a secret of one's own, to watch. */
export async function startGame(
  signal: AbortSignal,
  rules: RulesInput,
  secret?: Peg[],
): Promise<void> {
  const answer = await request(StartGame, { rules, secret: secret && { pegs: secret } }, signal);
  const { game, token, ownerToken } = answer.startGame!;
  remember(game, { token, ownerToken, secret, playing: !secret });
  navigate(secret ? links.watch(game.id) : links.play(game.id, token));
}
