// A player's pointers to their rooms, which are their matches and tables. A pointer is written before
// the player enters the room, so that their deletion reaches every one.
import type { Instant } from '../../mastermind/game.ts';
import { Refusal } from '../../refusal.ts';
import type { SqlTable } from '../persistence/database.ts';
import type { MessageToRoom, RoomUpdate } from '../persistence/messages.ts';
import type { ObjectStorage } from '../persistence/stored-format.ts';
import { numberIn } from '../rpc/page.ts';
import {
  deleteIdempotencyKey,
  findEarlierResult,
  type IdempotentRequest,
  storeResult,
} from './idempotency.ts';

const MAX_ROOMS = 10_000;
/** Longer than any call can take to get from the Worker to a room. */
const ENTRY_MS = 60_000;

/**
 * `entering_until` is the latest time at which a join in progress can finish, or 0 once it has.
 * `room_version` is the room's version when `is_over` was last set.
 */
const ROOMS: SqlTable = {
  name: 'rooms',
  create: `CREATE TABLE rooms (
    number INTEGER PRIMARY KEY,
    object_id TEXT NOT NULL UNIQUE,
    binding TEXT NOT NULL,
    is_over INTEGER NOT NULL,
    request_name TEXT,
    entering_until INTEGER NOT NULL,
    room_version INTEGER NOT NULL DEFAULT 0)`,
};

export interface Room {
  /** The binding of the room's class. */
  readonly binding: string;
  readonly objectId: string;
  /** The invitation of a new room. It is stored only so that a retry can return it. */
  readonly invitation: string | null;
}

/** Whether a room was over for the player, at one of its versions. */
export interface RoomStatus {
  readonly version: number;
  readonly isOver: boolean;
}

export type RoomPointer = { number: number; objectId: string };

type PointerRow = { requestName: string | null; enteringUntil: Instant };

/** The migration from format 1 to 2. Format 1 did not record that a player had left a table. */
export function addRoomVersions(storage: ObjectStorage): void {
  const { database } = storage;
  if (!database.has(ROOMS)) return;
  database.execute(ROOMS, 'ALTER TABLE rooms ADD COLUMN room_version INTEGER NOT NULL DEFAULT 0');
  database.execute(ROOMS, "UPDATE rooms SET is_over = 0 WHERE binding = 'TABLES' AND is_over");
  checkRooms(storage, 'TABLES');
}

/**
 * The room that an earlier request with this key created, or else `wanted` if the player already
 * has a pointer to it.
 */
export function knownRoom(
  storage: ObjectStorage,
  wanted: Room,
  request: IdempotentRequest | null,
): Room | undefined {
  return (
    findEarlierResult<Room>(storage.database, request) ??
    (findPointer(storage, wanted.objectId) && wanted)
  );
}

export function addRoom(
  storage: ObjectStorage,
  room: Room,
  request: IdempotentRequest | null,
): void {
  if (countRooms(storage) >= MAX_ROOMS) {
    const message = `The limit is ${MAX_ROOMS} matches and tables for a player.`;
    throw new Refusal('LIMIT_EXCEEDED', 'TOO_MANY_ROOMS', message, { limit: MAX_ROOMS });
  }
  const values = [room.objectId, room.binding, request?.name ?? null, Date.now() + ENTRY_MS];
  storage.database.execute(ROOMS, 'INSERT INTO rooms VALUES (NULL, ?, ?, 0, ?, ?, 0)', ...values);
  storeResult(storage.database, request, room);
}

/** Marks an existing pointer as being joined again. */
export function reenterRoom({ database }: ObjectStorage, { objectId }: Room): void {
  const statement = 'UPDATE rooms SET entering_until = ?, is_over = 0 WHERE object_id = ?';
  database.execute(ROOMS, statement, Date.now() + ENTRY_MS, objectId);
}

export function isConfirmed(storage: ObjectStorage, { objectId }: Room): boolean {
  return findPointer(storage, objectId)?.enteringUntil === 0;
}

/**
 * Marks the join as finished. It recreates the pointer if a late `roomGone` message has deleted it.
 */
export function confirmRoom(storage: ObjectStorage, room: Room, status: RoomStatus): void {
  if (findPointer(storage, room.objectId) === undefined) addRoom(storage, room, null);
  const statement = `UPDATE rooms SET entering_until = 0,
    is_over = iif(room_version <= ?1, ?2, is_over), room_version = max(room_version, ?1)
    WHERE object_id = ?3`;
  storage.database.execute(ROOMS, statement, status.version, +status.isOver, room.objectId);
}

export function applyRoomUpdate(storage: ObjectStorage, update: RoomUpdate): void {
  const { database } = storage;
  const { kind, objectId, version = Number.MAX_SAFE_INTEGER } = update;
  const pointer = findPointer(storage, objectId);
  if (pointer === undefined) return;
  if (kind === 'roomGone') {
    deleteIdempotencyKey(database, pointer.requestName);
    database.execute(ROOMS, 'DELETE FROM rooms WHERE object_id = ?', objectId);
  } else {
    const statement = `UPDATE rooms SET is_over = 1, room_version = ?1
      WHERE object_id = ?2 AND room_version < ?1`;
    database.execute(ROOMS, statement, version, objectId);
  }
}

/**
 * Lists pointers, the newest first. A room's latest update may not have arrived, so callers check
 * the room too.
 */
export function roomPointers(
  { database }: ObjectStorage,
  binding: string,
  after: string | null,
  limit: number,
  skipsOver: boolean,
): RoomPointer[] {
  const query = `SELECT number, object_id AS objectId FROM rooms
    WHERE number < ? AND binding = ? AND is_over <= ? ORDER BY number DESC LIMIT ?`;
  const before = numberIn(after, Number.MAX_SAFE_INTEGER);
  return database.select(ROOMS, query, before, binding, skipsOver ? 0 : 1, limit);
}

/**
 * Sends a message to each room. If a join is in progress, the message could arrive before the
 * player does, so that room is sent a second copy later.
 */
export function sendToRooms(storage: ObjectStorage, message: MessageToRoom): void {
  for (const { enteringUntil, ...address } of allRooms(storage)) {
    storage.outbox.enqueue(address, message);
    if (enteringUntil > Date.now()) storage.outbox.enqueue(address, message, enteringUntil);
  }
}

/** Asks each room whether the player is still in it. `binding` limits this to one class of room. */
export function checkRooms(storage: ObjectStorage, binding?: string): void {
  for (const { enteringUntil, ...address } of allRooms(storage)) {
    if (enteringUntil > Date.now() || address.binding !== (binding ?? address.binding)) continue;
    storage.outbox.enqueue(address, { kind: 'roomCheck', playerId: storage.objectId });
  }
}

export function countRooms({ database }: ObjectStorage): number {
  const query = 'SELECT count(*) AS count FROM rooms';
  return database.select<{ count: number }>(ROOMS, query)[0]?.count ?? 0;
}

function allRooms({
  database,
}: ObjectStorage): { binding: string; id: string; enteringUntil: Instant }[] {
  const query = 'SELECT binding, object_id AS id, entering_until AS enteringUntil FROM rooms';
  return database.select(ROOMS, query);
}

function findPointer({ database }: ObjectStorage, objectId: string): PointerRow | undefined {
  const query = `SELECT request_name AS requestName, entering_until AS enteringUntil
    FROM rooms WHERE object_id = ?`;
  return database.select<PointerRow>(ROOMS, query, objectId)[0];
}
