import { Button, Group, SimpleGrid } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { loopPath, workspaceQuery } from '../api/queries';
import { useAction } from '../api/use-action';
import { ActionForm } from '../controls/action-form';
import { InlineError } from '../controls/inline-error';
import { Loaded } from '../controls/loaded';
import { FallbackFields } from './fallback-fields';
import type { Loop } from './looks';

interface Props {
  workspaceId: string;
  loop: Loop;
  onClose: () => void;
}

export function FallbackForm({ workspaceId, loop, onClose }: Props) {
  const [fallback, setFallback] = useState(loop.fallback);
  const save = useAction(async (write) => {
    await write('POST', loopPath(workspaceId), { fallback });
    onClose();
  });
  return (
    <Loaded query={useQuery(workspaceQuery(workspaceId))}>
      {({ host, settings }) => (
        <ActionForm action={save} gap={8} maw={580}>
          <SimpleGrid cols={{ base: 1, xs: 2 }} spacing="xs">
            <FallbackFields host={host} ownAgent={settings.agent} value={fallback} onChange={setFallback} />
          </SimpleGrid>
          <InlineError error={save.error} />
          <Group gap={6}>
            <Button type="submit" disabled={!fallback && !loop.fallback} loading={save.isPending}>
              Save and resume
            </Button>
            <Button variant="default" onClick={onClose}>
              Cancel
            </Button>
          </Group>
        </ActionForm>
      )}
    </Loaded>
  );
}
