import { retryable } from 'cloudflare:durable-objects';
import type { Code } from '../../mastermind/code.ts';
import { type CalendarDate, checkOpen } from '../../mastermind/daily/calendar.ts';
import { type Streak, streakOf } from '../../mastermind/daily/streak.ts';
import type { Game, GameStatus } from '../../mastermind/game.ts';
import type { Rules } from '../../mastermind/rules.ts';
import type { Tally } from '../../mastermind/statistics.ts';
import {
  type GameAccess,
  type GameHolder,
  type GameWatchParams,
  type GameWithContext,
  type Move,
  type MoveResult,
  makeMove,
  newGame,
} from '../game/moves.ts';
import { gameNotFound } from '../game/refusals.ts';
import type { Ranking, RoomUpdate } from '../persistence/messages.ts';
import type { Receiver } from '../persistence/outbox.ts';
import { NEW_GAME, SMALL_WRITE } from '../rpc/charges.ts';
import { mapPage, type Page, type PageRequest } from '../rpc/page.ts';
import { ALREADY_PAID, type Credit, covers, requirePayment } from '../rpc/payment.ts';
import type { Reply } from '../rpc/reply.ts';
import type { Watch } from '../subscriptions/watchers.ts';
import * as dailies from './games/dailies.ts';
import { type Tokens, tokensOf } from './games/game-keys.ts';
import type { NumberedGame } from './games/game-table.ts';
import * as games from './games/games.ts';
import { saveMove } from './games/save-move.ts';
import { readTally } from './games/tallies.ts';
import { findEarlierResult, type IdempotentRequest, storeResult } from './idempotency.ts';
import { syncNameAfterDeletion } from './object-name.ts';
import { PlayerLifecycle } from './player-lifecycle.ts';
import * as rooms from './rooms.ts';
import * as seasons from './seasons.ts';

/** A game with the key that completes its id. */
export interface KeyedGame {
  readonly key: string;
  readonly game: GameWithContext;
}

