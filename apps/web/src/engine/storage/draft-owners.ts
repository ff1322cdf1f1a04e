import { createContext } from 'react';
import { originStore, tabStore, type Store } from './stores';

const KEY = 'reprise.draftOwners';
const SIGNED_OUT = 'reprise.signedOut';
const STORES = [originStore, tabStore];

/** The id of what the drafts in this part of the page belong to, and are erased with. */
export const DraftOwner = createContext<string | null>(null);

/** Each draft's owner, by the draft's key. */
const ownersIn = (store: Store) => new Map(JSON.parse(store.getItem(KEY) ?? '[]') as [string, string][]);

/** Notes whose deletion is to take a draft with it. With null, there is no such draft any more. */
export function noteOwner(store: Store, draftKey: string, ownerId: string | null): void {
  const owners = ownersIn(store);
  if ((owners.get(draftKey) ?? null) === ownerId) return;
  if (ownerId) owners.set(draftKey, ownerId);
  else owners.delete(draftKey);
  store.setItem(KEY, JSON.stringify([...owners]));
}

export function eraseDraftsOf(ownerId: string): void {
  for (const store of STORES)
    for (const [draftKey, owner] of ownersIn(store)) {
      if (owner !== ownerId) continue;
      store.removeItem(draftKey);
      noteOwner(store, draftKey, null);
    }
}

export const draftOwnerIds = (): string[] => [
  ...new Set(STORES.flatMap((store) => [...ownersIn(store).values()])),
];

/** The keys of unanswered requests contain their text too. */
export function eraseDraftsIn(store: Store): void {
  for (const key of Array.from({ length: store.length }, (_, index) => store.key(index) ?? ''))
    if (/^reprise\.(draft|unanswered)/.test(key)) store.removeItem(key);
}

/** A tab that is closed or asleep catches up when it next runs. */
function followSignOut(): void {
  const latest = originStore.getItem(SIGNED_OUT);
  if (latest === null || tabStore.getItem(SIGNED_OUT) === latest) return;
  eraseDraftsIn(tabStore);
  tabStore.setItem(SIGNED_OUT, latest);
}

export function eraseAllDrafts(): void {
  eraseDraftsIn(originStore);
  originStore.setItem(SIGNED_OUT, String(Date.now()));
  followSignOut();
}

followSignOut();
for (const name of ['storage', 'pageshow']) window.addEventListener(name, followSignOut);
