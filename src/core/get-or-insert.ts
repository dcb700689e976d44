interface Store<Key, Value> {
  has(key: Key): boolean;
  get(key: Key): Value | undefined;
  set(key: Key, value: Value): unknown;
}

/** The value under a key in a Map or WeakMap, made on first use. */
export function getOrInsertComputed<Key, Value>(store: Store<Key, Value>, key: Key, create: () => Value): Value {
  const known = store.get(key);
  if (known !== undefined || store.has(key)) return known!;
  const value = create();
  store.set(key, value);
  return value;
}
