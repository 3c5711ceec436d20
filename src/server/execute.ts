// graphql-js works out each field's type, arguments and resolver anew for every value, which is most
// of what a large answer costs. This does so once for a plan. A property test holds the two alike.
import {
  defaultFieldResolver,
  type ExecutionResult,
  type GraphQLError,
  type GraphQLOutputType,
  type GraphQLResolveInfo,
  getArgumentValues,
  getNullableType,
  isLeafType,
  isListType,
  isNonNullType,
  locatedError,
  type VariableValues,
} from 'graphql';
import type { Context } from '../graphql/context.ts';
import { schema } from '../graphql/schema.ts';
import type { PlannedField } from './plan.ts';

export type Executable = (
  root: unknown,
  context: Context,
  variables: VariableValues,
) => ExecutionResult | Promise<ExecutionResult>;

interface Run {
  readonly context: Context;
  readonly variables: VariableValues;
  readonly errors: GraphQLError[];
}

type Key = string | number;
type Path = { readonly parent: Path; readonly key: Key } | null;

/** Turns a value into its part of the answer, or a promise of it. It stands at `key` in `parent`. */
type Step = (value: unknown, run: Run, parent: Path, key: Key) => unknown;

const NO_ARGUMENTS = Object.freeze({});

/** A function that runs `fields`: one after another for a mutation, else all at once. */
export function compile(fields: readonly PlannedField[], inOrder: boolean): Executable {
  const answer = inOrder ? compileInOrder(fields) : compileSelection(fields);
  return (root, context, variables) => {
    const errors: GraphQLError[] = [];
    const succeed = (data: unknown): ExecutionResult =>
      (errors.length > 0 ? { errors, data } : { data }) as ExecutionResult;
    const fail = (error: unknown): ExecutionResult => {
      errors.push(error as GraphQLError);
      return succeed(null);
    };
    try {
      const data = answer(root, { context, variables, errors }, null);
      return data instanceof Promise ? data.then(succeed, fail) : succeed(data);
    } catch (error) {
      return fail(error);
    }
  };
}

type Selection = (source: unknown, run: Run, path: Path) => unknown;

/** An object with no prototype is slow, and needed only to make an alias `__proto__` a plain key. */
function answerMaker(fields: readonly PlannedField[]): () => Record<string, unknown> {
  return fields.some(({ key }) => key === '__proto__') ? () => Object.create(null) : () => ({});
}

function compileInOrder(fields: readonly PlannedField[]): Selection {
  const newAnswer = answerMaker(fields);
  const steps = fields.map((field) => [field.key, compileField(field)] as const);
  return async (source, run, path) => {
    const answer = newAnswer();
    for (const [key, step] of steps) answer[key] = await step(source, run, path, key);
    return answer;
  };
}

function compileSelection(fields: readonly PlannedField[]): Selection {
  const newAnswer = answerMaker(fields);
  const keys = fields.map(({ key }) => key);
  const steps = fields.map(compileField);
  return (source, run, path) => {
    const answer = newAnswer();
    let waits = false;
    try {
      for (let index = 0; index < keys.length; index++) {
        const value = steps[index]!(source, run, path, keys[index]!);
        answer[keys[index]!] = value;
        waits ||= value instanceof Promise;
      }
    } catch (error) {
      if (!waits) throw error;
      return failAfter(answer, error);
    }
    return waits ? settle(answer) : answer;
  };
}

function compileItems(item: Step): Step {
  return (list, run, parent, key) => {
    const path = { parent, key };
    const answer: unknown[] = [];
    let waits = false;
    try {
      for (const each of list as readonly unknown[]) {
        const value = item(each, run, path, answer.length);
        answer.push(value);
        waits ||= value instanceof Promise;
      }
    } catch (error) {
      if (!waits) throw error;
      return failAfter(answer, error);
    }
    return waits ? settle(answer) : answer;
  };
}

/** Puts each promise's value in its place. */
async function settle(answer: object): Promise<object> {
  const values = await Promise.all(Object.values(answer));
  Object.keys(answer).forEach((key, index) => {
    (answer as Record<string, unknown>)[key] = values[index];
  });
  return answer;
}

/** Fails once the work already started has ended, so that none of it is left unhandled. */
async function failAfter(answer: object, error: unknown): Promise<never> {
  await Promise.allSettled(Object.values(answer));
  throw error;
}

function compileField(field: PlannedField): Step {
  const { definition, parent: parentType, nodes } = field;
  const resolve = definition.resolve ?? defaultFieldResolver;
  const takesArguments = definition.args.length > 0;
  // Only introspection reads `info`, and only these parts of it.
  const info = { schema, parentType, fieldName: definition.name } as GraphQLResolveInfo;
  const complete = compileValue(field, definition.type);
  return (source, run, parent, key) => {
    let value: unknown;
    try {
      const args = takesArguments
        ? getArgumentValues(definition, nodes[0], run.variables)
        : NO_ARGUMENTS;
      value = resolve(source, args, run.context, info);
    } catch (error) {
      value = Promise.reject(error);
    }
    return complete(value, run, parent, key);
  };
}

/** The spec's error handling: a fault makes the nearest nullable place null, and is reported once. */
function compileValue(field: PlannedField, type: GraphQLOutputType): Step {
  const isRequired = isNonNullType(type);
  const present = compilePresent(field, getNullableType(type));

  const fail: Step = (error, run, parent, key) => {
    const keys = [key];
    for (let path = parent; path !== null; path = path.parent) keys.unshift(path.key);
    const located = locatedError(error, field.nodes, keys);
    if (isRequired) throw located;
    run.errors.push(located);
    return null;
  };
  const later = (
    promise: Promise<unknown>,
    next: Step,
    run: Run,
    parent: Path,
    key: Key,
  ): unknown =>
    promise.then(
      (value) => next(value, run, parent, key),
      (error) => fail(error, run, parent, key),
    );
  const complete: Step = (value, run, parent, key) => {
    if (value instanceof Promise) return later(value, complete, run, parent, key);
    if (value == null) {
      return isRequired ? fail(new Error(`${field.coordinate} gave null`), run, parent, key) : null;
    }
    try {
      const answer = present(value, run, parent, key);
      return answer instanceof Promise ? later(answer, asItIs, run, parent, key) : answer;
    } catch (error) {
      return fail(error, run, parent, key);
    }
  };
  return complete;
}

const asItIs: Step = (value) => value;

function compilePresent(field: PlannedField, type: GraphQLOutputType): Step {
  if (isLeafType(type)) return (value) => type.coerceOutputValue(value);
  if (isListType(type)) return compileItems(compileValue(field, type.ofType));
  const selection = compileSelection(field.selection!);
  return (value, run, parent, key) => selection(value, run, { parent, key });
}
