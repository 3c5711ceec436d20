import { waitUntil } from 'cloudflare:workers';
import { handleMaybePromise } from '@whatwg-node/promise-helpers';
import type { Context, FieldMeter } from '../graphql/context.ts';
import { playerIdOf } from '../storage/player/client.ts';
import { Objects } from '../storage/rpc/objects.ts';
import { clientKey } from './address.ts';
import type { Env } from './env.ts';
import type { Identify } from './identity/identify.ts';
import { type Authentication, Session } from './identity/session.ts';
import type { Usage } from './limits/usage.ts';

/** What every plugin finds in Yoga's context. */
export interface ServerContext {
  readonly caller: Caller;
  readonly env: Env;
  waitUntil(work: Promise<unknown>): void;
}

/** The sender of one operation. The operations on a socket each have their own, and share a session. */
export class Caller {
  readonly session: Session;
  readonly request: Request;
  readonly env: Env;
  readonly usage: Usage;
  /** Undefined until `signIn` has succeeded. */
  #authentication: Authentication | undefined;
  #viewerId: string | undefined;

  constructor(
    request: Request,
    env: Env,
    identify?: Identify,
    session = new Session(request, env, identify),
  ) {
    this.session = session;
    this.request = session.request;
    this.env = env;
    this.usage = session.usage;
  }

  /**
   * A new caller for the socket's next operation. It must authenticate again, since a login can be
   * revoked at any time.
   */
  forNextOperation(): Caller {
    return new Caller(this.request, this.env, undefined, this.session);
  }

  /** Authenticates the caller. Throws if the credential is invalid. */
  signIn(): void | Promise<void> {
    return handleMaybePromise(
      () => this.session.authenticate(),
      (authentication) => {
        this.#authentication = authentication;
      },
    );
  }

  get isOperator(): boolean {
    return this.#authentication?.isOperator ?? false;
  }

  get lacksRequiredSignIn(): boolean {
    const { policy, identity } = this.#authentication ?? {};
    return policy?.requiresSignIn !== false && !identity && !this.isOperator;
  }

  /** Whose rate limits this caller counts against: the operator's, a player's or an address's. */
  get rateLimitKey(): string {
    if (this.isOperator) return 'operator';
    const identity = this.#authentication?.identity;
    if (!identity || identity.isAnonymous) return clientKey(this.request);
    // Prefer the id, which is the same whether the player was identified by name or by id. Deriving
    // it needs the PLAYERS binding.
    return (this.env.PLAYERS ? this.#findViewerId() : this.#findViewerName())!;
  }

  /** The context that resolvers are given. */
  contextWith(meter: FieldMeter): Context {
    return {
      objects: new Objects(this.env, meter, waitUntil),
      meter,
      allowsGuests: this.#authentication?.policy.allowsGuests ?? false,
      isOperator: this.isOperator,
      viewerId: this.#findViewerId,
      viewerName: this.#findViewerName,
    };
  }

  /** Computed on demand, so that a missing PLAYERS binding fails only the fields that need it. */
  readonly #findViewerId = (): string | null => {
    const player = this.#authentication?.identity?.player;
    if (player === undefined) return null;
    this.#viewerId ??= 'id' in player ? player.id : playerIdOf(this, player.name);
    return this.#viewerId;
  };

  readonly #findViewerName = (): string | null => {
    const player = this.#authentication?.identity?.player;
    return player !== undefined && 'name' in player ? player.name : null;
  };
}
