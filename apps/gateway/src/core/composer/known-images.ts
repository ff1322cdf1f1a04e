import { hasUploads } from '#db';
import { Refused } from '#events';
import type { Reads } from '../handlers/reads.js';

/** Uploads are no part of the log, so no rule can check this. */
export async function refuseUnknownImages(
  reads: Reads,
  to: { workspaceId: string } | { sessionId: string },
  ids: string[] = [],
): Promise<void> {
  if (ids.length === 0) return;
  const areKnown = await reads.get(async (snapshot) => {
    const workspaceId =
      'workspaceId' in to
        ? to.workspaceId
        : await snapshot.view((state) => state.get('sessions', to.sessionId)?.workspaceId);
    return workspaceId === undefined || hasUploads(snapshot.db, workspaceId, ids);
  });
  if (!areKnown) throw new Refused('upload_not_found');
}
