import { Button, Group, Text } from '@mantine/core';
import { IconRepeat } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { Link } from '@tanstack/react-router';
import type { WorkspaceView } from '#events';
import { useRole } from '../../engine/api/role';
import { ChecksPanel } from '../../proof/checks/checks-panel';
import { TasksTab } from '../../proof/tasks/tasks-tab';
import { Notebook } from '../notes/notebook';
import { loopQuery } from './queries';

/** The workspace's tasks, with the loop's progress through them and the way to start it. */
export function LoopTasksTab({ workspace }: { workspace: WorkspaceView }) {
  const isOwner = useRole() === 'owner';
  const { id } = workspace;
  const loop = useQuery(loopQuery(id)).data;
  return (
    <TasksTab
      workspaceId={id}
      foot={
        <>
          {loop?.phase && <Notebook workspaceId={id} />}
          <ChecksPanel workspace={workspace} isLoopOn={loop?.enabled ?? false} />
        </>
      }
    >
      {loop && loop.tasks.total > 0 && (
        <Group justify="space-between" mt={8} mb={-4} h={22}>
          <Text size="xs" c="dimmed">
            {loop.tasks.done} of {loop.tasks.total} done
          </Text>
          {isOwner && !loop.enabled && loop.tasks.done < loop.tasks.total && (
            <Button
              variant="subtle"
              size="compact-xs"
              leftSection={<IconRepeat size={12} />}
              renderRoot={(props) => (
                <Link to="/workspaces/$workspaceId/job" params={{ workspaceId: id }} {...props} />
              )}
            >
              {loop.phase === 'grooming' ? 'Finish grooming' : 'Run these tasks'}
            </Button>
          )}
        </Group>
      )}
    </TasksTab>
  );
}
