import { EmptyState } from '@mantine/core';
import { IconRepeat } from '@tabler/icons-react';
import { Conversation } from '../conversation/conversation';
import { OpenInGrid } from '../grid/open-in-grid';

export function FollowedSession({ sessionId }: { sessionId: string | null }) {
  if (sessionId)
    return <Conversation sessionId={sessionId} controls={<OpenInGrid sessionId={sessionId} />} />;
  return (
    <EmptyState
      size="sm"
      m="auto"
      p="lg"
      icon={<IconRepeat />}
      title="No iteration yet"
      description="The agent’s work will appear here, one session after another."
    />
  );
}
