import type { TadaDocumentNode } from 'gql.tada';
import { Failure } from './failure.ts';
import { currentGuest, ensurePlayer, type Guest, guestsAreOff, setGuest } from './player.ts';
import { type RequestOptions, send } from './transport.ts';

interface Options extends RequestOptions {
  /**
   * Sends as this guest. It is the one who confirmed the mutation, even if another key has been
   * entered since.
   */
  readonly asGuest?: Guest | null;
}

/**
 * Sends an operation with the visitor's credential. If authentication fails, the server has run
 * nothing, so the credential is created or dropped as needed and the request is retried.
 */
export async function request<Data, Variables>(
  operation: TadaDocumentNode<Data, Variables>,
  variables: NoInfer<Variables>,
  { asGuest, ...options }: Options = {},
): Promise<Data> {
  const key = currentGuest()?.key;
  if (asGuest && key !== undefined && key !== asGuest.key) {
    return send(operation, variables, { ...options, key: asGuest.key });
  }
  try {
    return await send(operation, variables, { ...options, key });
  } catch (error) {
    if (!(error instanceof Failure) || error.details.code !== 'UNAUTHENTICATED') throw error;
    if (key === undefined) await ensurePlayer();
    else if (error.details.reason === 'GUESTS_OFF') guestsAreOff.value = true;
    else if (error.details.reason === 'DAMAGED_KEY' && currentGuest()?.key === key) setGuest(null);
    if (currentGuest()?.key === key) throw error;
    return request(operation, variables, options);
  }
}
