// Writes a saved object into an empty one. Until the whole backup is written the object holds a
// marker in place of its main record, and refuses every request. So no half-restored object is served.
import { Refusal } from '../../refusal.ts';
import type { Database } from '../persistence/database.ts';
import type { BackupPage, SavedTable } from './page.ts';

const MARKER_KEY = 'restoring';

interface Marker {
  readonly backupId: string;
  /** The page that comes next, or null once all are written. */
  readonly nextPart: number | null;
  readonly mainRecord?: unknown;
}

/** `occupied` means that the object holds something that did not come from this backup. */
export type RestoreStatus = 'empty' | 'occupied' | 'partial' | 'written';

export function refuseWhileRestoring(database: Database): void {
  if (database.get(MARKER_KEY) === undefined) return;
  const message = 'This is being restored from a backup. Retry in a moment.';
  throw new Refusal('UNAVAILABLE', 'RESTORING', message, { retryAfterSeconds: 10 });
}

export function restoreStatus(database: Database, backupId: string): RestoreStatus {
  const marker = database.get<Marker>(MARKER_KEY);
  if (marker?.backupId === backupId) return marker.nextPart === null ? 'written' : 'partial';
  return database.hasRecords ? 'occupied' : 'empty';
}

function targetOccupied(what: string): Refusal {
  const message = `This server holds other data (${what}). Restore into a new deployment that nobody has used.`;
  return new Refusal('CONFLICT', 'TARGET_OCCUPIED', message);
}

/** Writes one page of a backup. It is idempotent, so the page can be retried. */
export function importPage(
  database: Database,
  mainKey: string,
  backupId: string,
  page: BackupPage,
): void {
  if (restoreStatus(database, backupId) === 'occupied') {
    throw targetOccupied(`${page.binding} ${page.id}`);
  }
  const earlier = page.part === 0 ? undefined : database.get<Marker>(MARKER_KEY);
  if (page.part !== 0 && earlier?.nextPart !== page.part) return;
  database.transaction(() => {
    if (page.part === 0) database.clear([]);
    let mainRecord = earlier?.mainRecord;
    for (const [key, value] of page.records) {
      if (key === mainKey) mainRecord = value;
      else database.put(key, value);
    }
    for (const table of page.tables) insertRows(database, table);
    const nextPart = page.isLast ? null : page.part + 1;
    database.put<Marker>(MARKER_KEY, { backupId, nextPart, mainRecord });
  });
}

function insertRows(database: Database, { name, create, columns, rows }: SavedTable): void {
  const table = { name, create: create.join(';') };
  database.createIfMissing(table);
  const insert = `INSERT INTO ${name} VALUES (${columns.map(() => '?')})`;
  for (const row of rows) database.execute(table, insert, ...row);
}

/**
 * Replaces the marker with the main record, inside a transaction. Returns false if there is no
 * marker.
 */
export function finishImport(database: Database, mainKey: string): boolean {
  const marker = database.get<Marker>(MARKER_KEY);
  if (marker === undefined) return false;
  if (marker.nextPart !== null) throw new Error('An object was activated before it was written');
  if (marker.mainRecord !== undefined) database.put(mainKey, marker.mainRecord);
  database.delete(MARKER_KEY);
  database.invalidateCaches();
  return true;
}
