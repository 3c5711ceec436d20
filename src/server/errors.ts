import { GraphQLError, type GraphQLErrorExtensions } from 'graphql';
import { logFault, withoutKeys } from '../log.ts';
import { Refusal } from '../refusal.ts';

/** A fault in an HTTP request, in the form in which Yoga throws its own. */
export function badRequest(message: string, status = 400, headers = {}): GraphQLError {
  return new GraphQLError(message, { extensions: { http: { status, headers } } });
}

/** A fault in the request that GraphQL itself found, in the contract's terms. */
export function invalidRequest(error: GraphQLError, reason: string): GraphQLError {
  const { http } = error.extensions;
  // These messages quote the request, and apps log them.
  const message = withoutKeys(error.message);
  return reworded(error, message, { code: 'INVALID_INPUT', reason, ...(http ? { http } : {}) });
}

/** What a client may be told of anything thrown. What was not expected is logged and masked. */
export function presentError(thrown: unknown): GraphQLError {
  const located = thrown instanceof GraphQLError ? thrown : undefined;
  if (located?.extensions.reason !== undefined && !located.originalError) return located;
  const cause = located?.originalError ?? thrown;
  if (cause instanceof Refusal) {
    if (cause.cause !== undefined) logFault(cause.cause);
    return reworded(located, cause.message, { ...cause.extensions });
  }
  if (cause instanceof GraphQLError) {
    // Yoga's objections carry an HTTP status; one to an argument points into the document.
    if (cause.extensions.http) return invalidRequest(cause, 'BAD_REQUEST');
    if (cause.nodes) return invalidRequest(located ?? cause, 'INVALID_ARGUMENT');
  }
  logFault(cause);
  return reworded(located, 'Something went wrong on our side. It has been logged.', {
    code: 'INTERNAL_SERVER_ERROR',
    reason: 'UNEXPECTED_ERROR',
  });
}

function reworded(
  place: GraphQLError | undefined,
  message: string,
  extensions: GraphQLErrorExtensions,
): GraphQLError {
  const { nodes, source, positions, path } = place ?? {};
  return new GraphQLError(message, { nodes, source, positions, path, extensions });
}

/** The errors for a request that was refused before it ran. */
export function presentErrors(thrown: unknown): GraphQLError[] {
  return (thrown instanceof AggregateError ? thrown.errors : [thrown]).map(presentError);
}
