import { createContext } from 'react';
import { originStore } from './stores';

const KEY = 'reprise.draftOwners';

/** The id of what the drafts in this part of the page belong to, and are erased with. */
export const DraftOwner = createContext<string | null>(null);

/** Each draft's owner, by the draft's key. */
const readOwners = () => new Map(JSON.parse(originStore.getItem(KEY) ?? '[]') as [string, string][]);

/** Notes whose deletion is to take a draft with it. With null, there is no such draft any more. */
export function noteOwner(draftKey: string, ownerId: string | null): void {
  const owners = readOwners();
  if ((owners.get(draftKey) ?? null) === ownerId) return;
  if (ownerId) owners.set(draftKey, ownerId);
  else owners.delete(draftKey);
  originStore.setItem(KEY, JSON.stringify([...owners]));
}

export function eraseDraftsOf(ownerId: string): void {
  for (const [draftKey, owner] of readOwners()) {
    if (owner !== ownerId) continue;
    originStore.removeItem(draftKey);
    noteOwner(draftKey, null);
  }
}

export const draftOwnerIds = (): string[] => [...new Set(readOwners().values())];
