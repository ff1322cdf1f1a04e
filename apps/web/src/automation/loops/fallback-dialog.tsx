import { Button, Group } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { workspaceQuery } from '../../core/workspaces/queries';
import { useAction } from '../../engine/api/use-action';
import { ActionButton } from '../../engine/controls/action-button';
import { ActionForm } from '../../engine/controls/action-form';
import { Dialog } from '../../engine/controls/dialog';
import { InlineError } from '../../engine/controls/inline-error';
import { Loaded } from '../../engine/controls/loaded';
import { FallbackFields } from './fallback-fields';
import type { Loop } from './looks';

interface Props {
  workspaceId: string;
  loop: Loop;
  onClose: () => void;
}

export function FallbackDialog({ workspaceId, loop, onClose }: Props) {
  const [fallback, setFallback] = useState(loop.fallback);
  const useChoice = (choice: Loop['fallback']) =>
    useAction(async (write) => {
      await write('POST /workspaces/:id/auto-loop', { id: workspaceId, body: { fallback: choice } });
      onClose();
    });
  const save = useChoice(fallback);
  const remove = useChoice(null);
  const resumes = loop.resumable || (loop.reason === 'quota' && fallback !== null);
  return (
    <Dialog title="The loop’s fallback" size={440} onClose={onClose}>
      <Loaded query={useQuery(workspaceQuery(workspaceId))}>
        {({ host, settings }) => (
          <ActionForm action={save}>
            <FallbackFields host={host} ownAgent={settings.agent} value={fallback} onChange={setFallback} />
            <InlineError error={save.error ?? remove.error} />
            <Group justify="flex-end" gap={8}>
              {loop.fallback && (
                <ActionButton action={remove} mr="auto">
                  {loop.resumable ? 'Remove and resume' : 'Remove'}
                </ActionButton>
              )}
              <Button variant="default" visibleFrom="xs" onClick={onClose}>
                Cancel
              </Button>
              <Button type="submit" disabled={!fallback && !loop.fallback} loading={save.isPending}>
                {resumes ? 'Save and resume' : 'Save'}
              </Button>
            </Group>
          </ActionForm>
        )}
      </Loaded>
    </Dialog>
  );
}
