import { Button } from '@mantine/core';
import { IconFileDiff } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { Link, useMatch } from '@tanstack/react-router';
import { named } from '../../engine/controls/named';
import { useWorkspaceId } from '../workspaces/in-workspace';
import { checkpointsQuery } from './queries';

/** Leads from the end of a turn to its diff, if it changed a file. An embed has no such page to lead to. */
export function TurnChanges({ turnId }: { turnId: string }) {
  const workspaceId = useWorkspaceId() ?? '';
  const inShell = useMatch({ from: '/shell', shouldThrow: false, select: () => true });
  const checkpoints = useQuery({
    ...checkpointsQuery(workspaceId),
    enabled: Boolean(inShell && workspaceId),
  });
  const turn = checkpoints.data?.find((checkpoint) => checkpoint.turnId === turnId);
  if (!turn?.changedFiles) return null;
  return (
    <Button
      {...named('Changes of this turn')}
      variant="default"
      size="compact-xs"
      mt={8}
      leftSection={<IconFileDiff size={13} />}
      renderRoot={(props) => (
        <Link
          to="/sessions/$sessionId"
          params={{ sessionId: turn.sessionId }}
          search={{ panel: 'changes', changes: turnId }}
          {...props}
        />
      )}
    >
      Changes
    </Button>
  );
}
