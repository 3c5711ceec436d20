// Reads the objects' database files directly, to find data that the API no longer shows.
import { globSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { setTimeout as sleep } from 'node:timers/promises';

const TIMEOUT_MS = 120_000;

/** Returns those of the texts that are stored in any object. */
export function tracesOf(folder: string, texts: readonly string[]): string[] {
  const stored = globSync(join(folder, 'v3/do/*/*.sqlite'))
    .filter((path) => /[0-9a-f]{64}/.test(path))
    .map(contentsOf)
    .join('\n');
  return texts.filter((text) => stored.includes(text));
}

function contentsOf(path: string): string {
  using database = new DatabaseSync(path, { readOnly: true, readBigInts: true, timeout: 10_000 });
  const tables = database.prepare("SELECT name FROM sqlite_master WHERE type = 'table'").all();
  return tables
    .flatMap(({ name }) => database.prepare(`SELECT * FROM "${name}"`).all())
    .flatMap((row) => Object.values(row))
    .map((value) => (value instanceof Uint8Array ? Buffer.from(value).toString() : value))
    .join('\n');
}

/** Repeats a check until it passes, since messages and events arrive some time after their cause. */
export async function eventually(check: () => void | Promise<void>): Promise<void> {
  for (const deadline = Date.now() + TIMEOUT_MS; ; await sleep(500)) {
    try {
      return await check();
    } catch (failure) {
      if (Date.now() > deadline) throw failure;
    }
  }
}
