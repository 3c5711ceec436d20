import assert from 'node:assert/strict';
import { seededSource } from '../../../src/random/seeded.ts';
import { type RandomSource, uniformBelow } from '../../../src/random/source.ts';
import { saveLog, verifyLog } from '../../check-log.ts';
import { answerIn, inParallel, type Result, times } from '../../client.ts';
import { SUBSCRIPTIONS } from '../../subscriptions.ts';
import type { Environment, Scenario } from '../crashes.ts';
import { codeOf, Device } from '../device.ts';
import { ENTRY, type Entry, TableSubscriber } from '../table-subscriber.ts';
import { eventually, tracesOf } from '../traces.ts';

const GAMES_PER_TABLE = 20;
const PLAYERS = 4;
/** In each round, every member sends two rolls at once. */
const ROUNDS = 13;
const DICE = ['1d20+@bonus adv', '4d6kh3', '2d6![fire]+1d8 # damage', '10d10>=8', '100d6'];
/** Every member but the game master joins, and every member stores variables. */
const NOTICES_BEFORE_ROLLING = 2 * PLAYERS - 1;

/**
 * Indexes of members. The witness is never deleted, and the table is transferred to the successor.
 */
const [OPENER, WITNESS, SUCCESSOR] = [0, 1, 3];

/** How a table's play ends. A transfer and a deletion are sent at the same time, so they race. */
interface Ending {
  readonly isTransferred?: true;
  /** The index of the player who is deleted. */
  readonly loses?: number;
  readonly isDeleted?: true;
}

const ENDINGS: readonly Ending[] = [
  { isTransferred: true },
  { isTransferred: true, loses: OPENER },
  { isTransferred: true, loses: SUCCESSOR },
  { isDeleted: true },
  { loses: OPENER },
  { loses: SUCCESSOR },
  {},
];

const OPEN = `mutation { openTable(title: "Keep", sets: 2, method: { minTotal: 75 }, idempotencyKey: "1") {
  invitation table { id } } }`;
const JOIN =
  'mutation ($invitation: String!) { joinTable(invitation: $invitation) { __typename } }';
const SET_VARIABLES = `mutation ($id: ID!, $variables: [DiceVariable!]!) {
  setVariables(tableId: $id, variables: $variables) { table { members { id isViewer } } } }`;
const TRANSFER = `mutation ($id: ID!, $memberId: ID!) {
  transferTable(tableId: $id, memberId: $memberId) { __typename } }`;
const MEMBERS = 'query ($id: ID!) { table(id: $id) { members { id isGameMaster } } }';
const ROLL = `mutation ($id: ID!, $seed: String!, $dice: String!, $hidden: Boolean!) {
  rollAtTable(tableId: $id, clientSeed: $seed, dice: $dice, hidden: $hidden) {
    replayed entry { ...entry } } } fragment entry on TableEntry { ${ENTRY} }`;
const ROLL_CHARACTERS = `mutation ($id: ID!, $seed: String!) {
  rollCharacterAtTable(tableId: $id, clientSeed: $seed) { replayed entry { ...entry } } }
  fragment entry on TableEntry { ${ENTRY} }`;
const DELETE = 'mutation ($id: ID!) { deleteTable(tableId: $id) { deletedTableId } }';
const LIST = { query: '{ viewer { tables { nodes { id } } } }' };
const READ = `query ($id: ID!, $after: String) { table(id: $id) {
  log(first: 100, after: $after) { nodes { ${ENTRY} } pageInfo { hasNextPage } } } }`;

interface Rolled {
  readonly replayed: boolean;
  readonly entry: Entry;
}

/** The members of one table, who roll, subscribe, and keep their own record of both. */
class Group {
  readonly #environment: Environment;
  readonly #random: RandomSource;
  readonly #ending: Ending;
  /** These three lists have an item for each member, in the same order. */
  readonly #devices: Device[];
  #playerIds: string[] = [];
  #memberIds: string[] = [];
  readonly #acknowledged: Entry[] = [];
  /** Maps each hidden roll's entry number to the index of the member who rolled it. */
  readonly #hidden = new Map<number, number>();
  #subscribers: TableSubscriber[] = [];
  #isTransferAcknowledged = false;
  #id = '';

  constructor(environment: Environment, index: number) {
    this.#environment = environment;
    this.#random = seededSource(`${environment.seed}/${index}`);
    this.#ending = ENDINGS[index % ENDINGS.length]!;
    this.#devices = times(
      PLAYERS,
      () => new Device(environment.server.url, this.#random, environment.counters),
    );
  }

