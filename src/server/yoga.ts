import { type ExecutionResult, GraphQLError, OperationTypeNode } from 'graphql';
import { createYoga, type GraphQLParams, type Plugin } from 'graphql-yoga';
import { schema } from '../graphql/schema.ts';
import { withinSize } from './body.ts';
import { Caller } from './caller.ts';
import { corsHeaders, type HeaderList } from './cors.ts';
import type { Env } from './env.ts';
import { presentError } from './errors.ts';
import { GRAPHQL_JSON, jsonResponse, PLAIN_JSON } from './json-response.ts';
import { findOperation } from './operations.ts';
import { withPersistedQuery } from './persisted-queries.ts';
import { admit, type Outcome, type Results } from './run.ts';
import { APOLLO_MULTIPART, SERVER_SENT_EVENTS, streamResponse } from './stream-response.ts';

/** One property, since Yoga copies the descriptor of each for every request. */
interface ServerContext {
  readonly exchange: { readonly caller: Caller; readonly cors: HeaderList };
}

type ServerPlugin = Plugin<object, ServerContext>;

function badRequest(message: string, status = 400, headers: HeaderList = {}): GraphQLError {
  return new GraphQLError(message, { extensions: { http: { status, headers } } });
}

const readRequests: ServerPlugin = {
  onRequestParse({ requestParser, setRequestParser }): void {
    if (requestParser === undefined) return;
    const parse = async (request: Request) => {
      try {
        return await requestParser(request);
      } catch (error) {
        // Yoga lets bad JSON in a query string through as a SyntaxError.
        if (error instanceof SyntaxError)
          throw badRequest('variables and extensions must be JSON.');
        throw error;
      }
    };
    setRequestParser((request) => {
      const sized = withinSize(request);
      return sized instanceof Promise ? sized.then(parse) : parse(sized);
    });
  },
};

function runParams(params: GraphQLParams, request: Request, caller: Caller): Outcome {
  const { query, operationName } = params;
  // The one parameter whose type Yoga does not check.
  if (typeof (operationName ?? '') !== 'string')
    throw badRequest('operationName must be a string.');
  const operation = findOperation(query!, operationName);
  if (operation.node.operation === OperationTypeNode.MUTATION && request.method !== 'POST') {
    throw badRequest('A mutation changes things, so send it by POST.', 405, { allow: 'POST' });
  }
  return admit(operation, params.variables, caller)();
}

const runOperations: ServerPlugin = {
  onParams({ params, setParams, setParamsHandler, context: { exchange } }): void {
    setParams(withPersistedQuery(params));
    setParamsHandler(({ params, request }) => runParams(params, request, exchange.caller));
  },
};

const writeResponses: ServerPlugin = {
  onResultProcess({ request, result, serverContext: { exchange }, setResultProcessor }): void {
    const outcome = result as ExecutionResult | Results;
    const accept = request.headers.get('accept')?.toLowerCase() || '*/*';
    const takesAny = accept.includes('*/*');
    const takesEvents = accept.includes('text/event-stream');
    const respondWith = (respond: () => Response): void => setResultProcessor(respond, accept);

    if (!(Symbol.asyncIterator in outcome) && (takesAny || /json|application\/\*/.test(accept))) {
      const type = accept.includes(GRAPHQL_JSON) ? GRAPHQL_JSON : PLAIN_JSON;
      respondWith(() => jsonResponse(outcome, type, exchange.cors));
    } else if (takesAny || takesEvents || accept.includes('multipart/mixed')) {
      // urql offers multipart too, but means another protocol by it.
      const apollo = accept.includes('subscriptionspec') || !(takesAny || takesEvents);
      const framing = apollo ? APOLLO_MULTIPART : SERVER_SENT_EVENTS;
      respondWith(() =>
        streamResponse(outcome, framing, exchange.cors, exchange.caller, request.signal),
      );
    } else {
      const message = 'Accept application/json, or for a subscription text/event-stream.';
      const errors = [presentError(badRequest(message, 406))];
      respondWith(() => jsonResponse({ errors }, PLAIN_JSON, exchange.cors));
    }
  },
};

// What is switched off here is done, more strictly and more cheaply, elsewhere in this folder.
const { handleRequest } = createYoga<ServerContext>({
  schema,
  plugins: [readRequests, runOperations, writeResponses],
  maskedErrors: { maskError: presentError },
  cors: false,
  graphiql: false,
  landingPage: false,
  logging: false,
  maxRequestBodySize: false,
  multipart: false,
  parserAndValidationCache: false,
  requestId: false,
});

/** Answers GraphQL over HTTP: JSON, server-sent events or multipart. */
export function answerHttp(request: Request, env: Env): Response | Promise<Response> {
  const exchange = { caller: new Caller(request, env), cors: corsHeaders(request, env) };
  return handleRequest(request, { exchange });
}
