import type { OutcomeData } from '#events';
import { read } from '../../engine/api/request';

/** What the log says of a workspace's deletion. Null if it has not been deleted. */
export async function readDeletion(workspaceId: string): Promise<OutcomeData<'WorkspaceDeleted'> | null> {
  const { items } = await read('GET /events', { query: { workspaceId, type: 'WorkspaceDeleted' } });
  return items[0]?.type === 'WorkspaceDeleted' ? items[0].data : null;
}
