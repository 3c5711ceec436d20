import { afterAll, beforeAll, describe, test, vi } from 'vitest';
import { faults, startBadNetwork } from './bad-network.ts';
import { deviceOf } from './guest.ts';
import { createWorkshop } from './recipes.ts';

// Nearly all the time goes in the recipe's own pauses and timeouts, so the tests wait together.
vi.setConfig({ maxConcurrency: 50 });
const PATIENT = { timeout: 60_000 };

const workshop = createWorkshop();
beforeAll(workshop.compileForRelay);
afterAll(workshop.remove);

async function openApp(library, { onTestFinished }, ...firstFaults) {
  const network = await startBadNetwork();
  onTestFinished(network.close);
  network.ahead.push(...firstFaults);
  const app = await workshop.open(library, network.origin);
  return { app, network, elsewhere: deviceOf(app.stored.guestKey) };
}

async function openGame(library, context) {
  const { app, network, elsewhere } = await openApp(library, context);
  const game = await elsewhere.start();
  const seen = [];
  /** Waits until the subscription's last event is this version, or its end. */
  const sees = (last) => context.expect.poll(() => seen.at(-1), PATIENT).toBe(last);
  async function watch() {
    const watching = app.watch({ gameId: game.gameId }, (event) =>
      seen.push(event.version ?? event),
    );
    context.onTestFinished(() => watching.unsubscribe());
    await sees(1);
    return watching;
  }
  return { app, network, ...game, seen, sees, watch };
}

/** Holds back the next reply. `isHeld` resolves once the server has sent it. */
function holdReply(network) {
  const [held, released] = [Promise.withResolvers(), Promise.withResolvers()];
  network.ahead.push(
    faults.delayReply(() => {
      held.resolve();
      return released.promise;
    }),
  );
  return { isHeld: held.promise, release: released.resolve };
}

describe.concurrent.for(['apollo', 'urql', 'relay'])('the recipe for %s', (library) => {
  test('signs in as a guest, and is the same player after a restart', async (context) => {
    const { app, network, elsewhere } = await openApp(library, context, faults.loseReply);
    const restarted = await workshop.open(library, network.origin, app.stored);
    const { startGame } = await restarted.mutate('Start', { key: 'first' });
    context.expect(await elsewhere.gameIds()).toEqual([startGame.game.id]);
  });

  test('starts one game and plays one row, whatever becomes of the replies', async (context) => {
    const { app, network, elsewhere } = await openApp(library, context);
    network.ahead.push(faults.dropRequest, faults.loseReply, faults.cutReply);
    const gameId = (await app.mutate('Start', { key: 'first' })).startGame.game.id;
    network.ahead.push(faults.swallowReply, faults.badGateway);
    const { guess } = await app.mutate('Guess', { gameId, text: '1122', turn: 1 });
    context.expect(network.ahead).toEqual([]);
    context.expect(await elsewhere.gameIds()).toEqual([gameId]);
    context
      .expect(guess.game)
      .toMatchObject({ version: 2, turns: [{ code: { text: 'red red green green' } }] });
  });

  test('waits as long as a 429 or a 503 asks, and then sends again', async (context) => {
    const { app, network, row } = await openGame(library, context);
    network.ahead.push(faults.busy(429, 'RATE_LIMITED'), faults.busy(503, 'UNAVAILABLE'));
    context.expect((await app.mutate('Guess', row(1))).guess.game.version).toBe(2);
    const [first, second, third] = network.arrivals.slice(-3);
    context.expect(Math.min(second - first, third - second)).toBeGreaterThanOrEqual(1000);
  });

  test('passes on a refusal, and does not send it again', async (context) => {
    const { app, network, row } = await openGame(library, context);
    network.arrivals.length = 0;
    await context.expect(app.mutate('Guess', row(2))).rejects.toBe('TURN_CONFLICT');
    context.expect(network.arrivals).toHaveLength(1);
    const seen = [];
    app.watch({ gameId: 'none' }, (event) => seen.push(event));
    await context.expect.poll(() => seen, PATIENT).toEqual(['GAME_NOT_FOUND', 'end']);
  });

  test('does not let a late reply bring an ended game back', async (context) => {
    const { app, network, gameId, row } = await openGame(library, context);
    const { isHeld, release } = holdReply(network);
    const reading = app.read({ gameId });
    await isHeld;
    for (const turn of [1, 2, 3]) await app.mutate('Guess', row(turn));
    release();
    context.expect((await reading).game.status).toBe('LOST');
    context.expect(app.cached({ gameId })).toMatchObject({ status: 'LOST', version: 4 });
  });

  test("does not let a guess's late reply undo an event", async (context) => {
    const { app, network, row, play, sees, watch } = await openGame(library, context);
    await watch();
    const { isHeld, release } = holdReply(network);
    const guessing = app.mutate('Guess', row(1));
    await isHeld;
    await play(2);
    await sees(3);
    release();
    context.expect((await guessing).guess.game.version).toBe(3);
  });

  test('drops an event that a reply has overtaken', async (context) => {
    const { app, network, row, seen, sees, watch } = await openGame(library, context);
    await watch();
    network.lines[0].stall();
    for (const turn of [1, 2]) await app.mutate('Guess', row(turn));
    network.lines[0].resume();
    await sees(3);
    context.expect(seen).not.toContain(2);
  });

  const ENDINGS = {
    breaks: (line) => line.break(),
    'falls silent': (line) => line.stall(),
    'is closed cleanly': (line) => line.closeWith(1000),
    'is closed for an error': (line) => line.closeWith(1011),
    'is retired': (line) => line.closeWith(1012),
    'reports a transient error': (line) => line.giveUp(),
    'reports a rate limit that is used up': (line) => line.refuse(),
  };

  test.for(Object.keys(ENDINGS))(
    'receives a game to its end when its socket %s',
    async (ending, context) => {
      const { network, play, seen, sees, watch } = await openGame(library, context);
      await watch();
      network.socketsToRefuse = 1;
      ENDINGS[ending](network.lines[0]);
      await play(1);
      await sees(2);
      for (const turn of [2, 3]) await play(turn);
      await sees('end');
      context.expect([...new Set(seen)]).toEqual([1, 2, 3, 4, 'end']);
    },
  );

  test('closes its socket when the app stops watching, after a break too', async (context) => {
    const { network, play, sees, watch } = await openGame(library, context);
    const watching = await watch();
    network.lines[0].break();
    await play(1);
    await sees(2);
    watching.unsubscribe();
    await context.expect.poll(() => network.lines.at(-1).client.readableEnded, PATIENT).toBe(true);
  });
});

