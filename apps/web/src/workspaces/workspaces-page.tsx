import { Text } from '@mantine/core';
import { IconArchive, IconFolder, IconGitBranch } from '@tabler/icons-react';
import { useInfiniteQuery } from '@tanstack/react-query';
import type { WorkspaceView } from '#events';
import { workspacesQuery } from '../api/queries';
import { Age } from '../controls/age';
import { List, Row, RowLink, ShowMore } from '../controls/list';
import { Loaded } from '../controls/loaded';
import { PageBody, PageHeader } from '../shell/page';
import { WORKSPACE_STATUSES } from './statuses';

export function WorkspacesPage() {
  const query = useInfiniteQuery(workspacesQuery);
  return (
    <>
      <PageHeader title="All workspaces" />
      <Loaded query={query}>
        {({ pages }) => {
          const all = pages.flatMap(({ items }) => items);
          return (
            <PageBody>
              <Workspaces title="Open" workspaces={all.filter(({ status }) => status !== 'archived')} />
              <Workspaces title="Archived" workspaces={all.filter(({ status }) => status === 'archived')} />
              <ShowMore query={query} />
            </PageBody>
          );
        }}
      </Loaded>
    </>
  );
}

function Workspaces({ title, workspaces }: { title: string; workspaces: WorkspaceView[] }) {
  return (
    <List title={title}>
      {workspaces.length === 0 && (
        <Row>
          <Text size="sm" c="dimmed">
            No {title.toLowerCase()} workspace.
          </Text>
        </Row>
      )}
      {workspaces.map(({ id, name, status, branch, path, createdAt }) => {
        const Glyph = status === 'archived' ? IconArchive : branch ? IconGitBranch : IconFolder;
        return (
          <RowLink key={id} to="/workspaces/$workspaceId" params={{ workspaceId: id }}>
            <Glyph size={14} color="var(--mantine-color-dimmed)" />
            <Text size="sm" fw={500} truncate>
              {name}
            </Text>
            <Text size="xs" c="dimmed" truncate flex={1}>
              {branch ?? path}
            </Text>
            <Text size="xs" c={status === 'failed' ? 'var(--danger)' : 'dimmed'} flex="none">
              {WORKSPACE_STATUSES[status]}
            </Text>
            <Age time={createdAt} />
          </RowLink>
        );
      })}
    </List>
  );
}
