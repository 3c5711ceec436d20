// A backup of one server, restored into another, with the real commands.
import { statSync } from 'node:fs';
import { expect, test } from 'vitest';
import { saveLog, verifyLog } from '../../../scripts/check-log.ts';
import { tracesOf } from '../../../scripts/stress/traces.ts';
import { plantReleasedFormats } from './released.ts';
import {
  backUp,
  deploy,
  finishDaily,
  gamemaster,
  idMapOf,
  linesOf,
  restore,
  rollAt,
  TODAY,
  temporaryFolder,
  translatorOf,
  watched,
} from './support.ts';

const GAME = 'id version status commitment turns { code { text } feedback { black white } }';
const EVERYTHING = `viewer { player { id } ranked
  games { nodes { ${GAME} } } stats { played won } streak(today: "${TODAY}") { current longest }
  standing(month: "${TODAY.slice(0, 7)}") { rank points played }
  matches { nodes { id version status rematch { id } seats { name player { id } points next game { ${GAME} } } } }
  tables { nodes { id members { name status player { id } }
    log(first: 3) { nodes { number ... on RollEntry { hidden roll { text } } } } } } }`;

/**
 * Creates every kind of data. The table needs several pages, and some of its texts look like ids.
 */
async function populate(server) {
  const [ann, bob, cheat] = [
    await server.newGuest(),
    await server.newGuest(),
    await server.newGuest(),
  ];
  const lone = await server.nobody.mutate(
    'startGame(secret: { text: "1123" }) { token game { id } }',
  );
  const { game } = await ann.mutate('startGame(idempotencyKey: "1") { game { id } }');
  await ann.mutate(`guess(gameId: "${game.id}", code: { text: "1234" }, turn: 1) { replayed }`);
  for (const player of [ann, bob, cheat]) await finishDaily(player);
  await server
    .operatorAs()
    .mutate(`setRanked(playerId: "${cheat.id}", ranked: false) { __typename }`);
  await cheat.mutate('deleteViewer { __typename }');
  await server.operatorAs('subject:ada').mutate('startGame { token }');

  const waiting = await ann.mutate('createMatch(name: "Ann") { invitation }');
  const played = await ann.mutate('createMatch(name: "Ann") { invitation match { id } }');
  await bob.mutate(`joinMatch(invitation: "${played.invitation}", name: "Bob") { __typename }`);
  await bob.mutate(`resignMatch(matchId: "${played.match.id}") { __typename }`);
  await bob.mutate(`rematch(matchId: "${played.match.id}") { __typename }`);
  const solo = await bob.mutate('createMatch(name: "Bob", computer: EASY) { match { id } }');
  await bob.mutate(`setSecret(matchId: "${solo.match.id}", round: 1) { __typename }`);

  const inn = await ann.mutate(
    `openTable(title: "${bob.id}", name: "Ann") { invitation table { id } }`,
  );
  const tableId = inn.table.id;
  await bob.mutate(`joinTable(invitation: "${inn.invitation}", name: "Bob") { __typename }`);
  await ann.mutate(rollAt(tableId, '1d100', ', hidden: true'));
  await bob.mutate(
    `rollAtTable(tableId: "${tableId}", dice: "d6", clientSeed: "${ann.id}") { replayed }`,
  );
  const large = `150#(1d1000000[${'@'.repeat(40)}])`;
  for (let count = 0; count < 70; count++) await bob.mutate(rollAt(tableId, large));

  await expect
    .poll(() =>
      server.nobody.query(
        'season { standingsOf(playerIds: ' +
          `["${ann.id}", "${bob.id}", "${cheat.id}"]) { rank } }`,
      ),
    )
    .toEqual({ standingsOf: [{ rank: 1 }, { rank: 1 }] });
  return { ann, bob, cheat, lone, game, waiting, played, inn, tableId };
}

