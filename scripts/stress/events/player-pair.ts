import { dateAt } from '../../../src/mastermind/daily/calendar.ts';
import { seededSource } from '../../../src/random/seeded.ts';
import { type RandomSource, uniformBelow } from '../../../src/random/source.ts';
import { answerIn, times } from '../../client.ts';
import type { Environment } from '../crashes.ts';
import { Device } from '../device.ts';

/** The table takes 14 moves, the daily games 4, and the match at least 8. */
export const MIN_STEPS_PER_PAIR = 24;

const ENDINGS = ['finishes and rematches', 'resigns', 'is deleted'] as const;
const ROUNDS = 2;
const ROLLS_EACH = 5;
const HIDDEN_COMMENT = 'a hidden ambush';

const MATCH = `version status winner { id } rounds { attempts { game { salt } } }
  seats { id next points player { id } game { id } }`;
const LOG = `log(first: 100) { nodes { __typename number member { id }
  ... on NoticeEntry { kind }
  ... on RollEntry { hidden proof { serverSeed } roll { total markdown } } } }`;

interface Match {
  readonly version: number;
  readonly status: string;
  readonly winner: { id: string } | null;
  readonly rounds: { attempts: { game: { salt: string | null } | null }[] }[];
  readonly seats: {
    id: string;
    next: string;
    points: number;
    player: { id: string } | null;
    game: { id: string };
  }[];
}

interface Entry {
  readonly __typename: string;
  readonly number: number;
  readonly member: { id: string };
  readonly kind?: string;
  readonly hidden?: boolean;
  readonly proof?: { serverSeed: string };
  readonly roll?: { total: number; markdown: string };
}

type Side = 0 | 1;

/** Two players who share a match and a table, and each play the daily game. */
export class PlayerPair {
  /** Keys, invitations, salts, server seeds and the text of hidden rolls. */
  readonly secrets: string[] = [HIDDEN_COMMENT];
  readonly #environment: Environment;
  readonly #random: RandomSource;
  readonly #ending: (typeof ENDINGS)[number];
  readonly #devices: Device[];
  /**
   * Expected events that cannot be derived from the final state, so they are recorded during play.
   */
  readonly #expectedEvents: object[] = [];
  #playerIds: string[] = [];
  #matchId = '';
  /** The match before its rematch was offered, which gives it another version. */
  #ended: Match | undefined;
  #tableId = '';

  constructor(environment: Environment, index: number) {
    this.#environment = environment;
    this.#random = seededSource(`${environment.seed}/${index}`);
    this.#ending = ENDINGS[index % ENDINGS.length]!;
    this.#devices = times(
      2,
      () => new Device(environment.server.url, this.#random, environment.counters),
    );
  }

