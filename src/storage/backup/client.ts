// The Worker's side of a backup and of a restore. The command line drives both, one step at a time.
import { bindingOf } from '../../binding.ts';
import { Refusal } from '../../refusal.ts';
import type { GameObject } from '../game/game-object.ts';
import { ObjectClass } from '../rpc/object-class.ts';
import { openReply, type Reply, reply } from '../rpc/reply.ts';
import { callObject } from './call.ts';
import { type DeploymentRecord, deploymentId } from './deployment.ts';
import type { PageCursor } from './exporter.ts';
import type { RestoreStatus } from './importer.ts';
import type { BackupPage, ObjectAddress, ObjectHeader } from './page.ts';
import { rewriteReferences } from './references.ts';
import { confirmPlayers, repairSeason } from './repair.ts';

/**
 * Maps the ids in a page to their ids in this deployment. It lacks objects that are not in the
 * backup.
 */
type IdMap = Readonly<Record<string, string | undefined>>;

export type BackupRequest =
  | { readonly step: 'deployment'; readonly next: DeploymentRecord | null }
  | { readonly step: 'export'; readonly object: ObjectAddress; readonly cursor: PageCursor }
  | { readonly step: 'plan'; readonly backupId: string; readonly objects: readonly ObjectHeader[] }
  | {
      readonly step: 'import';
      readonly backupId: string;
      readonly page: BackupPage;
      readonly ids: IdMap;
    }
  | { readonly step: 'activate'; readonly object: ObjectAddress }
  | { readonly step: 'repairSeason'; readonly object: ObjectAddress; readonly after: string };

export async function runBackupRequest(
  env: object,
  request: BackupRequest,
): Promise<Reply<unknown>> {
  switch (request?.step) {
    case 'deployment':
      return replyWith(advanceDeployment(env, request.next));
    case 'export':
      return exportPage(env, request.object, request.cursor);
    case 'plan':
      return replyWith(
        Promise.all(request.objects.map((object) => planObject(env, request.backupId, object))),
      );
    case 'import':
      return importPage(env, request.backupId, request.page, request.ids);
    case 'activate':
      return replyWith(activate(env, request.object));
    case 'repairSeason':
      return replyWith(repairSeason(env, request.object, request.after));
    default:
      throw new Refusal('INVALID_INPUT', 'BAD_REQUEST', 'Use the command of the same release.');
  }
}

async function replyWith(answer: Promise<unknown>): Promise<Reply<unknown>> {
  const value = await answer;
  return reply(() => value);
}

/** Every class inherits the backup methods, so one class's type can stand for all of them. */
type AnyObject = GameObject;

async function advanceDeployment(
  env: object,
  next: DeploymentRecord | null,
): Promise<{ id: string; record: DeploymentRecord | null }> {
  const id = deploymentId(bindingOf(env, 'GAMES')).toString();
  const object = { binding: 'GAMES', id } as const;
  const text = await callObject(env, object, (games: GameObject) => games.advanceDeployment(next));
  return { id, record: openReply(text) };
}

/** Returns the object's reply without parsing it, because a page can be a megabyte. */
function exportPage(
  env: object,
  object: ObjectAddress,
  cursor: PageCursor,
): Promise<Reply<unknown>> {
  if (!isValidHere(env, object)) {
    const message = `${object.binding} ${object.id} is not an object of this server. Check that the listing and the URL are of the same Worker.`;
    throw new Refusal('INVALID_INPUT', 'FOREIGN_OBJECT', message);
  }
  return callObject(env, object, (stub: AnyObject) => stub.exportPage(object.binding, cursor));
}

/**
 * Finds a saved object's id in this deployment, and checks that its format is known. Writes
 * nothing.
 */
async function planObject(
  env: object,
  backupId: string,
  saved: ObjectHeader,
): Promise<{ id: string; status: RestoreStatus }> {
  const { binding, format } = saved;
  const id = idHere(env, saved, saved.name);
  const text = await callObject(env, { binding, id }, (stub: AnyObject) =>
    stub.restoreStatus(backupId),
  );
  const { status, newestFormat } = openReply(text);
  if (format !== null && format > newestFormat) {
    const message = `The backup holds ${binding} in format ${format}, and this server knows only up to ${newestFormat}. Deploy a newer release first.`;
    throw new Refusal('CONFLICT', 'NEWER_FORMAT', message);
  }
  return { id, status };
}

function importPage(
  env: object,
  backupId: string,
  page: BackupPage,
  ids: IdMap,
): Promise<Reply<null>> {
  const { binding } = page;
  const id = ids[page.id]!;
  const contents = rewriteReferences(
    binding,
    page,
    (held) => ids[held.id] ?? idHere(env, held, null),
  );
  return callObject(env, { binding, id }, (stub: AnyObject) =>
    stub.importPage(backupId, { ...page, ...contents, id }),
  );
}

async function activate(env: object, object: ObjectAddress): Promise<null> {
  const players = openReply(await callObject(env, object, (stub: AnyObject) => stub.activate()));
  await confirmPlayers(env, object, players);
  return null;
}

/**
 * A saved object's id in this deployment. It is deterministic, so a repeated restore gets the same
 * ids.
 */
function idHere(env: object, saved: ObjectAddress, name: string | null): string {
  if (isValidHere(env, saved)) return saved.id;
  const namespace = bindingOf<DurableObjectNamespace>(env, saved.binding);
  return namespace.idFromName(name ?? `restored:${saved.id}`).toString();
}

function isValidHere(env: object, { binding, id }: ObjectAddress): boolean {
  return new ObjectClass(binding).parseId({ env }, id) !== null;
}
