import { GraphQLError, type GraphQLErrorExtensions } from 'graphql';
import { Refusal } from '../refusal.ts';

/** Tokens, salts and game ids are all long runs of hex. */
const LONG_HEX = /[0-9a-f]{32,}/gi;

/** A fault in an HTTP request, in the form in which Yoga throws its own. */
export function badRequest(message: string, status = 400, headers = {}): GraphQLError {
  return new GraphQLError(message, { extensions: { http: { status, headers } } });
}

/** A fault in the request that GraphQL itself found, in the contract's terms. */
export function invalidRequest(error: GraphQLError, reason: string): GraphQLError {
  const { http } = error.extensions;
  // These messages quote the request, and apps log them.
  const message = error.message.replace(LONG_HEX, '…');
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

/** Logs where a fault happened, and its message up to the first thing that it quotes. */
export function logFault(fault: unknown): void {
  const { name, message, stack = '' } = fault instanceof Error ? fault : new Error('Not an Error');
  console.error(
    JSON.stringify({
      fault: name,
      message: message.replace(/["{[].*/s, '…').replace(LONG_HEX, '…'),
      stack: stack.slice(stack.indexOf(message) + message.length).match(/(?<=^\s+at ).*/gm),
    }),
  );
}

/** The errors for a request that was refused before it ran. */
export function presentErrors(thrown: unknown): GraphQLError[] {
  return (thrown instanceof AggregateError ? thrown.errors : [thrown]).map(presentError);
}