test('a move to another Worker, with a kill in the middle, leaves every player with the same', async () => {
  const source = await deploy();
  const { ann, bob, cheat, lone, game, waiting, played, inn, tableId } = await populate(source);
  const before = [await ann.query(EVERYTHING), await bob.query(EVERYTHING)];
  expect(before.map(({ matches }) => matches.nodes.length >= 2)).toEqual([true, true]);
  const { nextCommitment, entryCount } = await ann.query(
    `table(id: "${tableId}") { nextCommitment entryCount }`,
  );
  const path = await backUp(source);
  expect(statSync(path).mode & 0o777).toBe(0o600);

  const doomed = await deploy('elsewhere');
  const { url } = await watched(doomed, async ({ step, page }) => {
    if (step !== 'import' || page.part !== 1) return;
    interrupted.child.kill('SIGKILL');
    await doomed.stop();
  });
  const interrupted = gamemaster(['restore', path, '--url', url]);
  expect((await interrupted).status).toBeNull();
  await doomed.stop();
  const target = await deploy('elsewhere', doomed.folder);
  const moved = translatorOf(path);
  const [newAnn, newBob] = [target.as(ann), target.as(bob)];
  const table = `table(id: "${moved(tableId)}")`;
  for (const field of [EVERYTHING, `${table} { title }`]) {
    expect(await newAnn.query(field)).toMatchObject({ code: 'UNAVAILABLE', reason: 'RESTORING' });
  }

  expect((await restore(path, target)).stdout).not.toContain('only by id');
  expect([await newAnn.query(EVERYTHING), await newBob.query(EVERYTHING)]).toEqual(moved(before));
  expect(moved(before)).not.toEqual(before);
  expect(await target.as(cheat).query('viewer { ranked }')).toEqual({ ranked: false });
  const adasGames = await target
    .operatorAs('subject:ada')
    .query('viewer { games { nodes { id } } }');
  expect(adasGames.games.nodes).toHaveLength(1);

  // Only users' own text still holds old ids.
  const oldIds = idMapOf(path).map(({ oldId }) => oldId);
  expect(new Set(tracesOf(target.folder, oldIds))).toEqual(new Set([ann.id, bob.id]));
  const proof = '... on RollEntry { voided proof { commitment serverSeed clientSeed } }';
  expect(
    await newAnn.query(`${table} { title third: log(first: 1, after: "2") { nodes { ${proof} } }
      newest: log(last: 1) { nodes { number ${proof} } } }`),
  ).toMatchObject({
    title: bob.id,
    third: { nodes: [{ proof: { clientSeed: ann.id } }] },
    newest: {
      nodes: [
        {
          number: entryCount + 1,
          voided: 'RESTORED',
          proof: { commitment: nextCommitment, serverSeed: null, clientSeed: '' },
        },
      ],
    },
  });

  const newcomer = await target.newGuest();
  const moves = [
    [newAnn, `guess(gameId: "${moved(game.id)}", code: { text: "1234" }, turn: 1) { __typename }`],
    [newBob, rollAt(moved(tableId), '1d20')],
    [newAnn, `rematch(matchId: "${moved(played.match.id)}") { match { status } }`],
    [newcomer, `joinMatch(invitation: "${waiting.invitation}") { __typename }`],
    [newcomer, `joinTable(invitation: "${inn.invitation}") { __typename }`],
    [
      target.nobody,
      `guess(gameId: "${moved(lone.game.id)}", token: "${lone.token}", code: { text: "1123" }) { __typename }`,
    ],
  ];
  for (const [client, move] of moves)
    expect(await client.mutate(move), move).not.toHaveProperty('code');
  const verified = verifyLog(saveLog(`${target.url}/graphql`, moved(tableId), bob.key));
  expect(verified).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('74 rolls form one chain'),
  });

  const afterPlay = await newBob.query(EVERYTHING);
  expect((await restore(path, target)).stdout).toContain('Nothing changed');
  expect(await newBob.query(EVERYTHING)).toEqual(afterPlay);
});