/** One player with their games, so that a game and its statistics change in one transaction. */
export class PlayerObject extends PlayerLifecycle implements GameHolder, Receiver<RoomUpdate> {
  startGame(
    rules: Rules,
    secret: Code | null,
    request: IdempotentRequest | null,
    credit: Credit,
  ): Reply<KeyedGame & Tokens> {
    return this.respond(() => {
      const earlier = findEarlierResult<number>(this.database, request);
      const start = (): NumberedGame => {
        const game = games.addGame(this.store, newGame(rules, secret), null, request?.name ?? null);
        storeResult(this.database, request, game.number);
        return game;
      };
      const game =
        earlier === undefined
          ? this.commit(requirePayment(credit, NEW_GAME), start)
          : this.store.games.find(earlier)!;
      return { ...this.#keyed(game), ...tokensOf(this.state!.secret, game.key) };
    });
  }

  readGame(key: string): Reply<GameWithContext | null> {
    return this.respond(() => {
      const stored = games.findGame(this.store, key);
      return stored && games.showGame(this.store, stored);
    });
  }

  play(access: GameAccess, move: Move, credit: Credit): Reply<MoveResult> {
    return this.respond(() => {
      const stored = this.#existing(access.key);
      games.checkMayPlay(this.store, stored, access);
      const show = (game: Game): GameWithContext => games.showGame(this.store, stored, game);
      const save = (game: Game): void => {
        this.commit(ALREADY_PAID, () => saveMove(this.store, { ...stored, game }));
        this.watchers.broadcast(stored.key, () => show(game));
      };
      const allowsHints = stored.dailyDate === null;
      return makeMove({ game: stored.game, allowsHints, save, show }, move, credit);
    });
  }

  removeGame(access: GameAccess): Reply<null> {
    return this.respond(() => {
      const stored = games.findGame(this.store, access.key);
      if (stored === null) return null;
      games.checkMayDelete(this.store, stored, access);
      this.commit(ALREADY_PAID, () => games.deleteGames(this.store, [stored]));
      this.watchers.disconnect(gameNotFound, stored.key);
      return null;
    });
  }

  listGames(request: PageRequest, status: GameStatus | null): Reply<Page<KeyedGame>> {
    return this.respond(() =>
      mapPage(this.store.games.page(request, status), (stored) => this.#keyed(stored)),
    );
  }

  tally(rules: Rules | null): Reply<Tally> {
    return this.respond(() => readTally(this.store, rules));
  }

  startDaily(date: CalendarDate, credit: Credit): Reply<KeyedGame> {
    return this.respond(() => {
      checkOpen(date, Date.now());
      const start = (): NumberedGame => dailies.startDaily(this.store, date);
      const begun = dailies.findDaily(this.store, date);
      return this.#keyed(begun ?? this.commit(requirePayment(credit, NEW_GAME), start));
    });
  }

  readDaily(date: CalendarDate): Reply<KeyedGame | null> {
    return this.respond(() => {
      const stored = dailies.findDaily(this.store, date);
      return stored && this.#keyed(stored);
    });
  }

  /** With `isAssumed`, the player gave no date, and `today` is only the date in UTC. */
  streak(today: CalendarDate, isAssumed: boolean): Reply<Streak> {
    return this.respond(() =>
      streakOf(dailies.dailyHistory(this.store), isAssumed ? null : today, Date.now()),
    );
  }

  isRanked(): Reply<boolean> {
    return this.respond(() => seasons.isRanked(this.store));
  }

  setRanked(ranked: boolean, credit: Credit): Promise<Reply<null>> {
    return this.respondWhenDone(async () => {
      if (ranked === seasons.isRanked(this.store)) return;
      this.commit(requirePayment(credit, SMALL_WRITE), () => {
        seasons.setRanked(this.store, ranked, dailies.seasonsOf(this.store));
        syncNameAfterDeletion(this.store, null);
      });
      await this.deleteStorageIfEmpty();
    });
  }

  excuseDay(date: CalendarDate, credit: Credit): Reply<null> {
    return this.respond(() => {
      if (dailies.isExcused(this.store, date)) return null;
      this.commit(requirePayment(credit, SMALL_WRITE), () => dailies.excuseDay(this.store, date));
      return null;
    });
  }

  resetNames(credit: Credit): Reply<null> {
    return this.respond(() => {
      const message = { kind: 'nameReset', playerId: this.storage.objectId } as const;
      this.commit(requirePayment(credit, SMALL_WRITE), () =>
        rooms.sendToRooms(this.storage, message),
      );
      return null;
    });
  }

  /**
   * Stores a pointer to a room before the player joins it. A retry returns the first request's
   * room.
   */
  addRoom(
    wanted: rooms.Room,
    request: IdempotentRequest | null,
    credit: Credit,
  ): Reply<{ room: rooms.Room; life: string }> {
    return this.respond(() => {
      const known = rooms.knownRoom(this.storage, wanted, request);
      // Without credit the room will refuse to add the player, so an existing pointer needs no
      // update.
      if (known === undefined || covers(credit, NEW_GAME)) {
        this.commit(requirePayment(credit, NEW_GAME), () => {
          this.store.recordOrCreate();
          if (known === undefined) rooms.addRoom(this.storage, wanted, request);
          else rooms.reenterRoom(this.storage, known);
        });
      }
      return { room: known ?? wanted, life: this.state!.life };
    });
  }

  /**
   * Records that the player has joined. If they were deleted meanwhile, the room may have received
   * that message before they joined, so it is sent again.
   */
  confirmRoom(room: rooms.Room, life: string, status?: rooms.RoomStatus): Reply<null> {
    return this.respond(() => {
      if (this.state?.life !== life) {
        const message = { kind: 'playerErased', playerId: this.storage.objectId, life } as const;
        const address = { binding: room.binding, id: room.objectId };
        this.commit(ALREADY_PAID, () => this.outbox.enqueue(address, message));
      } else if (!rooms.isConfirmed(this.storage, room)) {
        const known = status ?? { version: 0, isOver: false };
        this.commit(ALREADY_PAID, () => rooms.confirmRoom(this.storage, room, known));
      }
      return null;
    });
  }

  listRooms(
    binding: string,
    after: string | null,
    limit: number,
    skipsOver: boolean,
  ): Reply<rooms.RoomPointer[]> {
    return this.respond(() => rooms.roomPointers(this.storage, binding, after, limit, skipsOver));
  }

  receive(updates: readonly RoomUpdate[]): Reply<null> {
    return this.respond(() => {
      this.commit(ALREADY_PAID, () => {
        for (const update of updates) rooms.applyRoomUpdate(this.storage, update);
      });
      return null;
    });
  }

  lacksResults(life: string, dates: readonly CalendarDate[]): Reply<readonly CalendarDate[]> {
    return this.respond(() => dailies.datesWithoutResult(this.store, life, dates));
  }

  reassertRanking(life: string, applied: Ranking): Reply<null> {
    return this.respond(() => {
      if (this.state?.life !== life) return null;
      this.commit(ALREADY_PAID, () =>
        seasons.reassertRanking(this.store, applied, dailies.seasonsOf(this.store)),
      );
      return null;
    });
  }

  protected override onWatch({ gameKey = '', playerId }: GameWatchParams): Watch {
    const initialMessage = games.showGame(this.store, this.#existing(gameKey));
    const participant = playerId === this.storage.objectId ? 'player' : null;
    return { topic: gameKey, participant, initialMessage };
  }

  #existing(key: string): NumberedGame {
    const stored = games.findGame(this.store, key);
    if (stored === null) throw gameNotFound();
    return stored;
  }

  #keyed(stored: NumberedGame): KeyedGame {
    return { key: stored.key, game: games.showGame(this.store, stored) };
  }
}

// `startGame` is not retryable, because without an idempotency key a retry would start a second
// game.
const own = PlayerObject.prototype;
retryable(own.readGame, own.play, own.removeGame, own.listGames, own.tally, own.erase);
retryable(own.startDaily, own.readDaily, own.streak);
retryable(own.isRanked, own.setRanked, own.excuseDay, own.resetNames);
retryable(own.addRoom, own.confirmRoom, own.listRooms, own.receive);
