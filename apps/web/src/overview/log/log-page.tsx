import { EmptyState, Select, Switch } from '@mantine/core';
import { IconListDetails } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { useNavigate, useSearch } from '@tanstack/react-router';
import { workspaceQuery } from '../../core/workspaces/queries';
import { isGone } from '../../engine/api/request';
import { Loaded } from '../../engine/controls/loaded';
import { asOptions, useWorkspaceNames } from '../../core/workspaces/use-workspace-names';
import { TimeMachine } from '../history/time-machine';
import { asyncApiQuery } from '../reference/documents';
import { PageHeader } from '../page/page';
import { EventList } from './event-list';
import { EventRow } from './event-row';
import classes from './log.module.css';
import { useEvents } from './use-events';

const FILTER = {
  size: 'xs',
  flex: '1 1 150px',
  maw: 240,
  searchable: true,
  clearable: true,
  nothingFoundMessage: 'No match',
};

export function LogPage() {
  const search = useSearch({ from: '/shell/log' });
  const { workspace, type, transcript = false, at } = search;
  const navigate = useNavigate();
  const change = (part: typeof search) =>
    void navigate({ to: '/log', search: { ...search, ...part }, replace: true });
  const names = useWorkspaceNames();
  const isDeleted = isGone(
    useQuery({ ...workspaceQuery(workspace ?? ''), enabled: Boolean(workspace) }).error,
  );
  if (workspace && isDeleted) names.set(workspace, 'A deleted workspace');
  const types = Object.keys(useQuery(asyncApiQuery).data?.channels.events.messages ?? {}).toSorted();
  // Whoever asks for a transcript event by its type means to see it.
  const { events, older } = useEvents({
    workspaceId: workspace,
    type,
    transcript: transcript || Boolean(type),
  });

  return (
    <>
      <PageHeader title="Log" />
      <div className={classes.filters}>
        <Select
          {...FILTER}
          aria-label="Workspace"
          placeholder="All workspaces"
          clearButtonProps={{ 'aria-label': 'Show all workspaces' }}
          data={asOptions(names)}
          value={workspace ?? null}
          onChange={(id) => change({ workspace: id ?? undefined, at: undefined })}
        />
        <Select
          {...FILTER}
          aria-label="Type"
          placeholder="All types"
          clearButtonProps={{ 'aria-label': 'Show all types' }}
          data={types}
          value={type ?? null}
          onChange={(chosen) => change({ type: chosen ?? undefined })}
        />
        <Switch
          size="xs"
          label="Transcript events"
          disabled={Boolean(type)}
          checked={transcript}
          onChange={(event) => change({ transcript: event.currentTarget.checked || undefined })}
        />
      </div>
      {workspace && !isDeleted && (
        <TimeMachine
          key={workspace}
          workspaceId={workspace}
          stops={events.data ?? []}
          at={at}
          onMove={(to) => change({ at: to })}
          withPosition
        />
      )}
      <Loaded query={events}>
        {(items) =>
          items.length > 0 ? (
            <EventList
              key={`${workspace} ${type} ${transcript}`}
              label="Events"
              items={items}
              older={older}
              at={at}
            >
              {(event) => <EventRow event={event} names={names} />}
            </EventList>
          ) : (
            <EmptyState
              size="sm"
              p="xl"
              icon={<IconListDetails />}
              title="No event matches"
              description="One that does will appear here as it happens."
            />
          )
        }
      </Loaded>
    </>
  );
}