test('under the same Worker name every id stays, and a kill while objects start is survived', async () => {
  const source = await deploy();
  const guest = await source.newGuest();
  const { table } = await guest.mutate('openTable(title: "Inn") { table { id } }');
  await finishDaily(guest);
  await expect.poll(async () => (await guest.query(EVERYTHING)).standing).not.toBeNull();
  const path = await backUp(source);

  const target = await deploy();
  const { url } = await watched(target, ({ step, next }) => {
    if (step !== 'deployment' || next?.phase !== 'done') return;
    interrupted.child.kill('SIGKILL');
    throw new Error('The request is lost');
  });
  const interrupted = gamemaster(['restore', path, '--url', url]);
  await interrupted;
  await target.as(guest).mutate(rollAt(table.id, '1d20'));
  expect((await restore(path, target)).stdout).toBe('Restored 3 objects.\n');
  const { tables, ...restored } = await target.as(guest).query(EVERYTHING);
  expect(await guest.query(EVERYTHING)).toMatchObject(restored);
  // The seed was spent once, and the roll that was made in between stands.
  expect(tables.nodes).toMatchObject([
    { id: table.id, log: { nodes: [{ roll: null }, { roll: { text: expect.any(String) } }] } },
  ]);
});

test('data in every released format is saved as it is, and opens after a move', async () => {
  const folder = temporaryFolder();
  const { game, player, table, match } = await plantReleasedFormats(folder);
  const source = await deploy('gamemaster', folder);
  const formatsIn = (path) => new Set(linesOf(path).flatMap(({ format }) => format ?? []));
  expect(formatsIn(await backUp(source))).toEqual(new Set([1]));
  // A player's next request records their name, even though the backup has woken them by id.
  for (const key of [player.guestKey, table.member.key]) {
    await source.as({ key }).query('viewer { stats { played } }');
  }
  const path = await backUp(source);
  const target = await deploy('elsewhere');
  const { stdout } = await restore(path, target);
  const moved = translatorOf(path);

  const { viewer } = moved(player.answers);
  expect(
    await target
      .as({ key: player.guestKey })
      .query('viewer { games { nodes { id version } } stats { played } }'),
  ).toEqual({
    games: { nodes: viewer.games.nodes.map(({ id, version }) => ({ id, version })) },
    stats: { played: viewer.stats.played },
  });
  // The season's other player has no object, so nothing could ever delete that standing.
  expect(
    await target.nobody.query('season(month: "2026-12") { standings { nodes { player { id } } } }'),
  ).toEqual({
    standings: { nodes: [{ player: { id: moved(player.playerId) } }] },
  });
  expect(await target.nobody.query(`game(id: "${moved(game.id)}") { version commitment }`)).toEqual(
    {
      version: game.shown.version,
      commitment: game.shown.commitment,
    },
  );
  expect(
    await target.nobody.query(
      `match(id: "${moved(match.id)}") { version seats { player { id } } }`,
    ),
  ).toEqual({
    version: match.version,
    seats: moved(match.seats).map(({ player }) => ({ player })),
  });

  const gameMasterId = moved(table.gameMaster.playerId);
  expect(stdout).toContain(gameMasterId);
  expect(stdout).not.toContain(moved(table.member.playerId));
  for (const client of [target.as(table.member), target.operatorAs(gameMasterId)]) {
    expect(await client.query('viewer { tables { nodes { id entryCount } } }')).toEqual({
      tables: { nodes: [{ id: moved(table.tableId), entryCount: table.answer.entryCount + 1 }] },
    });
  }
  const log = saveLog(`${target.url}/graphql`, moved(table.tableId), table.member.key);
  expect(verifyLog(log).status).toBe(0);
});

