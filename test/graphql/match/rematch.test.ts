import { evictDurableObject, runDurableObjectAlarm, runInDurableObject } from 'cloudflare:test';
import { env } from 'cloudflare:workers';
import { describe, expect, test, vi } from 'vitest';
import { MatchObject } from '../../../src/storage/match/match-object.ts';
import { eventsFrom, setUpReceiver, WEBHOOK } from '../../storage/events/support.ts';
import { metered } from '../../support/metered.ts';
import { configure, DAY, newGuest, storedIn, travelTo } from '../../support/players.ts';
import { TRANSPORTS, until } from '../../support/watchers.ts';
import { answerTo, create, joined, movesOn, NOBODY, stubOf, tasksIn, waiting } from './support.ts';

// This also stops the clock, so a message arrives only when a test runs its sender's alarm.
setUpReceiver();

/** A match that Ann has lost to Bob. `nextId` is the id that its rematch will have. */
async function ended(variables = {}) {
  const scene = await joined(variables);
  const nextId = `m${env.MATCHES.idFromName(`rematch:${scene.id.slice(1)}`)}`;
  return { ...scene, nextId, match: await scene.ann.resign() };
}

/** The same, after Bob has offered a rematch. */
async function offered() {
  const scene = await ended();
  return { ...scene, offer: await scene.bob.rematch() };
}

const read = (id) => movesOn(id, NOBODY).read();
const linkOf = async (id) =>
  (await answerTo(NOBODY, `{ match(id: "${id}") { rematch { id status } } }`)).rematch;
const listOf = async (guest) =>
  (await guest.viewer('matches { nodes { id } }')).matches.nodes.map(({ id }) => id);

async function deliverFrom(...stubs) {
  for (const stub of stubs) await runDurableObjectAlarm(stub);
}

/** Turns events on for these matches. Returns a function that gives those sent since its last call. */
async function eventsOf(...ids) {
  for (const id of ids) await configure(stubOf(id), WEBHOOK);
  return async () => {
    const events = [];
    for (const id of ids) events.push(...(await eventsFrom(stubOf(id))));
    return events.map(({ type, data }) => ({ type, ...data }));
  };
}

/** Makes the Worker's next call to this method fail, as if the Worker had crashed before it. */
function crashAt(method) {
  const refusal = { message: 'Crashed', extensions: { code: 'UNAVAILABLE', reason: 'CRASH' } };
  vi.spyOn(MatchObject.prototype, method).mockReturnValueOnce(JSON.stringify({ refusal }));
}

