import { Group, Text } from '@mantine/core';
import type { ToolKind, WorkspaceView } from '#events';
import { useAction } from '../../engine/api/use-action';
import { ActionButton } from '../../engine/controls/action-button';
import { InlineError } from '../../engine/controls/inline-error';
import { TOOL_KINDS } from '../tool-calls/kinds';

export function Grants({ workspace }: { workspace: WorkspaceView }) {
  if (workspace.grants.length > 0) {
    return workspace.grants.map((kind) => <Grant key={kind} workspaceId={workspace.id} kind={kind} />);
  }
  return (
    <Text size="xs" c="dimmed">
      Nothing. What you answer with Always is listed here.
    </Text>
  );
}

function Grant({ workspaceId, kind }: { workspaceId: string; kind: ToolKind }) {
  const { icon: Glyph, deed } = TOOL_KINDS[kind];
  const revoke = useAction((write) =>
    write('DELETE /workspaces/:id/grants/:kind', { id: workspaceId, kind }),
  );
  return (
    <>
      <Group gap={8}>
        <Glyph size={16} />
        Agents may {deed}
        <ActionButton action={revoke} size="compact-xs" ml="auto">
          Revoke
        </ActionButton>
      </Group>
      <InlineError error={revoke.error} />
    </>
  );
}
