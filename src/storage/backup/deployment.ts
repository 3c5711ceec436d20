// One record for the whole deployment, which says whether it has been used or restored. A Worker cannot
// list its objects, so this is how a restore knows that its target is new. It is kept in a
// `GameObject` of a reserved name, since every deployment has that class.
import { logError } from '../../log.ts';
import type { Database } from '../persistence/database.ts';

const KEY = 'deployment';

/** The steps of a restore, in order. Once objects are being activated, none may be written again. */
const RESTORE_PHASES = ['writing', 'activating', 'done'] as const;

export type DeploymentRecord =
  | { readonly phase: 'used' }
  | { readonly phase: (typeof RESTORE_PHASES)[number]; readonly backupId: string };

export interface DeploymentSettings {
  readonly GAMES?: Pick<DurableObjectNamespace, 'idFromName' | 'get'>;
  readonly OPERATOR_KEY?: string;
}

export interface DeploymentHolder {
  advanceDeployment(next: DeploymentRecord | null): unknown;
}

export function deploymentId(games: Pick<DurableObjectNamespace, 'idFromName'>): DurableObjectId {
  return games.idFromName(KEY);
}

/** Stores `next` if it is the first record, or a later step of the same restore. Returns the record. */
export function advanceDeployment(
  database: Database,
  next: DeploymentRecord | null,
): DeploymentRecord | null {
  const current = database.get<DeploymentRecord>(KEY) ?? null;
  if (next === null || (current !== null && !isLaterPhase(next, current))) return current;
  database.transaction(() => database.put(KEY, next));
  return next;
}

function isLaterPhase(next: DeploymentRecord, current: DeploymentRecord): boolean {
  if (next.phase === 'used' || current.phase === 'used') return false;
  const isLater = RESTORE_PHASES.indexOf(next.phase) > RESTORE_PHASES.indexOf(current.phase);
  return isLater && next.backupId === current.backupId;
}

let hasReportedUse = false;

/**
 * Marks the deployment as used when anything is created. Each isolate makes one call, and none if
 * there is no operator key.
 */
export function reportUse({ GAMES, OPERATOR_KEY }: DeploymentSettings): void {
  if (hasReportedUse || !OPERATOR_KEY || !GAMES) return;
  hasReportedUse = true;
  const holder = GAMES.get(deploymentId(GAMES)) as unknown as DeploymentHolder;
  Promise.resolve(holder.advanceDeployment({ phase: 'used' })).catch((error) => {
    hasReportedUse = false;
    logError(error);
  });
}
