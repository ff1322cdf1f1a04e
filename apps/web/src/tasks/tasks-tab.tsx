import { Button, EmptyState, Group, Text } from '@mantine/core';
import { IconListCheck, IconRepeat } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { Link } from '@tanstack/react-router';
import type { WorkspaceView } from '#events';
import { loopQuery, tasksQuery } from '../api/queries';
import { Loaded } from '../controls/loaded';
import { AddTasks } from './add-tasks';
import { TaskList } from './task-list';
import classes from './tasks.module.css';

export function TasksTab({ workspace: { id } }: { workspace: WorkspaceView }) {
  const loop = useQuery(loopQuery(id)).data;
  return (
    <div className={classes.tab}>
      <div className={classes.head}>
        <AddTasks workspaceId={id} />
        {loop && loop.tasks.total > 0 && (
          <Group justify="space-between" mt={8} mb={-4} h={22}>
            <Text size="xs" c="dimmed">
              {loop.tasks.done} of {loop.tasks.total} done
            </Text>
            {!loop.enabled && loop.tasks.done < loop.tasks.total && (
              <Button
                variant="subtle"
                size="compact-xs"
                leftSection={<IconRepeat size={12} />}
                renderRoot={(props) => (
                  <Link to="/workspaces/$workspaceId/job" params={{ workspaceId: id }} {...props} />
                )}
              >
                Run these tasks
              </Button>
            )}
          </Group>
        )}
      </div>
      <Loaded query={useQuery(tasksQuery(id))}>
        {(tasks) =>
          tasks.length > 0 ? (
            <TaskList tasks={tasks} />
          ) : (
            <EmptyState
              size="sm"
              p="xl"
              icon={<IconListCheck />}
              title="No tasks yet"
              description="Add your own, or start a job and the agent writes them from your goal."
            />
          )
        }
      </Loaded>
    </div>
  );
}
