import { expect, inject } from 'vitest';

/** The running server that all live tests share. */
export const origin = inject('origin');
export const endpoint = `${origin}/graphql`;

/** The data of an operation that must succeed. */
export async function ask(query, variables = {}, url = endpoint) {
  const response = await fetch(url, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify({ query, variables }),
  });
  const { data, errors } = await response.json();
  expect(errors).toBeUndefined();
  return data;
}
