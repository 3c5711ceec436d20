// The product, with rate limits that never run out. Each answer says what it was charged.
import type { Plugin } from 'graphql-yoga';
import type { OperationMeter } from '../../../src/server/limits/meter.ts';
import { createGamemaster, type Env } from '../../../src/worker.ts';

export * from '../../../src/worker.ts';

/** Requests come one at a time. */
let units = 0;
const endless: RateLimit = { limit: async () => ({ success: ++units > 0 }) };

const useReceipt: Plugin = {
  onExecutionResult({ result, setResult, context }): void {
    const { meter } = context as { meter?: OperationMeter };
    setResult({ ...result, extensions: { points: meter?.points ?? 0, units } });
  },
};

const gamemaster = createGamemaster({ plugins: [useReceipt] });

export default {
  fetch(request: Request, env: Env): Response | Promise<Response> {
    units = 0;
    const limiters = { NEW_GAME_RATE: endless, LIGHT_WORK_RATE: endless, HEAVY_WORK_RATE: endless };
    return gamemaster.fetch(request, { ...env, ...limiters });
  },
};
