import { Text } from '@mantine/core';
import { counted, type SessionSummary } from '#events';
import { Age } from '../../engine/controls/age';
import { RowButton, RowLink } from '../../engine/controls/list';
import { StatusIcon } from './status';

export function SessionRow({ session, aside }: { session: SessionSummary; aside?: string }) {
  return (
    <RowLink to="/sessions/$sessionId" params={{ sessionId: session.id }}>
      <StatusIcon session={session} />
      <Text size="sm" fw={500} truncate flex={1}>
        {session.title}
      </Text>
      {session.heldMessages > 0 && (
        <Text size="xs" c="var(--warning)" flex="none">
          {counted(session.heldMessages, 'message')} held
        </Text>
      )}
      <Text size="xs" c="dimmed" truncate maw="35%">
        {/* A sub-agent's workspace would only repeat its title. */}
        {session.rootSessionId ? 'Sub-agent' : aside}
      </Text>
      <Age time={session.activeAt} />
    </RowLink>
  );
}

export function SessionChoice({
  session,
  onChoose,
}: {
  session: SessionSummary;
  onChoose: (id: string) => void;
}) {
  return (
    <RowButton onClick={() => onChoose(session.id)}>
      <StatusIcon session={session} />
      <Text component="span" size="sm" fw={500} truncate flex={1}>
        {session.title}
      </Text>
      <Age time={session.activeAt} />
    </RowButton>
  );
}
