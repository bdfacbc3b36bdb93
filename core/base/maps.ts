/** `Map.get` traps for a key that is not there. */
export function valueIn<K, V>(map: Map<K, V>, key: K): V | null {
  return map.has(key) ? map.get(key) : null;
}
