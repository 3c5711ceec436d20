import {
  type DocumentNode,
  GraphQLError,
  Kind,
  type OperationDefinitionNode,
  parse,
  type VariableValues,
  validate,
} from 'graphql';
import { LRUCache } from 'lru-cache';
import { schema } from '../graphql/schema.ts';
import { Refusal } from '../refusal.ts';
import { invalidRequest } from './errors.ts';
import { exceeded, LIMITS } from './limits.ts';
import { type Fragments, type Plan, planOperation } from './plan.ts';

/** One operation of a valid document. */
export interface Operation {
  readonly cacheKey: string;
  readonly document: DocumentNode;
  readonly node: OperationDefinitionNode;
  readonly fragments: Fragments;
  /** Kept from the first run, unless variables decide it. */
  readonly plan?: Plan;
}

const CACHE_BYTES = 8_000_000;

// Only what holds for any variables is kept. The sizes are generous estimates of the heap used.
const operations = new LRUCache<string, Operation>({
  maxSize: CACHE_BYTES,
  sizeCalculation: ({ cacheKey, document, plan }) =>
    1000 + 4 * cacheKey.length + 500 * (document.tokenCount ?? 0) + 500 * (plan?.size ?? 0),
});

/** The operation that a request names. Throws where its document is too large or not valid. */
export function findOperation(query: string, name: string | null | undefined): Operation {
  if (name != null && (typeof name !== 'string' || name.includes(' '))) throw noSuchOperation();
  const cacheKey = name ? `${name} ${query}` : ` ${query}`;
  const known = operations.get(cacheKey);
  if (known !== undefined) return known;

  const document = readDocument(query);
  const fragments = document.definitions.filter((node) => node.kind === Kind.FRAGMENT_DEFINITION);
  const [node, other] = document.definitions
    .filter((node) => node.kind === Kind.OPERATION_DEFINITION)
    .filter((node) => !name || node.name?.value === name);
  if (node === undefined || other !== undefined) throw noSuchOperation();
  const byName = Object.fromEntries(fragments.map((fragment) => [fragment.name.value, fragment]));
  const operation = { cacheKey, document, node, fragments: byName };
  operations.set(cacheKey, operation);
  return operation;
}

export function planFor(operation: Operation, variables: VariableValues): Plan {
  if (operation.plan !== undefined) return operation.plan;
  const plan = planOperation(operation.node, operation.fragments, variables);
  if (!plan.conditional) operations.set(operation.cacheKey, { ...operation, plan });
  return plan;
}

function readDocument(query: string): DocumentNode {
  try {
    const document = parse(query, { maxTokens: LIMITS.tokens.most });
    const errors = validate(schema, document, undefined, { maxErrors: 10 });
    if (errors.length === 0) return document;
    throw new AggregateError(
      errors.map((error) => invalidRequest(error, 'GRAPHQL_VALIDATION_FAILED')),
    );
  } catch (error) {
    // The parser recurses, so nesting by the thousand overflows the stack before it is measured.
    if (error instanceof RangeError) throw exceeded(LIMITS.depth);
    if (!(error instanceof GraphQLError)) throw error;
    if (error.message.includes(`more than ${LIMITS.tokens.most} tokens`))
      throw exceeded(LIMITS.tokens);
    throw invalidRequest(error, 'GRAPHQL_PARSE_FAILED');
  }
}

function noSuchOperation(): Refusal {
  const message = 'Set operationName to the name of exactly one operation in the document.';
  return new Refusal('INVALID_INPUT', 'UNKNOWN_OPERATION', message);
}
