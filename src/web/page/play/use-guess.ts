import { useLayoutEffect, useState } from 'preact/hooks';
import { Failure, onFailure } from '../api/failure.ts';
import { type Game, Guess, type Peg, ReadGame } from '../api/game-operations.ts';
import { request } from '../api/request.ts';
import { type Draft, emptyDraft, samePeg } from '../board/draft.ts';
import { type Editor, useEditor } from '../board/use-editor.ts';
import { useStored } from '../storage.ts';
import { draftKey, remember } from './saved-games.ts';
import { rowsOf } from './use-game.ts';

interface Sent {
  readonly turn: number;
  readonly pegs: Peg[];
}

/** Kept in storage, so that a reload loses neither a half-built row nor one that is on its way. */
interface OpenRow {
  readonly draft: Draft;
  readonly sent?: Sent;
}

export interface Player {
  readonly game: Game;
  readonly token: string;
  accept(game: Game): void;
}

/** Builds the next row, and sends it until the game shows that row as played. */
export function useGuess({ game, token, accept }: Player): { editor: Editor; failure?: Failure } {
  const { id, rules, turns } = game;
  const blank: OpenRow = { draft: emptyDraft(rules) };
  const [{ draft, sent }, update] = useStored(draftKey(id), blank);
  const [failure, setFailure] = useState<Failure>();
  const played = sent && turns[sent.turn - 1];

  function handBack(reason: Failure): void {
    setFailure(reason);
    update((row) => ({ draft: row.draft }));
  }

  // With `turn`, the server knows a resend for what it is, however often and however late.
  async function send(row: Sent, signal: AbortSignal): Promise<void> {
    try {
      const { guess } = await request(Guess, { gameId: id, token, ...row }, signal);
      accept(guess!.game);
      remember(guess!.game, { token });
    } catch (thrown) {
      if (!(thrown instanceof Failure)) throw thrown;
      // A refusal often means that the game went on elsewhere, and this page is behind.
      const fresh = await request(ReadGame, { id }, signal);
      if (fresh.game) accept(fresh.game);
      throw thrown;
    }
  }

  // biome-ignore lint/correctness/useExhaustiveDependencies: other renders must not send the row again
  useLayoutEffect(() => {
    if (!sent) return;
    if (!played) {
      const sending = new AbortController();
      send(sent, sending.signal).catch(onFailure(sending.signal, handBack));
      return () => sending.abort();
    }
    if (played.code.pegs.every((peg, at) => samePeg(peg, sent.pegs[at]))) update(() => blank);
    else handBack(new Failure({ code: 'TURN_CONFLICT', reason: 'TURN_ALREADY_PLAYED' }));
  }, [sent, played === undefined]);

  const editor = useEditor({
    rules,
    draft,
    earlier: rowsOf(game).map(({ pegs }) => pegs),
    locked: sent !== undefined,
    onChange: (next) => update(() => ({ draft: next })),
    onConfirm(pegs): void {
      setFailure(undefined);
      update(() => ({ draft, sent: { turn: turns.length + 1, pegs } }));
    },
  });
  return { editor, failure };
}
