import type { TransportRequest } from '@graphiql/toolkit';

const STORAGE_KEY = 'gamemaster:playground-game';

interface Started {
  readonly game?: { readonly id?: string };
  readonly token?: string;
  readonly ownerToken?: string;
}

/** `fetch`, which also keeps the id and tokens of any game that the answer shows was started. */
export async function fetchAndRemember(...request: Parameters<typeof fetch>): Promise<Response> {
  const response = await fetch(...request);
  const { data } = await response.clone().json();
  for (const field of Object.values<Started | null>(data ?? {})) {
    if (field?.token === undefined || field.game?.id === undefined) continue;
    const { game, token, ownerToken } = field;
    localStorage.setItem(STORAGE_KEY, JSON.stringify({ gameId: game.id, token, ownerToken }));
  }
  return response;
}

/** Gives `$gameId`, `$token` and `$ownerToken` the last game's values, unless they have their own. */
export function withLastGame(request: TransportRequest): TransportRequest {
  const lastGame: Record<string, string> = JSON.parse(localStorage.getItem(STORAGE_KEY) ?? '{}');
  const used = Object.entries(lastGame).filter(([name]) => request.query.includes(`$${name}`));
  return { ...request, variables: { ...Object.fromEntries(used), ...request.variables } };
}
