import { effect } from '@preact/signals';
import { Failure, isTransient } from '../api/failure.ts';
import {
  DeleteGame,
  GiveUp,
  Guess,
  type Peg,
  ReadGame,
  type RulesInput,
  StartDaily,
  StartGame,
} from '../api/game-operations.ts';
import { ensurePlayer } from '../api/player.ts';
import { sameCode } from '../board/editor/draft.ts';
import type { Attempt } from '../mutations/attempt.ts';
import { links } from '../route.ts';
import { knownGame } from '../saved/boards.ts';
import { acceptGame, removeSavedGame, saveGame } from '../saved/saved-games.ts';

export interface NewGame {
  readonly rules: RulesInput;
  readonly secret?: Peg[];
}

interface GameAccess {
  readonly gameId: string;
  /** Not needed if the visitor is the game's player. */
  readonly token?: string;
}

interface Row extends GameAccess {
  readonly turn: number;
  readonly pegs: Peg[];
}

/** Returns the link to play the game or, if the visitor set its secret, the link to watch it. */
async function startGame({ rules, secret }: NewGame, attempt: Attempt): Promise<string> {
  const player = attempt.guest?.player ?? (await ensurePlayer());
  // Without a player there is no idempotency key, so a retry after a reload could start a second game.
  if (!player && !attempt.unstored) throw new Failure({ code: 'NOT_SENT', reason: 'UNANSWERED' });
  const idempotencyKey = player && attempt.key;
  const variables = { rules, secret: secret && { pegs: secret }, idempotencyKey };
  const answer = await attempt.request(StartGame, variables, { once: player === null });
  const { game, token, ownerToken } = answer.startGame!;
  saveGame(game, { token, ownerToken, secret, playing: !secret, ownerId: player?.id });
  return secret ? links.watch(game.id) : links.play(game.id, token);
}

async function startDaily({ date }: { date: string }, { request }: Attempt): Promise<void> {
  const { game } = (await request(StartDaily, { date })).startDaily!;
  saveGame(game, { ownerId: game.player?.id, playing: true });
}

/**
 * Sending `turn` makes a retry idempotent. The request ends as soon as the game shows that turn,
 * even if a subscription or another tab delivered it.
 */
async function guess(row: Row, attempt: Attempt): Promise<void> {
  const playedCode = (): Peg[] | undefined => knownGame(row.gameId)?.turns[row.turn - 1]?.code.pegs;
  const shown = new AbortController();
  const stopWatching = effect(() => {
    if (playedCode()) shown.abort();
  });
  const signal = AbortSignal.any([attempt.signal, shown.signal]);
  try {
    acceptGame((await attempt.request(Guess, row, { signal })).guess!.game);
  } catch (error) {
    // A refusal often means that the game was played on elsewhere, so refetch it.
    if (error instanceof Failure && !isTransient(error.details)) {
      const { game } = await attempt.request(ReadGame, { id: row.gameId });
      if (game) acceptGame(game);
    }
    if (!playedCode()) throw error;
  } finally {
    stopWatching();
  }
  if (!sameCode(row.pegs, playedCode() ?? row.pegs)) {
    throw new Failure({ code: 'TURN_CONFLICT', reason: 'TURN_ALREADY_PLAYED' });
  }
}

async function giveUp(access: GameAccess, { request }: Attempt): Promise<void> {
  acceptGame((await request(GiveUp, access)).giveUp!.game);
}

export async function deleteGame(
  owned: { readonly gameId: string; readonly ownerToken?: string },
  { request }: Attempt,
): Promise<void> {
  await request(DeleteGame, owned);
  removeSavedGame(owned.gameId);
}

export const gameHandlers = {
  startGame,
  hideSecret: startGame,
  startDaily,
  guess,
  giveUp,
  delete: deleteGame,
} as const;
