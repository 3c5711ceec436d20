/** The marks that a mis-scored row should have had. */
export interface Correction {
  readonly turn: number;
  readonly black: number;
  readonly white: number;
  readonly purple: number;
}

/** The fields of a GraphQL error's `extensions` that the page uses. */
export interface FailureDetails {
  readonly code: string;
  readonly reason: string;
  readonly position?: number;
  readonly limit?: number;
  readonly suspectTurns?: readonly number[];
  readonly corrections?: readonly Correction[];
}

/** Whether the error is on the server's side, so that a retry of the same request may succeed. */
export function isServerError({ code, reason }: FailureDetails): boolean {
  // A roll that was logged as void gives the same answer to every retry.
  if (reason === 'ROLL_FAILED') return false;
  return code === 'INTERNAL_SERVER_ERROR' || code === 'UNAVAILABLE';
}

/** Whether a retry could succeed. Any other failure is the server's final answer. */
export function isTransient(details: FailureDetails): boolean {
  return isServerError(details) || details.code === 'RATE_LIMITED';
}

/** A failure as plain data, which can be stored. */
export type FailureReport = Pick<Failure, 'details' | 'message'>;

/** A request that failed, and is not being retried. */
export class Failure extends Error {
  readonly details: FailureDetails;

  constructor(details: FailureDetails, message: string = details.reason) {
    super(message);
    this.details = details;
  }
}

/** A rejection handler that passes a Failure to `handle`, ignores an abort, and rethrows anything else. */
export function onFailure(signal: AbortSignal, handle: (failure: Failure) => void) {
  return (error: unknown): void => {
    if (signal.aborted) return;
    if (!(error instanceof Failure)) throw error;
    handle(error);
  };
}
