import { originStore } from '../access/storage';
import { readDeletion } from './deletion';

const KEY = 'reprise.draftOwners';

/** Each draft's workspace, by the draft's key. */
const readOwners = () => new Map(JSON.parse(originStore.getItem(KEY) ?? '[]') as [string, string][]);

/** Notes which workspace's deletion is to take a draft with it. With null, there is no such draft any more. */
export function noteOwner(draftKey: string, workspaceId: string | null): void {
  const owners = readOwners();
  if ((owners.get(draftKey) ?? null) === workspaceId) return;
  if (workspaceId) owners.set(draftKey, workspaceId);
  else owners.delete(draftKey);
  originStore.setItem(KEY, JSON.stringify([...owners]));
}

export function eraseDraftsOf(workspaceId: string): void {
  for (const [draftKey, owner] of readOwners()) {
    if (owner !== workspaceId) continue;
    originStore.removeItem(draftKey);
    noteOwner(draftKey, null);
  }
}

/** Catches up on deletions that no tab was open for. One that cannot be read now waits for the next visit. */
export async function eraseOrphanedDrafts(open: { id: string }[]): Promise<void> {
  const unlisted = [...new Set(readOwners().values())].filter(
    (owner) => !open.some(({ id }) => id === owner),
  );
  await Promise.allSettled(unlisted.map(async (id) => (await readDeletion(id)) && eraseDraftsOf(id)));
}