describe('rematch', () => {
  test('waits with the same settings, and begins when the other seat asks too', async () => {
    const { id, ann, bob, match } = await ended({ rounds: 3, rules: { codeLength: 3 } });
    expect(await linkOf(id)).toBeNull();
    const offer = await bob.rematch();
    expect(offer).toMatchObject({ status: 'WAITING', roundCount: 3, rules: match.rules });
    expect(offer.seats).toMatchObject([{ name: 'Bob', player: { id: bob.id } }]);
    expect(await linkOf(id)).toEqual({ id: offer.id, status: 'WAITING' });
    expect(await ann.read()).toEqual({ ...match, version: match.version + 1 });
    expect(await movesOn(offer.id, bob).invitation()).toBeNull();
    expect([await listOf(ann), await listOf(bob)]).toEqual([[id], [offer.id, id]]);

    const begun = await ann.rematch();
    expect(begun).toMatchObject({ id: offer.id, seats: [{ name: 'Bob' }, { name: 'Ann' }] });
    expect(tasksIn(begun)).toEqual(['SET_SECRET', 'SET_SECRET']);
    expect(await listOf(ann)).toEqual([offer.id, id]);
  });

  test('can itself have a rematch', async () => {
    const { ann, offer } = await offered();
    await ann.rematch();
    await movesOn(offer.id, ann).resign();
    const third = await movesOn(offer.id, ann).rematch();
    expect(await linkOf(offer.id)).toEqual({ id: third.id, status: 'WAITING' });
  });

  test('against the computer begins at once, and is offered to nobody', async () => {
    const guest = await newGuest();
    const { id } = (await create(guest, { computer: 'FAIR' })).match;
    const ada = movesOn(id, guest);
    await ada.resign();
    const newEvents = await eventsOf(id);
    const match = await ada.rematch();
    expect(match.seats).toMatchObject([{ game: { status: 'PLAYING' } }, { computer: 'FAIR' }]);
    expect(await linkOf(id)).toEqual({ id: match.id, status: 'PLAYING' });
    expect([await ada.rematch(), await newEvents()]).toEqual([match, []]);
  });

  test('by both seats at once makes one match, and one offer', async () => {
    const { id, nextId, ann, bob } = await ended();
    const newEvents = await eventsOf(id);
    const answers = await Promise.all([ann, bob, ann, bob].map((seat) => seat.rematch()));
    expect(answers.map((answer) => answer.id)).toEqual(Array(4).fill(nextId));
    await deliverFrom(stubOf(nextId));
    const { status, seats } = await read(nextId);
    expect(status).toBe('PLAYING');
    expect(await newEvents()).toMatchObject([{ playerId: seats[1].player.id }]);
    for (const { stub } of [ann, bob]) expect((await storedIn(stub())).rooms).toHaveLength(2);
  });

  test('costs each seat a new game, and a retry is answered even without one', async () => {
    const { id, ann, bob } = await ended();
    for (const seat of [bob, ann]) {
      const spent = movesOn(id, metered(seat, ['NEW_GAME']));
      expect(await spent.rematch()).toMatchObject({ code: 'RATE_LIMITED' });
      const paying = movesOn(id, metered(seat));
      const match = await paying.rematch();
      expect([paying.units, await spent.rematch()]).toEqual([{ NEW_GAME: 1 }, match]);
    }
  });

  test('needs a seat in a match that was begun and is over, and otherwise stores nothing', async () => {
    const [playing, unjoined, off, over] = await Promise.all([
      joined(),
      waiting(),
      waiting(),
      offered(),
    ]);
    await off.ann.callOff();
    const unknown = movesOn(`m${env.MATCHES.newUniqueId()}`, over.stranger);
    const callers = [playing.ann, unjoined.ann, off.ann, over.stranger, over.nobody, unknown];
    const reasons = await Promise.all(callers.map(async (each) => (await each.rematch()).reason));
    expect(reasons).toEqual([
      'MATCH_NOT_OVER',
      'MATCH_NOT_OVER',
      'MATCH_CANCELLED',
      'NOT_SEATED',
      'NO_CREDENTIAL',
      'NO_SUCH_MATCH',
    ]);
    expect(await storedIn(over.stranger.stub())).toEqual({ records: {} });
  });

  test('sends its offer once, and then the events of any match', async () => {
    const { id, nextId, ann, bob } = await ended();
    const newEvents = await eventsOf(id, nextId);
    await bob.rematch();
    await bob.rematch();
    await deliverFrom(stubOf(nextId));
    expect(await newEvents()).toEqual([
      { type: 'match.rematch_offered', matchId: id, rematchId: nextId, playerId: ann.id },
    ]);
    await ann.rematch();
    const turn = { matchId: nextId, version: 2, playerId: bob.id, next: 'SET_SECRET', round: 1 };
    expect(await newEvents()).toEqual([{ type: 'match.turn', ...turn }]);
    await movesOn(nextId, bob).resign();
    const seats = [
      { playerId: bob.id, won: false },
      { playerId: ann.id, won: true },
    ];
    expect(await newEvents()).toMatchObject([{ type: 'match.ended', matchId: nextId, seats }]);
  });
});

