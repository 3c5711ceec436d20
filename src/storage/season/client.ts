// The Worker's side of a season's object. All players read the same object, so its public figures
// are cached. The standings of given players are always current.
import {
  type CalendarDate,
  canHaveResults,
  type Month,
  monthOf,
} from '../../mastermind/daily/calendar.ts';
import { normalizeId } from '../rpc/ids.ts';
import { ObjectClass } from '../rpc/object-class.ts';
import type { Objects } from '../rpc/objects.ts';
import { mapPage, type Page, type PageRequest } from '../rpc/page.ts';
import { cachedFigure } from './figure-cache.ts';
import { parseCursor, type Standing } from './leaderboard.ts';
import type { DayFigures, SeasonObject } from './season-object.ts';

export const SEASONS = new ObjectClass<SeasonObject>('SEASONS');

export interface StandingView extends Standing {
  readonly month: Month;
}

export async function countPlayers(objects: Objects, month: Month): Promise<number> {
  const id = seasonId(objects, month);
  if (id === null) return 0;
  return cachedFigure(objects, `${id} players`, () => SEASONS.read(objects, id, 'players'));
}

export async function readDay(objects: Objects, date: CalendarDate): Promise<DayFigures> {
  const id = seasonId(objects, monthOf(date));
  if (id === null) return { played: 0, wins: {} };
  return cachedFigure(objects, `${id} day ${date}`, () => SEASONS.read(objects, id, 'day', date));
}

export async function listStandings(
  objects: Objects,
  month: Month,
  request: PageRequest,
): Promise<Page<StandingView>> {
  const cursor = parseCursor(request.after);
  const id = seasonId(objects, month);
  if (id === null) return { edges: [], hasMore: false };
  return cachedFigure(objects, `${id} page ${request.size} ${cursor}`, async () => {
    const page = await SEASONS.read(objects, id, 'standings', request);
    return mapPage(page, (standing) => ({ ...standing, month }));
  });
}

export async function readStandings(
  objects: Objects,
  month: Month,
  playerIds: readonly string[],
): Promise<StandingView[]> {
  const id = seasonId(objects, month);
  if (id === null) return [];
  const found = await SEASONS.read(objects, id, 'standingsOf', playerIds.map(normalizeId));
  return found.map((standing) => ({ ...standing, month }));
}

export async function readStandingsAround(
  objects: Objects,
  month: Month,
  playerId: string,
  each: number,
): Promise<StandingView[]> {
  const id = seasonId(objects, month);
  if (id === null) return [];
  const found = await SEASONS.read(objects, id, 'standingsAround', normalizeId(playerId), each);
  return found.map((standing) => ({ ...standing, month }));
}

/** Null for a month that cannot have results, so that a query for it starts no object. */
function seasonId(objects: Objects, month: Month): DurableObjectId | null {
  const namespace = SEASONS.namespace(objects);
  return canHaveResults(month, Date.now()) ? namespace.idFromName(month) : null;
}
