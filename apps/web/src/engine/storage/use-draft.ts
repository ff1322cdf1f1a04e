import { createContext, use, useEffect, useSyncExternalStore } from 'react';
import { announceChange, onChange } from './changes';
import { DraftOwner } from './draft-owners';
import { BLANK, jsonOf, put, valueOf } from './draft-slot';
import { browserStore, tabStore } from './stores';

export type Draft<Value> = readonly [Value, (change: Value | ((current: Value) => Value)) => void];

/** Set for a part of the page that has drafts of its own, such as a pane of the grid. */
export const DraftScope = createContext('');

/**
 * State that outlives a reload. Each change is stored at once, even after the component has gone. Each tab and
 * pane has its own. The browser also keeps the one that changed last, for a tab that is opened later.
 */
export function useDraft<Value extends string | object>(
  name: string,
  blank: Value,
  { isOwned = true } = {},
): Draft<Value> {
  const sharedKey = `reprise.draft.${name}`;
  const ownKey = sharedKey + use(DraftScope);
  const ownerId = isOwned ? use(DraftOwner) : null;
  const shared = browserStore();
  const stored = () => tabStore.getItem(ownKey) ?? shared.getItem(sharedKey) ?? BLANK;

  function change(next: Parameters<Draft<Value>[1]>[0]): void {
    const before = stored();
    const json = jsonOf(
      ownKey,
      typeof next === 'function' ? next(valueOf(ownKey, before, blank)) : next,
      blank,
    );
    put(tabStore, ownKey, json, ownerId);
    if (shared !== tabStore && (json !== BLANK || shared.getItem(sharedKey) === before))
      put(shared, sharedKey, json, ownerId);
    announceChange();
  }

  const json = useSyncExternalStore(onChange, stored);
  // Once seen blank, it does not fill with what is typed elsewhere.
  useEffect(() => {
    if (json === BLANK && tabStore.getItem(ownKey) === null) tabStore.setItem(ownKey, BLANK);
  }, [json, ownKey]);

  return [valueOf(ownKey, json, blank), change];
}

/** Clears a draft that was sent, but for what was typed while it was on its way. */
export const withoutSent =
  (sent: string) =>
  (current: string): string =>
    current.startsWith(sent) ? current.slice(sent.length) : current;
