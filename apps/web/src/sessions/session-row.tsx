import { Text } from '@mantine/core';
import type { SessionSummary } from '#events';
import { Age } from '../controls/age';
import { RowLink } from '../controls/list';
import { StatusIcon } from './status';

export function SessionRow({ session, aside }: { session: SessionSummary; aside?: string }) {
  return (
    <RowLink to="/sessions/$sessionId" params={{ sessionId: session.id }}>
      <StatusIcon session={session} />
      <Text size="sm" fw={500} truncate flex={1}>
        {session.title}
      </Text>
      <Text size="xs" c="dimmed" truncate maw="35%">
        {aside}
      </Text>
      <Age time={session.activeAt} />
    </RowLink>
  );
}
