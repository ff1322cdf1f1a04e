import { Checkbox, Text } from '@mantine/core';
import { IconArchive, IconFolder, IconGitBranch } from '@tabler/icons-react';
import { useInfiniteQuery, useQuery } from '@tanstack/react-query';
import { folderName, STAGE_WORDS, type WorkspaceView } from '#events';
import { overviewQuery } from '../../core/live/overview-query';
import { workspacesQuery } from '../../core/workspaces/queries';
import { Age } from '../../engine/controls/age';
import { InlineError } from '../../engine/controls/inline-error';
import { List, Row, RowLink, ShowMore } from '../../engine/controls/list';
import { Loaded } from '../../engine/controls/loaded';
import { DeletionNotice } from '../../delivery/removal/deletion-notice';
import { RemovalMenu } from '../../delivery/removal/removal-menu';
import { useRemoval, type Removal } from '../../delivery/removal/use-removal';
import { isPutAway, WORKSPACE_STATUSES } from '../../core/workspaces/statuses';
import { PageBody, PageHeader } from '../page/page';
import { statusLine } from '../inbox/status-line';
import classes from './workspace-pages.module.css';
import { STAGE_TONES } from '../../core/workspaces/stages';
import { ArchiveSeveral, useSelection, type Selection } from '../../delivery/removal/archive-several';
import { Writes } from '../../engine/controls/writes';

export function WorkspacesPage() {
  const query = useInfiniteQuery(workspacesQuery);
  const removal = useRemoval();
  return (
    <>
      <PageHeader title="All workspaces" />
      <Loaded query={query}>
        {({ pages }) => {
          const all = pages.flatMap(({ items }) => items);
          return (
            <PageBody>
              <DeletionNotice />
              <OpenWorkspaces workspaces={all.filter((one) => !isPutAway(one))} removal={removal} />
              <Workspaces title="Archived" workspaces={all.filter(isPutAway)} removal={removal} />
              <ShowMore query={query} />
            </PageBody>
          );
        }}
      </Loaded>
      {removal.dialog}
    </>
  );
}

interface ListProps {
  title: string;
  workspaces: WorkspaceView[];
  removal: Removal;
  selection?: Selection;
}

function OpenWorkspaces({ workspaces, removal }: Omit<ListProps, 'title'>) {
  return (
    <Workspaces title="Open" workspaces={workspaces} removal={removal} selection={useSelection(workspaces)} />
  );
}

function Workspaces({ title, workspaces, removal, selection }: ListProps) {
  return (
    <List title={title} aside={selection && <ArchiveSeveral selection={selection} />}>
      {workspaces.length === 0 && (
        <Row>
          <Text size="sm" c="dimmed">
            No {title.toLowerCase()} workspace.
          </Text>
        </Row>
      )}
      {workspaces.map((workspace) => (
        <WorkspaceRow key={workspace.id} workspace={workspace} removal={removal} selection={selection} />
      ))}
    </List>
  );
}

function WorkspaceRow({
  workspace,
  removal,
  selection,
}: { workspace: WorkspaceView } & Pick<ListProps, 'removal' | 'selection'>) {
  const { id, name, status, fault, branch, path, stage, createdAt } = workspace;
  const live = useQuery(overviewQuery).data?.workspaces.find((one) => one.id === id);
  const isStuck = status === 'failed' || status === 'unavailable' || fault !== null;
  const tone = isStuck
    ? 'danger'
    : live?.group === 'needsYou'
      ? 'warning'
      : stage
        ? STAGE_TONES[stage]
        : 'quiet';
  const Glyph = isPutAway(workspace) ? IconArchive : branch ? IconGitBranch : IconFolder;
  return (
    <div className={classes.listed}>
      {selection && (
        <Writes ownerOnly>
          <Checkbox
            size="xs"
            className={classes.select}
            aria-label={`Select ${name}`}
            checked={selection.ids.includes(id)}
            onChange={() => selection.toggle(id)}
          />
        </Writes>
      )}
      <RowLink to="/workspaces/$workspaceId" params={{ workspaceId: id }}>
        <Glyph size={14} color="var(--mantine-color-dimmed)" />
        <Text size="sm" fw={500} truncate>
          {name}
        </Text>
        <Text size="xs" c="dimmed" truncate flex="none" maw="25%" title={path} visibleFrom="xs">
          {folderName(path)}
        </Text>
        <Text size="xs" c="dimmed" truncate flex={1} visibleFrom="sm">
          {branch ?? path}
        </Text>
        <Text size="xs" data-tone={tone} c="var(--tone)" truncate flex="none" maw="40%" ml="auto">
          {live && (live.group !== 'idle' || stage)
            ? statusLine(live)
            : WORKSPACE_STATUSES[status] + (stage ? ` · ${STAGE_WORDS[stage]}` : '')}
        </Text>
        <Age time={createdAt} />
      </RowLink>
      <RemovalMenu workspace={workspace} removal={removal} />
      <InlineError error={removal.errorFor(workspace)} />
    </div>
  );
}
