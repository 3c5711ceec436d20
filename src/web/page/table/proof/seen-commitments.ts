// The commitments that tables have shown to this browser.
import { load, save } from '../../storage.ts';
import type { SeenCommitment } from './chain.ts';

const newest = new Map<string, SeenCommitment>();

/** Stored so that the next visit can tell whether the log was cut back or rewritten in between. */
export function lastSeenCommitment(tableId: string): SeenCommitment | null {
  return load<SeenCommitment>(`sighting:${tableId}`);
}

export function storeSeenCommitment(tableId: string, seenCommitment: SeenCommitment | null): void {
  save(`sighting:${tableId}`, seenCommitment);
  if (seenCommitment) rememberCommitment(tableId, seenCommitment);
}

/**
 * Keeps the later of two commitments, since the response to the visitor's roll can arrive before
 * the table's update.
 */
export function rememberCommitment(tableId: string, seenCommitment: SeenCommitment): void {
  if (seenCommitment.entryCount >= (newest.get(tableId)?.entryCount ?? 0))
    newest.set(tableId, seenCommitment);
}

/** The commitment that the next roll should use. */
export function newestCommitment(tableId: string): string {
  return (newest.get(tableId) ?? lastSeenCommitment(tableId))?.nextCommitment ?? '';
}
