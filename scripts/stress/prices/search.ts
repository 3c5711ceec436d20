// Looks for operations that keep the limits, and still cost much more than their price.
import assert from 'node:assert/strict';
import { BYTES_PER_POINT } from '../../../src/graphql/price.ts';
import { seededSource } from '../../../src/random/seeded.ts';
import { LIMITS } from '../../../src/server/limits/limits.ts';
import { ask, type Params, post } from '../../client.ts';
import { bundleWorker, startWorkerd, type Workerd } from '../../workerd.ts';
import { drawOperation, ROOT_FIELDS } from './operations.ts';
import { createTestData } from './test-data.ts';
import { Values } from './values.ts';

const MAX_PRICE_RATIO = 3;
/** Below this price, noise and the fixed cost of a request would be mistaken for a field's cost. */
const MIN_POINTS = 10_000;
const WANTED_POINTS = 150_000;
/** An operation of more than about 50 ms must count against a rate limit. */
const MAX_FREE_MICROSECONDS = MAX_PRICE_RATIO * 50_000;
/** These run as a stranger, since they would destroy the data that other operations read. */
const DESTRUCTIVE = /^(delete|leave|remove|resign|giveUp|transfer)/;

interface Finding {
  readonly field: string;
  readonly params: Params;
  /** 0 for an operation that was refused before it ran. */
  readonly points: number;
  /** How many units it counted against rate limits. */
  readonly units: number;
  readonly bytes: number;
  readonly cpu: number;
}

const priceOf = ({ points }: Finding): number => Math.max(points, MIN_POINTS);

/** What is measured, and the most that it may be. */
const MEASURES: Record<string, readonly [(finding: Finding) => number, number]> = {
  'µs of CPU for a point': [
    (each) => (each.points > 0 ? each.cpu / priceOf(each) : 0),
    MAX_PRICE_RATIO,
  ],
  'bytes for a point': [(each) => each.bytes / priceOf(each), MAX_PRICE_RATIO * BYTES_PER_POINT],
  'µs of CPU on no rate limit': [({ cpu, units }) => (units > 0 ? 0 : cpu), MAX_FREE_MICROSECONDS],
};

let sent = 0;

async function run(server: Workerd, field: string, params: Params): Promise<Finding> {
  // A new comment each time makes the query miss the server's document cache.
  const query = `${params.query} # ${sent++}`;
  if (Buffer.byteLength(JSON.stringify(params)) > LIMITS.bytes.max) {
    return { field, params, points: 0, units: 0, cpu: 0, bytes: 0 };
  }
  const start = server.cpuMicroseconds();
  const result = await post(server.url, { ...params, query });
  const cpu = server.cpuMicroseconds() - start;
  const bug = result.errors?.find(({ extensions }) => extensions.code === 'INTERNAL_SERVER_ERROR');
  assert.equal(bug, undefined, `A bug was met by ${JSON.stringify(params).slice(0, 2000)}`);
  const { points = 0, units = 0 } = (result as { extensions?: Partial<Finding> }).extensions ?? {};
  return { field, params, points, units, cpu, bytes: Buffer.byteLength(JSON.stringify(result)) };
}

/** Repeats its root field until it is large, or as nearly as the limits allow. */
async function runLarge(
  server: Workerd,
  field: string,
  withCopies: (copies: number) => Params,
): Promise<Finding[]> {
  const findings = [await run(server, field, withCopies(1))];
  const { points } = findings[0]!;
  let copies = points === 0 ? 0 : Math.min(500, Math.floor(WANTED_POINTS / points));
  for (; copies > 1; copies = Math.floor(copies / 3)) {
    findings.push(await run(server, field, withCopies(copies)));
    if (findings.at(-1)!.points > 0) break;
  }
  return findings;
}

/** Cold code, garbage collection and a busy machine only add time, so the fastest run counts. */
async function confirmed(server: Workerd, finding: Finding): Promise<Finding> {
  const looksCostly = (each: Finding): boolean =>
    Object.values(MEASURES).some(([measure, most]) => measure(each) > most / 2);
  let least = finding;
  for (let tries = 0; tries < 4 && looksCostly(least); tries++) {
    const again = await run(server, finding.field, finding.params);
    if (again.cpu < least.cpu) least = again;
  }
  return least;
}

export async function findUnderpricedOperations(operations: number, seed: string): Promise<void> {
  const server = await startWorkerd(bundleWorker('scripts/stress/prices/priced-worker.ts'));
  const random = seededSource(seed);
  const data = await createTestData(server.url, random);
  const stranger = await ask<{ key: string }>(server.url, {
    query: 'mutation { createGuest { key } }',
  });
  const values = new Values(random, data);
  const findings: Finding[] = [];
  for (let count = 0; count < operations; count++) {
    // Queries are drawn twice as often as mutations, since they give most of the large answers.
    const root = values.pick(
      ...ROOT_FIELDS.filter(([kind]) => (kind === 'query') === count % 3 > 0),
    );
    const { name } = root[1];
    const credential = DESTRUCTIVE.test(name) ? stranger.key : data.credential;
    const operation = drawOperation(values, root);
    const found = await runLarge(server, name, (copies) => ({ ...operation(copies), credential }));
    for (const finding of found) findings.push(await confirmed(server, finding));
  }
  await server.stop();

  const large = findings.filter(({ points }) => points >= MIN_POINTS);
  console.log(`${findings.length} drawn operations, ${large.length} of them large. The worst:`);
  assert.ok(large.length > operations / 4, 'Too few operations were admitted');
  const failures = Object.entries(MEASURES).flatMap(([name, [measure, most]]) => {
    const ranked = findings.toSorted((one, other) => measure(other) - measure(one));
    console.log(`  ${measure(ranked[0]!).toFixed(1)} ${name}, by ${ranked[0]!.field}`);
    return ranked
      .filter(
        (each, place) =>
          measure(each) > most && ranked.findIndex(({ field }) => field === each.field) === place,
      )
      .map(
        (each) =>
          `${measure(each).toFixed(1)} ${name}, at ${each.points} points: ${describe(each)}`,
      );
  });
  assert.ok(failures.length === 0, failures.join('\n\n'));
}

function describe({ params }: Finding): string {
  const shortened = (text: string): string => text.replace(/(.{1,6}?)\1{9,}/g, '$1…').slice(0, 600);
  return `${shortened(params.query)} with ${shortened(JSON.stringify(params.variables))}`;
}
