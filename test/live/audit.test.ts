import { serverAudits } from 'graphql-http';
import { expect, test } from 'vitest';
import { endpoint } from '../support/live.ts';

test.each(serverAudits({ url: endpoint }))('GraphQL over HTTP: $name', async ({ fn }) => {
  const { status, reason } = await fn();
  expect(status, reason).toBe('ok');
});