test('after a backup taken under play, deleting each player leaves nothing of theirs', async () => {
  const source = await deploy();
  const [host, early, reborn] = [
    await source.newGuest(),
    await source.newGuest(),
    await source.newGuest(),
  ];
  const late = await source.newGuest();
  const { invitation, table } = await host.mutate(
    'openTable(title: "Inn", name: "Name of host") { invitation table { id } }',
  );
  const match = await host.mutate('createMatch(name: "Name of host") { invitation }');
  for (const player of [early, reborn]) await player.mutate('startGame { token }');
  await finishDaily(host);
  const standings = async (count) =>
    expect
      .poll(async () => {
        const ids = JSON.stringify([host.id, early.id, late.id]);
        return (await host.query(`season { standingsOf(playerIds: ${ids}) { rank } }`)).standingsOf;
      })
      .toHaveLength(count);
  await standings(1);

  /** All this happens after the players were saved, and before their rooms and their season are. */
  async function play() {
    await reborn.mutate('deleteViewer { __typename }');
    for (const [name, player] of Object.entries({ early, reborn, late })) {
      await player.mutate(
        `joinTable(invitation: "${invitation}", name: "Name of ${name}") { __typename }`,
      );
    }
    await early.mutate(
      `joinMatch(invitation: "${match.invitation}", name: "Name of early") { __typename }`,
    );
    await Promise.all([early, late].map(finishDaily));
    await standings(3);
  }
  let playing = null;
  const path = await backUp(
    await watched(source, ({ object }) => {
      if (object && object.binding !== 'PLAYERS') playing ??= play();
      return playing;
    }),
  );
  const target = await deploy('elsewhere');
  await restore(path, target);
  const moved = translatorOf(path);
  for (const player of [early, late]) {
    expect(await target.as(player).query('viewer { tables { nodes { id } } }')).toEqual({
      tables: { nodes: [{ id: moved(table.id) }] },
    });
  }

  const traceOf = (name, player) => [`Name of ${name}`, moved(player.id)];
  const traces = Object.entries({ early, reborn, late }).flatMap((each) => traceOf(...each));
  expect(tracesOf(target.folder, traces)).toContain('Name of early');
  for (const player of [early, reborn, late])
    await target.as(player).mutate('deleteViewer { __typename }');
  await expect.poll(() => tracesOf(target.folder, traces)).toEqual([]);
  await target.as(host).mutate('deleteViewer { __typename }');
  await expect.poll(() => tracesOf(target.folder, traceOf('host', host))).toEqual([]);
});

test('after a `setRanked` during the backup, the leaderboard agrees with each player', async () => {
  const source = await deploy();
  const [banned, pardoned] = [await source.newGuest(), await source.newGuest()];
  const setRanked = (server, { id }, ranked) =>
    server.operatorAs().mutate(`setRanked(playerId: "${id}", ranked: ${ranked}) { __typename }`);
  async function expectListed(server, expected) {
    const isListed = async (player) =>
      (await server.as(player).query('viewer { standing { rank } }')).standing !== null;
    await expect.poll(() => Promise.all([banned, pardoned].map(isListed))).toEqual(expected);
  }
  await Promise.all([banned, pardoned].map(finishDaily));
  await expectListed(source, [true, true]);
  await setRanked(source, pardoned, false);
  await expectListed(source, [true, false]);

  /** This happens after the players were saved, and before their season is. */
  async function moderate() {
    await Promise.all([setRanked(source, banned, false), setRanked(source, pardoned, true)]);
    await expectListed(source, [false, true]);
  }
  let moderating = null;
  const path = await backUp(
    await watched(source, ({ object }) => {
      if (object && object.binding !== 'PLAYERS') moderating ??= moderate();
      return moderating;
    }),
  );
  const target = await deploy();
  await restore(path, target);
  await expectListed(target, [true, false]);
  await Promise.all([setRanked(target, banned, false), setRanked(target, pardoned, true)]);
  await expectListed(target, [false, true]);
});
