import { createContext, use, useEffect, useSyncExternalStore } from 'react';
import { DraftOwner, noteOwner } from './draft-owners';
import { originStore, tabStore } from './stores';

export type Draft<Value> = readonly [
  value: Value,
  change: (change: Value | ((current: Value) => Value)) => void,
  readLatest: () => Value,
];

/** Set for a part of the page that has drafts of its own, such as a pane of the grid. */
export const DraftScope = createContext('');

const BLANK = '';
const CHANGED = 'reprise.draftChanged';

/** So that a draft stays the same object until it changes. */
const parsed = new Map<string, { json: string; value: unknown }>();

function subscribe(onChange: () => void): () => void {
  const events = ['storage', CHANGED];
  events.forEach((name) => window.addEventListener(name, onChange));
  return () => events.forEach((name) => window.removeEventListener(name, onChange));
}

/**
 * State that outlives a reload. Each change is stored at once, even after the component has gone. Each tab and
 * pane has its own. The browser also keeps the one that changed last, for a tab that is opened later.
 */
export function useDraft<Value extends string | object>(name: string, blank: Value): Draft<Value> {
  const sharedKey = `reprise.draft.${name}`;
  const ownKey = sharedKey + use(DraftScope);
  const ownerId = use(DraftOwner);
  const stored = () => tabStore.getItem(ownKey) ?? originStore.getItem(sharedKey) ?? BLANK;

  function valueOf(json: string): Value {
    if (json === BLANK) return blank;
    if (parsed.get(ownKey)?.json !== json) parsed.set(ownKey, { json, value: JSON.parse(json) });
    return parsed.get(ownKey)?.value as Value;
  }

  function change(next: Parameters<Draft<Value>[1]>[0]): void {
    const before = stored();
    const value = typeof next === 'function' ? next(valueOf(before)) : next;
    const json = value === blank ? BLANK : JSON.stringify(value);
    parsed.set(ownKey, { json, value });
    tabStore.setItem(ownKey, json);
    noteOwner(tabStore, ownKey, json ? ownerId : null);
    if (json) originStore.setItem(sharedKey, json);
    else if (originStore.getItem(sharedKey) === before) originStore.removeItem(sharedKey);
    noteOwner(originStore, sharedKey, originStore.getItem(sharedKey) ? ownerId : null);
    window.dispatchEvent(new Event(CHANGED));
  }

  const json = useSyncExternalStore(subscribe, stored);
  // Once seen blank, it does not fill with what is typed elsewhere.
  useEffect(() => {
    if (json === BLANK && tabStore.getItem(ownKey) === null) tabStore.setItem(ownKey, BLANK);
  }, [json, ownKey]);

  return [valueOf(json), change, () => valueOf(stored())];
}

/** Clears a draft that was sent, but for what was typed while it was on its way. */
export const withoutSent =
  (sent: string) =>
  (current: string): string =>
    current.startsWith(sent) ? current.slice(sent.length) : current;
