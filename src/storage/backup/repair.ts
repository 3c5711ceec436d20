// A backup saves one object after another while people play. So a saved room or season can hold
// data that the player's saved object does not know about, and deleting that player would then miss
// it. These steps of a restore make the objects consistent again.
import type { StoredPlayerRef } from '../persistence/messages.ts';
import type { PlayerObject } from '../player/player-object.ts';
import { openReply } from '../rpc/reply.ts';
import type { SeasonObject } from '../season/season-object.ts';
import { callObject } from './call.ts';
import type { ObjectAddress } from './page.ts';

/** Gives each player a pointer to the room. A player whom the backup lacks is taken out of it instead. */
export async function confirmPlayers(
  env: object,
  { binding, id: objectId }: ObjectAddress,
  players: readonly StoredPlayerRef[],
): Promise<void> {
  const room = { binding, objectId, invitation: null };
  await Promise.all(
    players.map(async ({ playerId, life }) =>
      openReply(await callPlayer(env, playerId, (player) => player.confirmRoom(room, life))),
    ),
  );
}

/**
 * Makes a season agree with one page of its players: about who is ranked, and by deleting the
 * results that a player's object lacks. Returns the cursor of the next page, or null at the end.
 */
export async function repairSeason(
  env: object,
  object: ObjectAddress,
  after: string,
): Promise<string | null> {
  const listed = await callObject(env, object, (season: SeasonObject) => season.listResults(after));
  const standings = openReply(listed);
  await Promise.all(
    standings.map(async ({ playerId, life, dates, ranking }) => {
      if (ranking) {
        openReply(
          await callPlayer(env, playerId, (player) => player.reassertRanking(life, ranking)),
        );
      }
      const answer = await callPlayer(env, playerId, (player) => player.lacksResults(life, dates));
      const orphaned = openReply(answer);
      if (orphaned.length === 0) return;
      const drop = (season: SeasonObject) =>
        season.dropResults({ playerId, life, dates: orphaned });
      openReply(await callObject(env, object, drop));
    }),
  );
  return standings.at(-1)?.playerId ?? null;
}

function callPlayer<Result>(
  env: object,
  id: string,
  method: (player: PlayerObject) => Result,
): Promise<Awaited<Result>> {
  return callObject(env, { binding: 'PLAYERS', id }, method);
}