  async play(): Promise<void> {
    await this.#gather();
    let entries = Number.POSITIVE_INFINITY;
    const listening = this.#subscribers.map((each) =>
      each.listen(() => each.seen.length >= entries),
    );
    const rolling = Promise.all(this.#devices.map((device) => this.#rollAll(device))).then(() => {
      entries = this.#acknowledged.length + NOTICES_BEFORE_ROLLING;
    });
    await Promise.all([rolling, ...listening]);
    const { isTransferred, loses, isDeleted } = this.#ending;
    await Promise.all([
      isTransferred && this.#transfer(),
      loses !== undefined && this.#devices[loses]!.deleteViewer(),
    ]);
    if (isDeleted) {
      const params = { query: DELETE, variables: { id: this.#id } };
      (await this.#devices[OPENER]!.sendUnreliably(params)).forEach(answerIn);
    }
  }

  /** The deleted player's texts, which must no longer be in any object's storage. */
  get erased(): string[] {
    const { loses, isDeleted } = this.#ending;
    if (isDeleted) return [this.#id.slice(1), this.#acknowledged[0]!.proof!.serverSeed!];
    return loses === undefined ? [] : [this.#playerIds[loses]!, this.#variableOf(loses)];
  }

  async verify(): Promise<void> {
    const witness = this.#devices[WITNESS]!;
    const nodes = this.#ending.isDeleted ? [] : [{ id: this.#id }];
    assert.deepEqual(await witness.ask(LIST), { tables: { nodes } });

    const acknowledged = this.#acknowledged.toSorted((one, other) => one.number - other.number);
    const played = this.#subscribers[OPENER]!.seen;
    assert.equal(played.length, acknowledged.length + NOTICES_BEFORE_ROLLING);
    assert.deepEqual(
      played.filter(({ proof }) => proof),
      acknowledged,
    );
    for (const [place, { seen }] of this.#subscribers.entries()) {
      assert.deepEqual(
        seen,
        played.map((entry) => this.#asSeenBy(place, entry)),
      );
    }
    if (this.#ending.isDeleted) return;

    const log = await this.#readLog(witness);
    const deletedId = this.#memberIds[this.#ending.loses ?? -1];
    const kept = played.map((entry) =>
      entry.variables && entry.member.id === deletedId
        ? { ...entry, variables: null }
        : this.#asSeenBy(WITNESS, entry),
    );
    assert.deepEqual(log.slice(0, played.length), kept);
    await this.#verifyEnding(log.slice(played.length));
    const checked = verifyLog(saveLog(this.#environment.server.url, this.#id, witness.credential!));
    const lines = kept
      .filter(({ proof }) => proof?.serverSeed === null)
      .map(({ number }) => `Entry ${number} is hidden\n`);
    const expected = `${lines.join('')}The ${acknowledged.length} rolls form one chain\n`;
    assert.equal(checked.stdout, expected, checked.stderr);
  }

  /** The last notices must match either the transfer coming first, or the deletion coming first. */
  async #verifyEnding(notices: readonly Entry[]): Promise<void> {
    type Table = { members: { id: string; isGameMaster: boolean }[] };
    const params = { query: MEMBERS, variables: { id: this.#id } };
    const { members } = await this.#devices[WITNESS]!.ask<Table>(params);
    const [opener, successor] = [this.#memberIds[OPENER]!, this.#memberIds[SUCCESSOR]!];
    const { isTransferred, loses } = this.#ending;
    // Each outcome lists who became game master, in order.
    const ifTransferWins = loses === SUCCESSOR ? [successor, opener] : [successor];
    const otherwise = loses === OPENER ? [members[1]!.id] : [];
    const outcomes = [
      ...(isTransferred ? [ifTransferWins] : []),
      ...(this.#isTransferAcknowledged ? [] : [otherwise]),
    ];
    const left = loses === undefined ? [] : [`LEFT ${this.#memberIds[loses]}`];
    const logged = notices.map(({ kind, member }) => `${kind} ${member.id}`).join();
    const outcome = outcomes.find(
      (ids) => [...ids.map((id) => `BECAME_GAME_MASTER ${id}`), ...left].join() === logged,
    );
    assert.ok(outcome, `${JSON.stringify(this.#ending)} ended with ${logged}`);
    const gameMasters = members.filter(({ isGameMaster }) => isGameMaster).map(({ id }) => id);
    assert.deepEqual(gameMasters, [outcome.at(-1) ?? opener]);
  }

  async #gather(): Promise<void> {
    this.#playerIds = await Promise.all(this.#devices.map((device) => device.becomeGuest()));
    const [gameMaster, ...members] = this.#devices as [Device, ...Device[]];
    type Opened = { invitation: string; table: { id: string } };
    const [opened, again = opened] = (await gameMaster.sendUnreliably<Opened>({ query: OPEN })).map(
      answerIn,
    );
    assert.deepEqual(again, opened, 'a retry opened another table');
    this.#id = opened!.table.id;
    const params = { query: JOIN, variables: { invitation: opened!.invitation } };
    (await Promise.all(members.map((member) => member.sendUnreliably(params))))
      .flat()
      .forEach(answerIn);
    this.#memberIds = await Promise.all(times(PLAYERS, (place) => this.#storeVariables(place)));
    this.#subscribers = Object.values(SUBSCRIPTIONS).map((via, place) => {
      const { credential } = this.#devices[place]!;
      return new TableSubscriber(
        this.#environment.server.url,
        this.#id,
        credential!,
        via,
        this.#random,
      );
    });
  }

  /** A name that no other player has, and that no roll uses. */
  #variableOf(place: number): string {
    return `secret_${this.#playerIds[place]!.slice(0, 24)}`;
  }

  /** Returns the member's id. */
  async #storeVariables(place: number): Promise<string> {
    type Answer = { table: { members: { id: string; isViewer: boolean }[] } };
    const variables = ['bonus', this.#variableOf(place)].map((name) => ({ name, value: place }));
    const params = { query: SET_VARIABLES, variables: { id: this.#id, variables } };
    const [answer] = (await this.#devices[place]!.sendUnreliably<Answer>(params)).map(answerIn);
    return answer!.table.members.find(({ isViewer }) => isViewer)!.id;
  }

  /** It may be refused only if the deletion that it races with has come first. */
  async #transfer(): Promise<void> {
    const variables = { id: this.#id, memberId: this.#memberIds[SUCCESSOR] };
    const refusal = { [OPENER]: 'NOT_FOUND', [SUCCESSOR]: 'CONFLICT' }[this.#ending.loses ?? -1];
    for (const result of await this.#devices[OPENER]!.sendUnreliably({
      query: TRANSFER,
      variables,
    })) {
      if (refusal !== undefined && codeOf(result) === refusal) continue;
      answerIn(result);
      this.#isTransferAcknowledged = true;
    }
  }

  async #rollAll(device: Device): Promise<void> {
    const send = (query: string, variables: object): Promise<Result<Rolled>[]> =>
      device.sendUnreliably({ query, variables: { id: this.#id, ...variables } });
    // Two tries at characters race, and only one may stand.
    await this.#takeOneOf(
      times(2, (tried) => send(ROLL_CHARACTERS, { seed: `characters ${tried}` })),
    );
    for (let round = 0; round < ROUNDS; round++) {
      const rollings = times(2, async (hand) => {
        const seed = `round ${round} hand ${hand}`;
        const hidden = uniformBelow(this.#random, 3) === 0;
        // Now and then one seed races with two expressions, and again only one may stand.
        const first = uniformBelow(this.#random, DICE.length);
        const choices = DICE.slice(first, first + (uniformBelow(this.#random, 4) === 0 ? 2 : 1));
        const entry = await this.#takeOneOf(
          choices.map((dice) => send(ROLL, { seed, dice, hidden })),
        );
        if (hidden) this.#hidden.set(entry.number, this.#devices.indexOf(device));
      });
      await Promise.all(rollings);
    }
  }

  /** Records the only request that succeeded. All its retries must have returned the same entry. */
  async #takeOneOf(requests: Promise<Result<Rolled>[]>[]): Promise<Entry> {
    const { counters } = this.#environment;
    const answers = await Promise.all(requests);
    const standing = answers.filter((all) => all.some((each) => codeOf(each) !== 'CONFLICT'));
    assert.equal(standing.length, 1, JSON.stringify(answers));
    const rolled = standing[0]!.map(answerIn);
    const { entry } = rolled[0]!;
    for (const again of rolled) assert.deepEqual(again.entry, entry, 'a retry rolled again');
    const replays = rolled.filter(({ replayed }) => replayed).length;
    assert.ok(rolled.length - replays <= 1, 'two answers each claim the roll');
    this.#acknowledged.push(entry);
    counters.acknowledged++;
    counters.replayed += replays;
    counters.conflicts += answers.length - 1;
    return entry;
  }

  #asSeenBy(place: number, entry: Entry): Entry {
    const roller = this.#hidden.get(entry.number);
    if (roller === undefined || place === roller || place === OPENER) return entry;
    return { ...entry, dice: null, roll: null, proof: { ...entry.proof!, serverSeed: null } };
  }

  async #readLog(device: Device): Promise<Entry[]> {
    const entries: Entry[] = [];
    for (let hasMore = true; hasMore; ) {
      type Table = { log: { nodes: Entry[]; pageInfo: { hasNextPage: boolean } } };
      const variables = { id: this.#id, after: `${entries.length}` };
      const { log } = await device.ask<Table>({ query: READ, variables });
      entries.push(...log.nodes);
      hasMore = log.pageInfo.hasNextPage;
    }
    return entries;
  }
}

/** Tables with racing and retried rolls, subscribers who reconnect, transfers and deletions. */
export function tablesScenario(environment: Environment): Scenario {
  const groups = times(
    Math.ceil(environment.size / GAMES_PER_TABLE),
    (index) => new Group(environment, index),
  );
  return {
    name: `${groups.length} tables`,
    minSteps: 0.9 * groups.length * PLAYERS * 2 * ROUNDS,
    play: async () => void (await Promise.all(groups.map((group) => group.play()))),
    async verify() {
      const erased = groups.flatMap((group) => group.erased);
      await eventually(() => assert.deepEqual(tracesOf(environment.server.folder, erased), []));
      await inParallel(16, groups, (group) => group.verify());
    },
  };
}
