import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { Failure } from '../api/failure.ts';
import { useAction } from '../api/hooks.ts';
import { currentGuest, type Guest, setGuest } from '../api/player.ts';
import { ReadPlayer } from '../api/player-operations.ts';
import { send } from '../api/transport.ts';
import { assignGamesTo } from '../saved/saved-games.ts';
import { announce } from '../ui/announcer.tsx';
import { CopyButton } from '../ui/copy-button.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { FailureNotice } from '../ui/notice.tsx';
import { TextField } from '../ui/text-field.tsx';
import { words } from './words.ts';

/**
 * Extracts a guest key from pasted text, which may have other words, quotes, line breaks or
 * capitals.
 */
function keyIn(typed: string): string | undefined {
  const text = typed.replace(/[\s\p{Cf}]/gu, '').toLowerCase();
  // A damaged key is passed on too, so that the server can say what is wrong with it.
  return (/gm_[\da-f]{40}/.exec(text) ?? /gm_\w*/.exec(text))?.[0];
}

async function guestOf(typed: string, signal: AbortSignal): Promise<Guest> {
  const key = keyIn(typed);
  const viewer = key && (await send(ReadPlayer, {}, { key, signal })).viewer;
  if (!viewer) throw new Failure({ code: 'INVALID_INPUT', reason: 'NOT_A_KEY' });
  return { key, player: viewer.player };
}

/** Lets the visitor copy their guest key, or enter a key from another device. */
export function KeyCard({ guest }: { guest: Guest | null }): VNode {
  const [typed, setTyped] = useState('');
  const [found, setFound] = useState<Guest>();
  const [taken, setTaken] = useState<Guest>();
  const checking = useAction();

  function become(next: Guest): void {
    if (guest && guest.key !== next.key) assignGamesTo(guest.player.id);
    setGuest(next);
    setTaken(next);
    setTyped('');
    announce(words.nowPlaying(next.player.alias));
  }

  function submit(event: Event): void {
    event.preventDefault();
    setTaken(undefined);
    checking.run(async (signal) => {
      const next = await guestOf(typed, signal);
      const present = currentGuest();
      // Ask before replacing the current key, since this may be its only copy.
      if (present && present.key !== next.key) setFound(next);
      else become(next);
    });
  }

  return (
    <section class="card stack">
      <h2>{words.otherDevice}</h2>
      {guest && (
        <>
          <p class="quiet">{words.keyAdvice}</p>
          <div class="buttons">
            <CopyButton primary label={words.copyKey} text={guest.key} />
          </div>
        </>
      )}
      <form class="stack" onSubmit={submit}>
        <TextField label={words.keyField} value={typed} placeholder="gm_…" onInput={setTyped} />
        <FailureNotice failure={checking.failure} />
        {taken && taken.key === guest?.key && (
          <p class="notice info">{words.nowPlaying(taken.player.alias)}</p>
        )}
        <button type="submit" class="button" aria-disabled={checking.busy}>
          {words.useKey}
        </button>
      </form>
      {found && guest && (
        <Dialog
          title={words.switchTo(found.player.alias)}
          confirmLabel={words.switch}
          onConfirm={() => become(found)}
          onClose={() => setFound(undefined)}
        >
          <p>{words.switchWarning(guest.player.alias)}</p>
          <CopyButton label={words.copyPresentKey} text={guest.key} />
        </Dialog>
      )}
    </section>
  );
}
