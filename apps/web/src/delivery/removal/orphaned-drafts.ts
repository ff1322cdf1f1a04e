import { draftOwnerIds, eraseDraftsOf } from '../../engine/storage/draft-owners';
import { readDeletion } from './deletion';

/** Catches up on deletions that no tab was open for. One that cannot be read now waits for the next visit. */
export async function eraseOrphanedDrafts(open: { id: string }[]): Promise<void> {
  const unlisted = draftOwnerIds().filter((owner) => !open.some(({ id }) => id === owner));
  await Promise.allSettled(unlisted.map(async (id) => (await readDeletion(id)) && eraseDraftsOf(id)));
}
