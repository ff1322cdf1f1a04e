import { ActionIcon, Button, Group, Menu } from '@mantine/core';
import { IconDots } from '@tabler/icons-react';
import { useState } from 'react';
import type { TaskView } from '#events';
import { problemOf } from '../../engine/api/request';
import { useAction } from '../../engine/api/use-action';
import { ActionButton } from '../../engine/controls/action-button';
import { InlineError } from '../../engine/controls/inline-error';
import { VerificationForm } from './verification-form';

interface Props {
  task: TaskView;
  isLast: boolean;
  onEdit: () => void;
}

export function TaskActions({ task, isLast, onEdit }: Props) {
  const params = { id: task.workspaceId, taskId: task.id };
  const claim = useAction((write) =>
    write('POST /workspaces/:id/tasks/:taskId/done', { ...params, body: {} }),
  );
  const reopen = useAction((write) =>
    write('PATCH /workspaces/:id/tasks/:taskId', { ...params, body: { status: 'pending' } }),
  );
  const move = useAction((write, sortOrder: number) =>
    write('PATCH /workspaces/:id/tasks/:taskId', { ...params, body: { sortOrder } }),
  );
  const remove = useAction((write) => write('DELETE /workspaces/:id/tasks/:taskId', params));
  const [isDeleting, setDeleting] = useState(false);
  const isFirst = task.sortOrder === 0;

  if (problemOf(claim.error)?.code === 'verification_required')
    return <VerificationForm task={task} onCancel={claim.reset} />;
  if (isDeleting) {
    return (
      <>
        <Group gap={6}>
          <ActionButton action={remove} variant="filled" color="red.9">
            Delete this task
          </ActionButton>
          <Button variant="default" autoFocus onClick={() => setDeleting(false)}>
            Keep it
          </Button>
        </Group>
        <InlineError error={remove.error} />
      </>
    );
  }
  return (
    <>
      <Group gap={6}>
        {task.status === 'done' || task.status === 'verifying' ? (
          <ActionButton action={reopen}>Reopen</ActionButton>
        ) : (
          <ActionButton action={claim}>Mark done</ActionButton>
        )}
        <Button variant="default" onClick={onEdit}>
          Edit
        </Button>
        <Menu position="bottom-end" shadow="md">
          <Menu.Target>
            <ActionIcon aria-label="More" loading={move.isPending}>
              <IconDots size={16} />
            </ActionIcon>
          </Menu.Target>
          <Menu.Dropdown>
            <Menu.Item disabled={isFirst} onClick={() => move.mutate(0)}>
              Move to the top
            </Menu.Item>
            <Menu.Item disabled={isFirst} onClick={() => move.mutate(task.sortOrder - 1)}>
              Move up
            </Menu.Item>
            <Menu.Item disabled={isLast} onClick={() => move.mutate(task.sortOrder + 1)}>
              Move down
            </Menu.Item>
            <Menu.Item c="var(--danger)" onClick={() => setDeleting(true)}>
              Delete
            </Menu.Item>
          </Menu.Dropdown>
        </Menu>
      </Group>
      <InlineError error={claim.error ?? reopen.error ?? move.error} />
    </>
  );
}