test('the example plays a row of one game, though replies are lost', async (context) => {
  const { app, network, elsewhere } = await openApp('apollo', context);
  const log = vi.spyOn(console, 'log').mockImplementation(() => {});
  context.onTestFinished(() => log.mockRestore());
  network.ahead.push(faults.loseReply, null, faults.loseReply);
  const { watching } = await app.play();
  await context.expect.poll(() => log.mock.lastCall?.[0].turns, PATIENT).toHaveLength(1);
  watching.unsubscribe();
  context.expect(await elsewhere.gameIds()).toHaveLength(1);
});

test('a request fails after eight tries', async (context) => {
  const { app, network } = await openApp('apollo', context);
  const noPauses = vi.spyOn(Math, 'random').mockReturnValue(0);
  context.onTestFinished(() => noPauses.mockRestore());
  network.ahead.push(...Array(9).fill(faults.dropRequest));
  await context.expect(app.mutate('Start', { key: 'first' })).rejects.toThrow('fetch failed');
  context.expect(network.ahead).toHaveLength(1);
});

test("a table's late event still brings its entries", async (context) => {
  const { app, network, elsewhere } = await openApp('apollo', context);
  const { id } = (await elsewhere.send('mutation { openTable(title: "Friday") { table { id } } }'))
    .table;
  const entries = [];
  const query = `subscription { tableUpdated(id: "${id}", after: 0) { table { id version } entries { number } } }`;
  const next = ({ data }) => entries.push(data.tableUpdated.entries);
  context.onTestFinished(app.execute('subscription', { query }, { next, complete() {} }));
  await context.expect.poll(() => entries).toHaveLength(1);
  network.lines[0].stall();
  for (const seed of ['first-seed', 'second-seed']) {
    await elsewhere.send(
      `mutation { rollAtTable(tableId: "${id}", dice: "d6", clientSeed: "${seed}") { replayed } }`,
    );
  }
  const read = { query: `{ table(id: "${id}") { id version } }` };
  await new Promise((complete) => app.execute('query', read, { next() {}, complete }));
  network.lines[0].resume();
  await context.expect.poll(() => entries.slice(1).flat()).toHaveLength(2);
});