  async play(): Promise<void> {
    this.#playerIds = await Promise.all(this.#devices.map((device) => device.becomeGuest()));
    this.secrets.push(...this.#devices.map(({ credential }) => credential!));
    await Promise.all([
      this.#playMatch(),
      this.#playTable(),
      this.#playDaily(0),
      this.#playDaily(1),
    ]);
    if (this.#ending === 'is deleted') {
      await this.#devices[1]!.deleteViewer();
      this.#expectEvent('player.deleted', { playerId: this.#playerIds[1] });
    }
  }

  /** The type and data of each event that the server must have sent. */
  async impliedEvents(): Promise<object[]> {
    const { version, status, winner, seats, rounds } = this.#ended ?? (await this.#readMatch());
    const results = seats.map(({ id, player, points }) => ({
      playerId: player?.id ?? null,
      points,
      won: winner?.id === id,
    }));
    this.#expectEvent('match.ended', { matchId: this.#matchId, version, status, seats: results });
    const attempts = rounds.flatMap((round) => round.attempts);
    this.secrets.push(...attempts.flatMap((attempt) => attempt.game?.salt ?? []));
    await this.#expectEntries();
    return this.#expectedEvents;
  }

  async #playMatch(): Promise<void> {
    const { invitation, match } = await this.#mutate<{ invitation: string; match: { id: string } }>(
      0,
      `createMatch(rounds: ${ROUNDS}, idempotencyKey: "match") { invitation match { id } }`,
    );
    this.secrets.push(invitation);
    this.#matchId = match.id;
    const matchId = `matchId: "${match.id}"`;
    await this.#move(1, () => `joinMatch(invitation: "${invitation}")`);
    for (let round = 1; round <= ROUNDS; round++) {
      for (const side of this.#inAnyOrder()) {
        await this.#move(side, () => `setSecret(${matchId}, round: ${round})`);
      }
      if (round === ROUNDS && this.#ending !== 'finishes and rematches') break;
      for (const side of this.#inAnyOrder()) {
        await this.#move(side, ({ seats }) => `giveUp(gameId: "${seats[side]!.game.id}")`);
      }
    }
    if (this.#ending === 'resigns') await this.#move(0, () => `resignMatch(${matchId})`);
    if (this.#ending !== 'finishes and rematches') return;
    this.#ended = await this.#readMatch();
    const call = `rematch(${matchId}) { match { id } }`;
    const rematchId = (await this.#mutate<{ match: { id: string } }>(0, call)).match.id;
    const playerId = this.#playerIds[1];
    this.#expectEvent('match.rematch_offered', { matchId: match.id, rematchId, playerId });
  }

  /** Makes a move in the match, and expects a `match.turn` if that ends the other seat's wait. */
  async #move(side: Side, call: (match: Match) => string): Promise<void> {
    const before = await this.#readMatch();
    await this.#mutate(side, `${call(before)} { __typename }`);
    const { version, seats, rounds } = await this.#readMatch();
    const { next, player } = seats[1 - side]!;
    if (before.seats[1 - side]!.next !== 'WAIT' || next === 'WAIT') return;
    const [matchId, playerId, round] = [this.#matchId, player!.id, rounds.length];
    this.#expectEvent('match.turn', { matchId, version, playerId, next, round });
  }

  async #playTable(): Promise<void> {
    const { invitation, table } = await this.#mutate<{ invitation: string; table: { id: string } }>(
      0,
      'openTable(title: "Keep", idempotencyKey: "table") { invitation table { id } }',
    );
    this.secrets.push(invitation);
    this.#tableId = table.id;
    await this.#mutate(1, `joinTable(invitation: "${invitation}") { __typename }`);
    const rollAll = async (side: Side): Promise<void> => {
      const at = (seed: number): string => `tableId: "${table.id}", clientSeed: "the seed ${seed}"`;
      await this.#mutate(side, `rollCharacterAtTable(${at(0)}) { __typename }`);
      for (let roll = 1; roll <= ROLLS_EACH; roll++) {
        const isHidden = side === 0 && roll % 2 === 0;
        const dice = isHidden
          ? `"1d20 # ${HIDDEN_COMMENT}", hidden: true`
          : '"4d6kh3 # in the open"';
        await this.#mutate(side, `rollAtTable(${at(roll)}, dice: ${dice}) { __typename }`);
      }
    };
    await Promise.all(this.#inAnyOrder().map(rollAll));
  }

  async #expectEntries(): Promise<void> {
    const tableId = this.#tableId;
    type Table = { members: { id: string }[]; log: { nodes: Entry[] } };
    const query = `{ table(id: "${tableId}") { members { id } ${LOG} } }`;
    const { members, log } = await this.#devices[0]!.ask<Table>({ query });
    for (const { __typename, number, member, kind, hidden, proof, roll } of log.nodes) {
      // In this scenario a member leaves only by being deleted, so a LEFT event has no player id.
      const seat = members.findIndex(({ id }) => id === member.id);
      const playerId = kind === 'LEFT' ? null : this.#playerIds[seat];
      const anyKind = kind ?? (__typename === 'RollEntry' ? 'ROLL' : 'CHARACTERS');
      const shown = hidden ? {} : roll;
      this.#expectEvent('table.entry', { tableId, number, playerId, kind: anyKind, ...shown });
      if (proof) this.secrets.push(proof.serverSeed);
    }
  }

  async #playDaily(side: Side): Promise<void> {
    const date = dateAt(Date.now());
    type Answer = { game: { id: string; salt: string } };
    const { game } = await this.#mutate<Answer>(
      side,
      `startDaily(date: "${date}") { game { id } }`,
    );
    const over = await this.#mutate<Answer>(side, `giveUp(gameId: "${game.id}") { game { salt } }`);
    this.secrets.push(over.game.salt);
    const [playerId, outcome] = [this.#playerIds[side], { won: false, guesses: 0, points: 0 }];
    this.#expectEvent('daily.ended', { playerId, gameId: game.id, date, ...outcome });
  }

  /** Sends a mutation as a bad network would, which is often twice. */
  async #mutate<Answer>(side: Side, field: string): Promise<Answer> {
    const results = await this.#devices[side]!.sendUnreliably<Answer>({
      query: `mutation { ${field} }`,
    });
    this.#environment.counters.acknowledged++;
    return results.map(answerIn)[0]!;
  }

  #readMatch(): Promise<Match> {
    return this.#devices[0]!.ask({ query: `{ match(id: "${this.#matchId}") { ${MATCH} } }` });
  }

  #inAnyOrder(): Side[] {
    return uniformBelow(this.#random, 2) === 0 ? [0, 1] : [1, 0];
  }

  #expectEvent(type: string, data: object): void {
    this.#expectedEvents.push({ type, data });
  }
}
