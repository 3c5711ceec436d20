import { evictDurableObject, runInDurableObject } from 'cloudflare:test';
import { vi } from 'vitest';

/**
 * Makes an object hold exactly what a fixture recorded, and forget what it had in memory. The frozen
 * fixtures call the key-value records `notes`.
 */
export async function restore(stub, { schema, tables, notes }) {
  await runInDurableObject(stub, async (_, { storage }) => {
    await storage.deleteAll();
    for (const statement of schema) storage.sql.exec(statement);
    for (const [table, rows] of Object.entries(tables)) {
      for (const values of rows.map(Object.values)) {
        storage.sql.exec(`INSERT INTO ${table} VALUES (${values.map(() => '?')})`, ...values);
      }
    }
    for (const [name, json] of Object.entries(notes)) storage.kv.put(name, json);
  });
  await evictDurableObject(stub);
}

/** All that an object's queries select while `action` runs, as one text. */
export async function rowsLoadedBy(stub, action) {
  const rows = [];
  const spy = await runInDurableObject(stub, (_, { storage }) => {
    const exec = storage.sql.exec.bind(storage.sql);
    return vi.spyOn(storage.sql, 'exec').mockImplementation((query, ...values) => {
      if (query.startsWith('SELECT')) rows.push(...exec(query, ...values));
      return exec(query, ...values);
    });
  });
  await action();
  spy.mockRestore();
  return JSON.stringify(rows);
}

/**
 * The rows that an object is billed for writing while `action` runs. Each is named by its table or
 * by the start of its key. An index's row has its table's name, and setting the alarm is a row too.
 */
export async function rowsWrittenBy(stub, action) {
  const rows = [];
  const watch = (owner, method, rowsOf) => {
    const original = owner[method].bind(owner);
    return vi.spyOn(owner, method).mockImplementation((...args) => {
      const result = original(...args);
      rows.push(...rowsOf(args[0], result));
      return result;
    });
  };
  const spies = await runInDurableObject(stub, (_, { storage }) => [
    watch(storage.kv, 'put', (key) => [key.split(':')[0]]),
    watch(storage.kv, 'delete', (key, existed) => (existed ? [key.split(':')[0]] : [])),
    watch(storage, 'setAlarm', () => ['alarm']),
    watch(storage.sql, 'exec', (query, { rowsWritten }) =>
      Array(rowsWritten).fill(/(?:INTO|UPDATE|FROM) (\w+)/.exec(query)?.[1]),
    ),
  ]);
  await action();
  for (const spy of spies) spy.mockRestore();
  return Object.fromEntries(
    Map.groupBy(rows, String)
      .entries()
      .map(([name, each]) => [name, each.length]),
  );
}
