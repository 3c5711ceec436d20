import { useLayoutEffect, useState } from 'preact/hooks';

/** A value that any code may set, and that components follow with `useShared`. */
export class SharedValue<Value> extends EventTarget {
  #value: Value;

  constructor(initial: Value) {
    super();
    this.#value = initial;
  }

  get value(): Value {
    return this.#value;
  }

  set value(next: Value) {
    this.#value = next;
    this.dispatchEvent(new Event('change'));
  }
}

export function useShared<Value>(shared: SharedValue<Value>): Value {
  const [value, setValue] = useState(shared.value);
  useLayoutEffect(() => {
    const follow = (): void => setValue(shared.value);
    follow();
    shared.addEventListener('change', follow);
    return () => shared.removeEventListener('change', follow);
  }, [shared]);
  return value;
}
