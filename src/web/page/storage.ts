import { useState } from 'preact/hooks';

const PREFIX = 'gamemaster:page:';

/** What the browser refused to keep, as when storage is blocked or full. It lasts until a reload. */
const unsaved = new Map<string, unknown>();

export function load<Value>(key: string): Value | null {
  if (unsaved.has(key)) return unsaved.get(key) as Value;
  try {
    return JSON.parse(localStorage.getItem(PREFIX + key) ?? 'null');
  } catch {
    return null;
  }
}

/** Keeps a value, or with null removes it. */
export function save(key: string, value: unknown): void {
  try {
    if (value === null) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, JSON.stringify(value));
    unsaved.delete(key);
  } catch {
    unsaved.set(key, value);
  }
}

export type Update<Value> = (change: (current: Value) => Value) => void;

/** State that outlives a reload. It is saved as it changes, not at the next render. */
export function useStored<Value>(key: string, initial: Value): [Value, Update<Value>] {
  const [value, setValue] = useState(() => load<Value>(key) ?? initial);
  const update: Update<Value> = (change) =>
    setValue((current) => {
      const next = change(current);
      save(key, next);
      return next;
    });
  return [value, update];
}
