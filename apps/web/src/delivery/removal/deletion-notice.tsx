import { Code } from '@mantine/core';
import { IconClock, IconTrash } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { useLocation } from '@tanstack/react-router';
import type { WorkspaceView } from '#events';
import { LOG_KEY } from '../../engine/api/keys';
import { Notice } from '../../engine/controls/notice';
import { readDeletion } from './deletion';

type Deleted = Pick<WorkspaceView, 'id' | 'name' | 'branch'>;

declare module '@tanstack/react-router' {
  interface HistoryState {
    deleted?: Deleted;
  }
}

/** What came of the deletion that led to this page. */
export function DeletionNotice() {
  const { deleted } = useLocation().state;
  return deleted && <Outcome {...deleted} />;
}

function Outcome({ id, name, branch }: Deleted) {
  // The route's answer may come before its host is done.
  const { data } = useQuery({ queryKey: [LOG_KEY, 'deletion', id], queryFn: () => readDeletion(id) });
  if (data === undefined) return null;
  const title = data ? (
    <>
      “{name}” was deleted.{' '}
      {branch && (
        <>
          Its branch <Code>{branch}</Code> {data.keptBranch ? 'was kept' : 'is gone too'}.
        </>
      )}
    </>
  ) : (
    `“${name}” is not deleted yet. Its page shows how that stands.`
  );
  return (
    <div role="status">
      <Notice tone="quiet" icon={data ? IconTrash : IconClock} title={title} />
    </div>
  );
}
