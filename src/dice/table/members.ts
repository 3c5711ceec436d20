// Membership of a table: opening it, joining, leaving, and erasing a deleted player.
import { aliasOf } from '../../people/alias.ts';
import { uniqueName } from '../../people/name.ts';
import { DELETED_PLAYER_NAME, type PlayerRef } from '../../people/player-ref.ts';
import { hashTextToHex } from '../../random/hash.ts';
import { Refusal } from '../../refusal.ts';
import { limitExceeded } from '../limits.ts';
import {
  changed,
  type HouseRules,
  logNotice,
  type Member,
  requireRoomForNotice,
  type Step,
  type Table,
  withMember,
} from './table.ts';

/** The most members who can be seated at once, including the game master. */
export const MAX_SEATS = 50;
/** The most members that a table can ever have, including those who have left or were removed. */
const MAX_MEMBERS = 200;

export interface NewTable {
  readonly rules: HouseRules;
  readonly invitation: string;
  readonly gameMaster: PlayerRef;
  readonly name: string;
}

export function openTable(settings: NewTable, serverSeed: string): Table {
  const { rules, invitation, gameMaster, name } = settings;
  return {
    rules,
    invitation,
    invitationSuffix: '',
    gameMaster: 1,
    version: 1,
    locked: false,
    members: [newMember(1, uniqueName([], name), gameMaster, null)],
    entryCount: 0,
    rollCount: 0,
    serverSeed,
    commitment: hashTextToHex(serverSeed),
  };
}

function newMember(
  number: number,
  name: string,
  player: PlayerRef,
  attemptEntry: number | null,
): Member {
  const unset = { offersIn: null, choice: null, variablesIn: null, transferredTo: null };
  return { number, name, status: 'SEATED', player, attemptEntry, playerHash: null, ...unset };
}

/** The player's member record, even if they have left or were removed. */
export function memberOf({ members }: Table, playerId: string): Member | undefined {
  return members.find(({ player }) => player?.playerId === playerId);
}

export function seatOf(table: Table, playerId: string): Member | undefined {
  const member = memberOf(table, playerId);
  return member?.status === 'SEATED' ? member : undefined;
}

export function currentInvitation({ invitation, invitationSuffix }: Table): string {
  return invitation + invitationSuffix;
}

/**
 * Whether an invitation is valid for a player. Removing a member changes the invitation, and older
 * ones then work only for players who are still seated.
 */
export function isInvited(table: Table, playerId: string | null, invitation: string): boolean {
  if (playerId !== null && seatOf(table, playerId)) return true;
  // Hashes are compared to prevent a timing attack on the invitation.
  return hashTextToHex(invitation) === hashTextToHex(currentInvitation(table));
}

/** Whether `join` would succeed. A null id stands for someone who has no player yet. */
export function mayJoin(table: Table, playerId: string | null): boolean {
  try {
    checkMayJoin(table, playerId ?? '');
    return true;
  } catch (error) {
    if (error instanceof Refusal) return false;
    throw error;
  }
}

/** Throws the reason why the player cannot join, if there is one. */
export function checkMayJoin(table: Table, playerId: string): void {
  const member = memberOf(table, playerId);
  if (member?.status === 'SEATED') return;
  if ([member, ...deletedMembersOf(table, playerId)].some((each) => each?.status === 'REMOVED')) {
    const message = 'The game master removed you from this table, so you cannot join it again.';
    throw new Refusal('FORBIDDEN', 'REMOVED_FROM_TABLE', message);
  }
  if (table.locked) {
    const message = 'This table is locked. Ask its game master to unlock it.';
    throw new Refusal('FORBIDDEN', 'TABLE_LOCKED', message);
  }
  if (table.members.filter(({ status }) => status === 'SEATED').length >= MAX_SEATS) {
    const message = `All ${MAX_SEATS} seats of this table are taken. Wait until someone leaves.`;
    throw limitExceeded('TABLE_FULL', MAX_SEATS, message);
  }
  if (member === undefined && table.members.length >= MAX_MEMBERS) {
    const message = `A table can have at most ${MAX_MEMBERS} members, including former ones. Open a new table.`;
    throw limitExceeded('TOO_MANY_MEMBERS', MAX_MEMBERS, message);
  }
  requireRoomForNotice(table);
}

/**
 * Seats a player. If `name` is null, a returning member keeps their name, and a new member gets
 * their generated alias.
 */
export function join(table: Table, player: PlayerRef, name: string | null, now: number): Step {
  checkMayJoin(table, player.playerId);
  const known = memberOf(table, player.playerId);
  if (known?.status === 'SEATED') return { table };
  const free = uniqueName(
    namesExcept(table, known),
    name ?? known?.name ?? aliasOf(player.playerId),
  );
  if (known) return logNotice(table, { ...known, name: free, status: 'SEATED' }, 'JOINED', now);

  // If this player rolled characters here before being deleted, that roll counts for the new
  // member. Otherwise, deleting a player and rejoining would give a second roll.
  const roller = deletedMembersOf(table, player.playerId).find(
    (each) => each.attemptEntry !== null,
  );
  const members = roller
    ? withMember(table.members, { ...roller, attemptEntry: null })
    : table.members;
  const member = newMember(members.length + 1, free, player, roller?.attemptEntry ?? null);
  return logNotice({ ...table, members }, member, 'JOINED', now);
}

function namesExcept({ members }: Table, member: Member | undefined): string[] {
  return members.filter((other) => other !== member).map(({ name }) => name);
}

/** Replaces the name that a member typed with their alias. */
export function resetName(table: Table, member: Member): Step {
  const name = uniqueName(namesExcept(table, member), aliasOf(member.player!.playerId));
  if (name === member.name) return { table };
  return { table: changed(table, { members: withMember(table.members, { ...member, name }) }) };
}

export function leave(table: Table, member: Member, now: number): Step {
  if (member.number === table.gameMaster) throw gameMasterStays();
  return logNotice(table, { ...member, status: 'LEFT' }, 'LEFT', now);
}

export function gameMasterStays(): Refusal {
  const message = 'The game master cannot leave a table. Transfer it first, or delete it.';
  return new Refusal('FORBIDDEN', 'GAME_MASTER_STAYS', message);
}

/** Erases the name, id and stored variables of a deleted player. Their rolls stay in the log. */
export function erase(table: Table, member: Member, now: number): Step {
  const playerHash = hashOfPlayer(table, member.player!.playerId);
  const erased = {
    ...member,
    name: DELETED_PLAYER_NAME,
    player: null,
    variablesIn: null,
    playerHash,
  };
  const step =
    member.status === 'SEATED'
      ? leave(table, erased, now)
      : { table: changed(table, { members: withMember(table.members, erased) }) };
  return { ...step, erasedMember: member.number };
}

/** The member records left behind each time that this player was deleted. */
function deletedMembersOf(table: Table, playerId: string): Member[] {
  const hash = hashOfPlayer(table, playerId);
  return table.members.filter(({ playerHash }) => playerHash === hash);
}

/**
 * Identifies a deleted player without revealing their id, and differs from table to table. The
 * result is stored, so this formula must never change.
 */
function hashOfPlayer({ invitation }: Table, playerId: string): string {
  return hashTextToHex(`${invitation}:${playerId}`).slice(0, 16);
}
