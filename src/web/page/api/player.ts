// The visitor's identity. They are a guest whose key this browser stores, a player whom the host
// app authenticates (as by a cookie), or anonymous.

import { signal } from '@preact/signals';
import { useLayoutEffect } from 'preact/hooks';
import { load, save } from '../storage.ts';
import { Failure } from './failure.ts';
import { CreateGuest, type Player, ReadPlayer } from './player-operations.ts';
import { send } from './transport.ts';

export const GUEST_ENTRY = 'guest';

export interface Guest {
  readonly key: string;
  readonly player: Player;
}

/**
 * True once the server has reported that guests are disabled. A stored key is then kept, but not
 * sent.
 */
export const guestsAreOff = signal(false);

/** Whether the server refuses every request from an anonymous visitor. */
export const signInIsRequired = signal(false);

/**
 * The player whom the host app authenticates without a guest key. Undefined until the server has
 * been asked.
 */
const hostPlayer = signal<Player | null | undefined>(undefined);

/** The host's cookie takes precedence over a guest key, as it does on the server. */
export function currentGuest(): Guest | null {
  return guestsAreOff.value || hostPlayer.value ? null : load<Guest>(GUEST_ENTRY);
}

export function setGuest(guest: Guest | null): void {
  save(GUEST_ENTRY, guest);
}

/** Null for an anonymous visitor, and undefined until the server has said who the visitor is. */
export function currentPlayer(): Player | null | undefined {
  return currentGuest()?.player ?? hostPlayer.value;
}

/**
 * Returns `currentPlayer`, and asks the server who that is if necessary. It never creates a guest.
 */
export function usePlayer(): Player | null | undefined {
  useLayoutEffect(() => void loadHostPlayer(), []);
  return currentPlayer();
}

let signingIn: Promise<void> | undefined;

/**
 * Returns the current player, and first creates a guest if there is none. Null if guests are
 * disabled.
 */
export async function ensurePlayer(): Promise<Player | null> {
  if (!currentPlayer()) {
    signingIn ??= signIn().finally(() => {
      signingIn = undefined;
    });
    await signingIn;
  }
  return currentPlayer() ?? null;
}

/**
 * Requests a guest key and the host app's player in parallel, to save a round trip. An unused key
 * stores nothing on the server.
 */
async function signIn(): Promise<void> {
  const [created] = await Promise.allSettled([
    guestsAreOff.value ? null : newGuest(),
    loadHostPlayer(),
  ]);
  // The host app may have authenticated the visitor, or another tab may have stored a key first.
  if (currentPlayer()) return;
  if (created.status === 'rejected') throw created.reason;
  if (created.value) setGuest(created.value);
}

/** Creates a guest key without storing it. Asking for one is also the only way to learn that guests are off. */
export async function newGuest(): Promise<Guest | null> {
  try {
    return (await send(CreateGuest, {})).createGuest;
  } catch (error) {
    const code = error instanceof Failure && error.details.code;
    // A Worker that embeds the API may have no storage for players.
    if (code !== 'FORBIDDEN' && code !== 'NOT_CONFIGURED') throw error;
    guestsAreOff.value = true;
    return null;
  }
}

let hostPlayerRequest: Promise<void> | undefined;

function loadHostPlayer(): Promise<void> {
  hostPlayerRequest ??= send(ReadPlayer, {}).then(
    ({ viewer }) => {
      hostPlayer.value = viewer?.player ?? null;
    },
    ({ details }: Failure) => {
      signInIsRequired.value = details.reason === 'SIGN_IN_REQUIRED';
      hostPlayer.value = null;
    },
  );
  return hostPlayerRequest;
}
