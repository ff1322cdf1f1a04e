import { noteOwner } from './draft-owners';
import { tabStore, type Store } from './stores';

export const BLANK = '';

/** So that a draft stays the same object until it changes. */
const parsed = new Map<string, { json: string; value: unknown }>();

export function valueOf<Value>(key: string, json: string, blank: Value): Value {
  if (json === BLANK) return blank;
  if (parsed.get(key)?.json !== json) parsed.set(key, { json, value: JSON.parse(json) });
  return parsed.get(key)?.value as Value;
}

export function jsonOf<Value>(key: string, value: Value, blank: Value): string {
  const json = value === blank ? BLANK : JSON.stringify(value);
  if (parsed.get(key)?.json !== json) parsed.set(key, { json, value });
  return json;
}

export function put(store: Store, key: string, json: string, ownerId: string | null): void {
  // A tab remembers even a blank, so as not to take over another's draft.
  if (json === BLANK && store !== tabStore) store.removeItem(key);
  else store.setItem(key, json);
  noteOwner(store, key, json === BLANK ? null : ownerId);
}
