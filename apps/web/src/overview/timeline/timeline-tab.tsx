import { ActionIcon, Stack, Text, UnstyledButton } from '@mantine/core';
import { IconListDetails } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { Link, useNavigate, useSearch } from '@tanstack/react-router';
import { useMemo } from 'react';
import type { StoredEvent, WorkspaceView } from '#events';
import { allSessionsQuery } from '../../core/sessions/queries';
import { tasksQuery } from '../../proof/tasks/queries';
import { Loaded } from '../../engine/controls/loaded';
import { Moment } from '../../engine/controls/moment';
import { named } from '../../engine/controls/named';
import { Sentence } from '../../engine/controls/sentence';
import { TimeMachine } from '../history/time-machine';
import { EventList } from '../log/event-list';
import { useEvents } from '../log/use-events';
import { linesOf, type Line } from './sentences';
import classes from './timeline.module.css';

function useLines(workspaceId: string, events: StoredEvent[] | undefined): Line[] {
  const tasks = useQuery(tasksQuery(workspaceId)).data;
  const sessions = useQuery(allSessionsQuery(workspaceId)).data;
  return useMemo(
    () => linesOf(events ?? [], [...(tasks ?? []), ...(sessions ?? [])]),
    [events, tasks, sessions],
  );
}

export function TimelineTab({ workspace: { id } }: { workspace: WorkspaceView }) {
  const { at } = useSearch({ strict: false });
  const navigate = useNavigate();
  const moveTo = (to: number | undefined) =>
    void navigate({ to: '.', search: { panel: 'timeline', at: to }, replace: true });
  const { events, older } = useEvents({ workspaceId: id, transcript: false });
  const lines = useLines(id, events.data);

  return (
    <Stack gap={0} h="100%">
      <TimeMachine workspaceId={id} stops={lines} at={at} onMove={moveTo} />
      <Loaded query={events}>
        {() => (
          <EventList label="Timeline" items={lines} older={older} at={at}>
            {({ position, time, text, tone }) => (
              <div className={classes.line} data-tone={tone}>
                <UnstyledButton
                  className={classes.sentence}
                  aria-pressed={position === at}
                  onClick={() => moveTo(position === at ? undefined : position)}
                >
                  <Text component="span" size="sm" lineClamp={position === at ? 12 : 3}>
                    <Sentence text={text} />
                  </Text>
                  <Moment time={time} />
                </UnstyledButton>
                <ActionIcon
                  size="sm"
                  {...named('Show in the log')}
                  renderRoot={(props) => (
                    <Link
                      to="/log/$position"
                      params={{ position: String(position) }}
                      search={{ workspace: id }}
                      {...props}
                    />
                  )}
                >
                  <IconListDetails size={14} />
                </ActionIcon>
              </div>
            )}
          </EventList>
        )}
      </Loaded>
    </Stack>
  );
}
