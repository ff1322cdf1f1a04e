import { Anchor, Button, Space, Stack, Text, Title } from '@mantine/core';
import { IconArrowLeft } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { Link, useParams } from '@tanstack/react-router';
import type { StoredEvent, TraceView } from '#events';
import { LOG_KEY } from '../../engine/api/keys';
import { read } from '../../engine/api/request';
import { List, Row } from '../../engine/controls/list';
import { Output } from '../../engine/controls/output';
import { SessionLink } from '../../core/sessions/session-link';
import { useWorkspaceNames } from '../../core/workspaces/use-workspace-names';
import { LoadedPage, PageBody, PageHeader } from '../page/page';
import { EventRow, workspaceIdOf } from './event-row';
import classes from './log.module.css';

export function EventPage() {
  const { position } = useParams({ from: '/shell/log/$position' });
  const query = useQuery({
    queryKey: [LOG_KEY, 'trace', position],
    queryFn: () => read('GET /trace/:what', { what: position }),
  });
  return (
    <LoadedPage title="Event" query={query}>
      {(trace) => (
        <>
          <PageHeader title={trace.event.type}>
            <Space flex={1} />
            <Button
              variant="default"
              flex="none"
              leftSection={<IconArrowLeft size={14} />}
              renderRoot={(props) => <Link to="/log" search {...props} />}
            >
              Log
            </Button>
          </PageHeader>
          <PageBody>
            <Facts trace={trace} />
            <Chain title="Causes, nearest first" events={trace.causes} none="Nothing in the log led to it." />
            <Chain title="Effects" events={trace.effects} none="It has caused nothing." />
            <Verbatim
              title="Data"
              text={
                trace.event.erased
                  ? 'Erased when its workspace was deleted.'
                  : JSON.stringify(trace.event.data, null, 2)
              }
            />
            {trace.prompt !== null && (
              <Verbatim title="The prompt, as the agent got it" text={trace.prompt} />
            )}
          </PageBody>
        </>
      )}
    </LoadedPage>
  );
}

function Facts({ trace: { event, actor } }: { trace: TraceView }) {
  const names = useWorkspaceNames();
  const workspace = workspaceIdOf(event);
  const name = names.get(workspace ?? '');
  const sessionId = 'sessionId' in event.data && event.data.sessionId;
  const facts = {
    Position: event.position,
    Time: new Date(event.time).toLocaleString(),
    Actor: event.actor,
    'Chain begun by': actor,
    Workspace: name && (
      <Anchor
        inherit
        renderRoot={(props) => <Link to="/log" search={{ workspace, at: event.position }} {...props} />}
      >
        {name}, as it was then
      </Anchor>
    ),
    Session: sessionId && <SessionLink sessionId={sessionId}>Open the conversation</SessionLink>,
    Source: event.source,
    Id: event.id,
    Correlation: event.correlationid,
  };
  return (
    <dl className={classes.facts}>
      {Object.entries(facts).flatMap(([term, value]) =>
        value ? [<dt key={term}>{term}</dt>, <dd key={`${term}:`}>{value}</dd>] : [],
      )}
    </dl>
  );
}

function Chain({ title, events, none }: { title: string; events: StoredEvent[]; none: string }) {
  const names = useWorkspaceNames();
  return (
    <div className={classes.chain}>
      <List title={title}>
        {events.map((event) => (
          <EventRow key={event.position} event={event} names={names} />
        ))}
        {events.length === 0 && (
          <Row>
            <Text size="sm" c="dimmed">
              {none}
            </Text>
          </Row>
        )}
      </List>
    </div>
  );
}

function Verbatim({ title, text }: { title: string; text: string }) {
  return (
    <Stack component="section" aria-label={title} gap={8}>
      <Title order={2} fz="sm" fw={500} c="dimmed">
        {title}
      </Title>
      <Output text={text} />
    </Stack>
  );
}
