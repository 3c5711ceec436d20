// A cache of seasons' public figures, which all the requests of one isolate share. It holds values
// and never promises, because the runtime can cancel a request that awaits another one's promise.
import { LRUCache } from 'lru-cache';
import type { Instant } from '../../mastermind/game.ts';
import type { Objects } from '../rpc/objects.ts';

const MAX_AGE_MS = 2000;
const POLL_INTERVAL_MS = 5;

interface Figure {
  readonly askedAt: Instant;
  status: 'loading' | 'loaded' | 'failed';
  value?: unknown;
}

const figures = new LRUCache<string, Figure>({ max: 200 });

/** Calls `load` only if no request has loaded this figure lately, or is loading it now. */
export async function cachedFigure<Value>(
  objects: Objects,
  key: string,
  load: () => Promise<Value>,
): Promise<Value> {
  const known = figures.get(key);
  if (known !== undefined && Math.abs(Date.now() - known.askedAt) < MAX_AGE_MS) {
    for (let ms = 0; known.status === 'loading' && ms < MAX_AGE_MS; ms += POLL_INTERVAL_MS) {
      await scheduler.wait(POLL_INTERVAL_MS);
    }
    if (known.status === 'loaded') return known.value as Value;
    // That read failed or hangs. The first request to notice reads again, and the others wait for it.
    if (figures.get(key) !== known) return cachedFigure(objects, key, load);
  }
  const figure: Figure = { askedAt: Date.now(), status: 'loading' };
  const loading = load();
  figures.set(key, figure);
  // Other requests may be waiting for this read, so it must finish even if this request ends first.
  objects.waitUntil(
    loading.then(
      (value) => Object.assign(figure, { status: 'loaded', value }),
      () => Object.assign(figure, { status: 'failed' }),
    ),
  );
  return loading;
}
