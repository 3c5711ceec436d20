import {
  type FieldNode,
  type FragmentDefinitionNode,
  type GraphQLField,
  GraphQLIncludeDirective,
  type GraphQLObjectType,
  GraphQLSkipDirective,
  getDirectiveValues,
  getNamedType,
  Kind,
  type OperationDefinitionNode,
  type SelectionNode,
  type SelectionSetNode,
  type VariableValues,
} from 'graphql';
import { schema } from '../graphql/schema.ts';
import { enforce, LIMITS } from './limits.ts';

/** One key of a result, with every mention of it in the document merged. */
export interface PlannedField {
  readonly key: string;
  readonly nodes: readonly [FieldNode, ...FieldNode[]];
  readonly parent: GraphQLObjectType;
  readonly definition: GraphQLField;
  /** `Type.field` */
  readonly coordinate: string;
  /** Null for a scalar or an enum. */
  readonly selection: readonly PlannedField[] | null;
}

export interface Plan {
  readonly fields: readonly PlannedField[];
  readonly size: number;
}

export type Fragments = Readonly<Record<string, FragmentDefinitionNode>>;

/**
 * A valid operation's fields as a tree, with fragments expanded, or LIMIT_EXCEEDED as soon as it
 * outgrows a limit. The schema has no interface or union, so every valid fragment applies.
 */
export function planOperation(
  operation: OperationDefinitionNode,
  fragments: Fragments,
  variables: VariableValues,
): Plan {
  let size = 0;
  let aliases = 0;

  function isIncluded(node: SelectionNode): boolean {
    if (!node.directives?.length) return true;
    return (
      getDirectiveValues(GraphQLSkipDirective, node, variables)?.if !== true &&
      getDirectiveValues(GraphQLIncludeDirective, node, variables)?.if !== false
    );
  }

  function groupByKey(sets: readonly SelectionSetNode[]): Map<string, [FieldNode, ...FieldNode[]]> {
    const groups = new Map<string, [FieldNode, ...FieldNode[]]>();
    const spread = new Set<string>();
    const collect = ({ selections }: SelectionSetNode): void => {
      for (const node of selections) {
        enforce(LIMITS.selections, ++size);
        if (!isIncluded(node)) continue;
        if (node.kind === Kind.FIELD) {
          const key = (node.alias ?? node.name).value;
          if (!groups.get(key)?.push(node)) groups.set(key, [node]);
        } else if (node.kind === Kind.INLINE_FRAGMENT) {
          collect(node.selectionSet);
        } else if (!spread.has(node.name.value)) {
          spread.add(node.name.value);
          collect(fragments[node.name.value]!.selectionSet);
        }
      }
    };
    sets.forEach(collect);
    return groups;
  }

  function plan(
    parent: GraphQLObjectType,
    sets: readonly SelectionSetNode[],
    depth: number,
  ): PlannedField[] {
    enforce(LIMITS.depth, depth);
    return [...groupByKey(sets)].map(([key, nodes]) => {
      const definition = schema.getField(parent, nodes[0].name.value)!;
      if (key !== definition.name) enforce(LIMITS.aliases, ++aliases);
      const inner = nodes.flatMap((node) => node.selectionSet ?? []);
      const type = getNamedType(definition.type) as GraphQLObjectType;
      const selection = inner.length > 0 ? plan(type, inner, depth + 1) : null;
      const coordinate = `${parent.name}.${definition.name}`;
      return { key, nodes, parent, definition, coordinate, selection };
    });
  }

  const fields = plan(schema.getRootType(operation.operation)!, [operation.selectionSet], 1);
  return { fields, size };
}
