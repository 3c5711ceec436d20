import { readFileSync } from 'node:fs';
import { buildSchema, type GraphQLObjectType, getNamedType, isObjectType } from 'graphql';
import { uniformBelow } from '../../../src/random/source.ts';
import { random } from './games.ts';

const schema = buildSchema(readFileSync('schema/schema.graphql', 'utf8'));

/**
 * A selection of all of a type's fields, or of a random half. Reviews and matches are benchmarked
 * elsewhere.
 */
export function selectionOf(typeName: string, which: 'all' | 'drawn'): string {
  const fields = Object.values((schema.getType(typeName) as GraphQLObjectType).getFields()).filter(
    ({ name, args }) => !['review', 'match'].includes(name) && args.length === 0,
  );
  const chosen = fields.filter(() => which === 'all' || uniformBelow(random, 2) === 0);
  if (chosen.length === 0) return selectionOf(typeName, which);
  const parts = chosen.map(({ name, type }) => {
    const inner = getNamedType(type);
    return isObjectType(inner) ? `${name} ${selectionOf(inner.name, which)}` : name;
  });
  return `{ ${parts.join(' ')} }`;
}

/** Whether `part` has at least one field, and agrees with `whole` on each that it has. */
export function agrees(part: unknown, whole: unknown): boolean {
  if (typeof part !== 'object' || part === null || whole == null) return part === whole;
  if (Array.isArray(whole) && (part as unknown[]).length !== whole.length) return false;
  const entries = Object.entries(part);
  return (
    (entries.length > 0 || Array.isArray(whole)) &&
    entries.every(([key, value]) => agrees(value, (whole as Record<string, unknown>)[key]))
  );
}