describe('calling the offer off', () => {
  test.each(['ann', 'bob'])('is open to %s, and leaves no other rematch', async (who) => {
    const scene = await offered();
    const { id, ann, bob, offer } = scene;
    const newEvents = await eventsOf(offer.id);
    const off = await movesOn(offer.id, scene[who]).callOff();
    expect(off).toMatchObject({ id: offer.id, status: 'CANCELLED' });
    expect(await movesOn(offer.id, scene[who]).callOff()).toEqual(off);
    expect(await newEvents()).toMatchObject([{ type: 'match.ended', status: 'CANCELLED' }]);
    expect(await ann.rematch()).toMatchObject({ code: 'CONFLICT', reason: 'MATCH_CANCELLED' });
    expect(await bob.rematch()).toEqual(off);
    expect(await linkOf(id)).toEqual({ id: offer.id, status: 'CANCELLED' });
    expect((await storedIn(ann.stub())).rooms).toHaveLength(1);
  });

  test('is not open to a stranger, nor once the offer is accepted', async () => {
    const { ann, stranger, offer } = await offered();
    expect(await movesOn(offer.id, stranger).callOff()).toMatchObject({ reason: 'NOT_SEATED' });
    await ann.rematch();
    expect(await movesOn(offer.id, ann).callOff()).toMatchObject({ reason: 'MATCH_BEGUN' });
  });
});

describe('after a crash', () => {
  test('before the rematch was stored, there is no offer, and a retry makes it', async () => {
    const { id, bob } = await ended();
    crashAt('enterRematch');
    expect(await bob.rematch()).toMatchObject({ code: 'UNAVAILABLE' });
    expect([await linkOf(id), await listOf(bob)]).toEqual([null, [id]]);
    const offer = await bob.rematch();
    expect(await linkOf(id)).toEqual({ id: offer.id, status: 'WAITING' });
  });

  test.each(['the outbox', 'a retry', 'the other seat'])(
    'before the link was stored, %s completes the offer',
    async (cause) => {
      const { id, nextId, ann, bob } = await ended();
      const newEvents = await eventsOf(id);
      crashAt('linkRematch');
      await bob.rematch();
      expect(await linkOf(id)).toBeNull();
      if (cause === 'the outbox') await deliverFrom(stubOf(nextId));
      else await (cause === 'a retry' ? bob : ann).rematch();
      expect(await linkOf(id)).toMatchObject({ id: nextId });
      await deliverFrom(stubOf(nextId));
      expect(await newEvents()).toMatchObject([{ rematchId: nextId, playerId: ann.id }]);
    },
  );
});

describe('a deleted player', () => {
  const NAMES = { ann: '"Ann', bob: '"Bob' };

  async function expectNoTrace(scene, who) {
    const matches = [scene.stub(), stubOf(scene.nextId)];
    await deliverFrom(scene[who].stub(), ...matches, ...matches);
    const stored = JSON.stringify(await Promise.all(matches.map(storedIn)));
    for (const trace of [scene[who].id, NAMES[who]]) expect(stored).not.toContain(trace);
  }

  test('gets no rematch', async () => {
    const scene = await ended();
    await scene.ann.erase();
    await expectNoTrace(scene, 'ann');
    expect(await scene.bob.rematch()).toMatchObject({ reason: 'OPPONENT_DELETED' });
    expect(await scene.ann.rematch()).toMatchObject({ reason: 'NOT_SEATED' });
  });

  test.each(['ann', 'bob'])('calls off a waiting rematch: %s', async (who) => {
    const scene = await offered();
    await scene[who].erase();
    await expectNoTrace(scene, who);
    expect(await linkOf(scene.id)).toEqual({ id: scene.nextId, status: 'CANCELLED' });
  });

  test.each(['ann', 'bob'])(
    'calls off one that a crash has left without its link: %s',
    async (who) => {
      const scene = await ended();
      crashAt('linkRematch');
      await scene.bob.rematch();
      await scene[who].erase();
      await expectNoTrace(scene, who);
      expect([await linkOf(scene.id), (await read(scene.nextId)).status]).toEqual([
        null,
        'CANCELLED',
      ]);
    },
  );

  test.each(['ann', 'bob'])('loses a rematch that has begun: %s', async (who) => {
    const scene = await offered();
    await scene.ann.rematch();
    await scene[who].erase();
    await expectNoTrace(scene, who);
    const winner = { name: who === 'ann' ? 'Bob' : 'Ann' };
    expect(await read(scene.nextId)).toMatchObject({ status: 'RESIGNED', winner });
  });

  test('cannot bring their old name into a rematch before the match has been told', async () => {
    const scene = await offered();
    await scene.ann.erase();
    travelTo(Date.now() + 1);
    expect(await scene.ann.rematch()).toMatchObject({ reason: 'NOT_SEATED' });
    expect((await storedIn(scene.ann.stub())).rooms).toEqual([]);
    await expectNoTrace(scene, 'ann');
  });
});

