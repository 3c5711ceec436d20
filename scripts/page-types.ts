// Writes the types from which gql.tada infers the page's operations, and validates those
// operations: inference alone lets an unknown field or argument pass.
import { globSync, readFileSync, writeFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { minifyIntrospection, outputIntrospectionFile } from '@gql.tada/internal/introspection';
import { buildSchema, type DocumentNode, introspectionFromSchema, validate } from 'graphql';

const schema = buildSchema(readFileSync('schema/schema.graphql', 'utf8'));

writeFileSync(
  'src/web/page/api/introspection.d.ts',
  outputIntrospectionFile(minifyIntrospection(introspectionFromSchema(schema)), {
    fileType: '.d.ts',
    shouldPreprocess: true,
  }),
);

for (const path of globSync('src/web/page/api/*-operations.ts')) {
  const operations: Record<string, DocumentNode> = await import(pathToFileURL(path).href);
  for (const [name, operation] of Object.entries(operations)) {
    for (const { message } of validate(schema, operation)) {
      console.error(`${path}: ${name}: ${message}`);
      process.exitCode = 1;
    }
  }
}
