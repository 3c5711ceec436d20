// Only a real server cancels a request's unfinished calls once it has been answered.
import { expect, test } from 'vitest';
import { endpoint } from '../support/live.ts';

const send = (query) =>
  fetch(endpoint, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify({ query }),
  });

test('a request that ends before its read of the leaderboard does not affect the next', async () => {
  for (let size = 71; size <= 80; size++) {
    const page = `standings(first: ${size}) { nodes { rank } }`;
    // The bad cursor makes `season` null at once, so the response does not wait for the good page.
    const failing = await send(
      `{ season { ${page} bad: standings(after: "?") { nodes { rank } } } }`,
    );
    expect((await failing.json()).data).toEqual({ season: null });

    const next = await send(`{ season { ${page} } }`);
    expect(next.status).toBe(200);
    expect(await next.json()).toEqual({
      data: { season: { standings: { nodes: expect.any(Array) } } },
    });
  }
});
