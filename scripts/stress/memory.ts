import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { startLocalServer } from '../../src/local/server.ts';
import { ask, inParallel, times } from '../client.ts';

const STAGES = 5;
const MAX_GROWTH = 1.1;

/** Sends distinct queries, persisted ones too, and fails if the heap grows once the caches are full. */
export async function checkMemory(queries: number): Promise<void> {
  const server = startLocalServer({ inspectorPort: 0 });
  const url = new URL('/graphql', await server.ready);
  const inspector = new WebSocket(new URL('/core:user:gamemaster', await server.getInspectorURL()));
  await once(inspector, 'open');
  const inspect = (method: string): Promise<{ usedSize: number }> =>
    new Promise((resolve) => {
      inspector.onmessage = ({ data }) => {
        const { id, result } = JSON.parse(data);
        if (id !== undefined) resolve(result);
      };
      inspector.send(JSON.stringify({ id: 1, method }));
    });

  const megabytes: number[] = [];
  for (let stage = 0; stage < STAGES; stage++) {
    await inParallel(
      16,
      times(queries / STAGES, (index) => `q${stage}_${index}`),
      (name) => {
        const query = `{ ${name}: rollCharacter(seed: "${name}") { hitPoints strength { score dice } } }`;
        const sha256Hash = createHash('sha256').update(query).digest('hex');
        return ask(url, { query, extensions: { persistedQuery: { version: 1, sha256Hash } } });
      },
    );
    await inspect('HeapProfiler.takeHeapSnapshot'); // It collects the garbage first.
    megabytes.push((await inspect('Runtime.getHeapUsage')).usedSize / 1e6);
  }
  inspector.close();
  await server.dispose();
  console.log(
    `The heap over ${queries} distinct queries, in MB: ${megabytes.map((size) => size.toFixed(1)).join(', ')}`,
  );
  assert.ok(megabytes.at(-1)! < MAX_GROWTH * megabytes[1]!, 'The heap kept growing');
}
