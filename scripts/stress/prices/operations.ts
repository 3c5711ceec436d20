// Draws an operation from the schema: one root field with any selection, to be repeated.
import { readFileSync } from 'node:fs';
import {
  buildSchema,
  type GraphQLField,
  type GraphQLNamedType,
  getNamedType,
  isAbstractType,
  isLeafType,
  isObjectType,
  isRequiredArgument,
  SchemaMetaFieldDef,
} from 'graphql';
import { type Params, times } from '../../client.ts';
import type { Values } from './values.ts';

const schema = buildSchema(readFileSync('schema/schema.graphql', 'utf8'));
const MAX_DEPTH = 7;
/** A longer field is not repeated. Repeats multiply at each level, and could exhaust the memory. */
const MAX_REPEATED_LENGTH = 20_000;

export const ROOT_FIELDS: readonly (readonly [kind: string, field: GraphQLField])[] = [
  ['query', SchemaMetaFieldDef] as const,
  ...Object.values(schema.getQueryType()!.getFields()).map((field) => ['query', field] as const),
  ...Object.values(schema.getMutationType()!.getFields()).map(
    (field) => ['mutation', field] as const,
  ),
];

/** Gives the operation with its root field asked for so many times. */
export function drawOperation(
  values: Values,
  [kind, root]: (typeof ROOT_FIELDS)[number],
): (copies: number) => Params {
  const declared: string[] = [];
  const variables: Record<string, unknown> = {};

  function fieldOf(field: GraphQLField, depth: number): string {
    const given = field.args.filter((arg) => isRequiredArgument(arg) || values.oneIn(2));
    const args = given.map(({ name, type }) => {
      const variable = `v${declared.length}`;
      // A null that has a default passes validation, and then fails wherever it is used.
      const isTrap = `${type}` === 'Boolean!' && values.oneIn(4);
      declared.push(`$${variable}: ${isTrap ? 'Boolean = true' : type}`);
      variables[variable] = isTrap ? null : values.draw(name, type, field.name);
      return `${name}: $${variable}`;
    });
    const selection = selectionOf(getNamedType(field.type), depth + 1);
    return `${field.name}${args.length > 0 ? `(${args})` : ''} ${selection}`;
  }

  function selectionOf(type: GraphQLNamedType, depth: number): string {
    if (isAbstractType(type)) {
      const cases = schema
        .getPossibleTypes(type)
        .map((each) => `... on ${each} ${selectionOf(each, depth)}`);
      return `{ ${cases.join(' ')} }`;
    }
    if (!isObjectType(type)) return '';
    const fields = Object.values(type.getFields());
    const branches =
      depth < MAX_DEPTH ? fields.filter((each) => !isLeafType(getNamedType(each.type))) : [];
    const chosen = times(values.upTo(3), () =>
      values.pick(...(branches.length > 0 && values.oneIn(2) ? branches : fields)),
    );
    const parts = chosen.flatMap((field) => {
      const isLeaf = isLeafType(getNamedType(field.type));
      if (!isLeaf && depth >= MAX_DEPTH) return '__typename';
      const text = fieldOf(field, depth);
      const alias = `${type}_${field.name}_${declared.length}_${'x'.repeat(values.oneIn(6) ? 200 : 0)}`;
      const copies = values.oneIn(3) ? values.upTo(30) : 1;
      return times(
        text.length > MAX_REPEATED_LENGTH ? 1 : copies,
        (copy) => `${alias}${copy}: ${text}`,
      );
    });
    return `{ ${parts.join(' ')} }`;
  }

  const text = fieldOf(root, 0);
  const head = declared.length > 0 ? `${kind} (${declared})` : kind;
  return (copies) => ({
    query: `${head} { ${times(copies, (copy) => `r${copy}: ${text}`).join(' ')} }`,
    variables,
  });
}
