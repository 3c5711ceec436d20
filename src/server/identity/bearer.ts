import { looksLikeGuestKey, objectNameOfGuest } from '../../people/guest-key.ts';
import { type Identity, unauthenticated } from './identity.ts';
import { identifyByJwt } from './jwt.ts';
import type { SignInPolicy } from './settings.ts';

/** The credential in an `authorization` header. The word Bearer may be left out. */
export function credentialIn(authorization: string): string {
  return authorization.replace(/^bearer(\s+|$)/i, '');
}

/**
 * Identifies the player from the guest key or JWT in the `authorization` header. Null if there is
 * none.
 */
export function identifyBearer(
  request: Request,
  { issuer, allowsGuests }: SignInPolicy,
): Identity | null | Promise<Identity> {
  const header = request.headers.get('authorization');
  if (!header) return null;
  const credential = credentialIn(header);
  if (looksLikeGuestKey(credential)) return identifyGuest(credential, allowsGuests);
  // Another scheme, such as Basic, is meant for a proxy in front of us.
  const isOurs = credential !== header || !/\s/.test(header);
  return issuer !== null && isOurs && credential !== '' ? identifyByJwt(credential, issuer) : null;
}

function identifyGuest(key: string, allowsGuests: boolean): Identity {
  if (!allowsGuests)
    throw unauthenticated('GUESTS_OFF', 'This server does not allow guests. Sign in.');
  const name = objectNameOfGuest(key);
  if (name !== null) return { player: { name }, isAnonymous: true, expiresAt: null };
  throw unauthenticated(
    'DAMAGED_KEY',
    'This guest key is incomplete or mistyped. Copy the whole key again.',
  );
}
