import { Button, Group } from '@mantine/core';
import { useState } from 'react';
import type { WorkspaceView } from '#events';
import { useAction } from '../../engine/api/use-action';
import { ActionButton } from '../../engine/controls/action-button';
import { InlineError } from '../../engine/controls/inline-error';
import { Writes } from '../../engine/controls/writes';

/** One that leaves the list leaves the selection. */
export function useSelection(workspaces: WorkspaceView[]) {
  const [chosen, choose] = useState<string[]>([]);
  const ids = chosen.filter((id) => workspaces.some((workspace) => workspace.id === id));
  const mergedIds = workspaces.filter(({ stage }) => stage === 'merged').map(({ id }) => id);
  const toggle = (id: string) =>
    choose(ids.includes(id) ? ids.filter((other) => other !== id) : [...ids, id]);
  return { ids, mergedIds, choose, toggle };
}

export type Selection = ReturnType<typeof useSelection>;

export function ArchiveSeveral({ selection: { ids, mergedIds, choose } }: { selection: Selection }) {
  const archive = useAction(async (write) => {
    for (const id of ids) await write('POST /workspaces/:id/archive', { id });
    choose([]);
  });
  return (
    <Writes ownerOnly>
      <Group gap={6}>
        <InlineError error={archive.error} />
        {mergedIds.length > 0 && (
          <Button variant="subtle" onClick={() => choose(mergedIds)}>
            Select merged
          </Button>
        )}
        <ActionButton action={archive} disabled={ids.length === 0}>
          Archive {ids.length || ''} selected
        </ActionButton>
      </Group>
    </Writes>
  );
}
