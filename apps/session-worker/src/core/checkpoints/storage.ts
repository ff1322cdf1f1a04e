import type { CheckpointStorageView } from '#events';
import { checkpointsIn, deleteRefs, ObjectStore, pinRefs, type StoredCheckpoint } from './object-store.js';

/** A purge pinned commits among them, each under its own id. */
const isPin = ({ ref, commit }: StoredCheckpoint) => ref.endsWith(`/${commit}`);

const inRepositoryOf = async ({ repository }: ObjectStore, workspaceId: string) =>
  repository ? checkpointsIn(repository, workspaceId) : [];

export async function storageOf(store: ObjectStore, workspaceId: string): Promise<CheckpointStorageView> {
  const [{ bytes }, inRepository] = await Promise.all([store.usage(), inRepositoryOf(store, workspaceId)]);
  return { bytes, inRepository: inRepository.length };
}

/** Moves release 1's checkpoints into the home. Each is copied before its ref goes, so it is safe to interrupt. */
export async function moveOutOfRepository(
  store: ObjectStore,
  workspaceId: string,
): Promise<CheckpointStorageView> {
  const found = await inRepositoryOf(store, workspaceId);
  if (store.repository && found.length > 0) {
    await store.adopt(found.filter((checkpoint) => !isPin(checkpoint)));
    for (const { commit } of found.filter(isPin))
      await store.repository.run('update-ref', `${pinRefs(workspaceId)}/${commit}`, commit);
    await deleteRefs(
      store.repository,
      found.map(({ ref }) => ref),
    );
  }
  return storageOf(store, workspaceId);
}