describe('the link to the rematch', () => {
  test('is followed as it is stored, since a restore gives objects other ids', async () => {
    const { id, ann, bob, offer, stub } = await offered();
    const movedId = `m${env.MATCHES.newUniqueId()}`;
    const { match: record } = (await storedIn(stubOf(offer.id))).records;
    await runInDurableObject(stubOf(movedId), (_, { storage }) => storage.kv.put('match', record));
    await runInDurableObject(stub(), (_, { storage: { kv } }) =>
      kv.put('match', kv.get('match').replace(offer.id.slice(1), movedId.slice(1))),
    );
    for (const each of [stub(), stubOf(movedId)]) await evictDurableObject(each);
    expect(await linkOf(id)).toMatchObject({ id: movedId });
    expect(await bob.rematch()).toMatchObject({ id: movedId, status: 'WAITING' });
    expect(await ann.rematch()).toMatchObject({ id: movedId, status: 'PLAYING' });
  });

  test('is null once the rematch has expired, which is not made again', async () => {
    const { id, ann, offer } = await offered();
    await configure(stubOf(offer.id), { RETENTION_DAYS: 1 });
    travelTo(Date.now() + DAY);
    await deliverFrom(stubOf(offer.id));
    expect([await linkOf(id), (await ann.rematch()).code]).toEqual([null, 'NOT_FOUND']);
    expect(await storedIn(stubOf(offer.id))).toEqual({ records: {} });
  });

  test('keeps the first match for a whole period after the offer', async () => {
    const { ann, bob, stub } = await ended();
    await configure(stub(), { RETENTION_DAYS: 2 });
    travelTo(Date.now() + DAY);
    await bob.rematch();
    travelTo(Date.now() + 2 * DAY - 1);
    await deliverFrom(stub());
    expect(await ann.rematch()).toMatchObject({ status: 'PLAYING' });
  });
});

describe.each(Object.keys(TRANSPORTS))('matchUpdated(untilRematch: true) over %s', (transport) => {
  async function watch(id) {
    const query = `subscription {
      matchUpdated(id: "${id}", untilRematch: true) { status rematch { status } } }`;
    const watcher = await TRANSPORTS[transport]({ query });
    await until(() => expect(watcher.results).toHaveLength(1));
    return async () => {
      await until(() => expect(watcher.done).toBe(true));
      return watcher.results.map(({ data }) => data.matchUpdated);
    };
  }

  test('stays open after the end, and completes with the rematch', async () => {
    const { id, ann, bob } = await joined();
    const allEvents = await watch(id);
    await ann.resign();
    await bob.rematch();
    const last = { status: 'RESIGNED', rematch: { status: 'WAITING' } };
    expect((await allEvents()).map(({ status }) => status)).toEqual([
      'PLAYING',
      'RESIGNED',
      'RESIGNED',
    ]);
    expect((await allEvents()).at(-1)).toEqual(last);
    expect(await (await watch(id))()).toEqual([last]);
  });

  test('completes once there can be none', async () => {
    const [over, unjoined] = [await ended(), await waiting()];
    const watchers = [await watch(over.id), await watch(unjoined.id)];
    await over.bob.erase();
    await deliverFrom(over.bob.stub());
    await unjoined.ann.callOff();
    for (const allEvents of watchers) {
      expect(await allEvents()).toMatchObject([{}, { rematch: null }]);
    }
  });
});
