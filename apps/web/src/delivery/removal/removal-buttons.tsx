import { Button, Group, Text } from '@mantine/core';
import type { WorkspaceView } from '#events';
import { InlineError } from '../../engine/controls/inline-error';
import { CHOICES } from './choices';
import { useRemoval } from './use-removal';

export function RemovalButtons({ workspace }: { workspace: WorkspaceView }) {
  const { choose, pendingFor, errorFor, dialog } = useRemoval();
  return (
    <>
      {workspace.removalChoices.map((choice) => (
        <Group key={choice} gap="xs" wrap="nowrap">
          <Button
            variant="default"
            flex="none"
            w={92}
            c={choice === 'delete' ? 'var(--danger)' : undefined}
            loading={pendingFor(workspace) === choice}
            onClick={() => choose(workspace, choice)}
          >
            {CHOICES[choice].label}
          </Button>
          <Text size="xs" c="dimmed">
            {CHOICES[choice].effect}
          </Text>
        </Group>
      ))}
      <InlineError error={errorFor(workspace)} />
      {dialog}
    </>
  );
}
