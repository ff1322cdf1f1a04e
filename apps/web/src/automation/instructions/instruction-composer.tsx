import { Text } from '@mantine/core';
import { Writes } from '../../engine/controls/writes';
import type { Draft } from '../../engine/storage/use-draft';
import { Composer } from '../../core/composer/composer';
import { useOutbox } from '../../core/composer/use-outbox';

export function InstructionComposer({ workspaceId, draft }: { workspaceId: string; draft: Draft<string> }) {
  const outbox = useOutbox(`loop.${workspaceId}`, (write, { key, message }) =>
    write('POST /workspaces/:id/auto-loop/messages', {
      id: workspaceId,
      body: { content: message.text, clientMessageId: key },
    }),
  );

  return (
    <Writes ownerOnly>
      <Composer draft={draft} outbox={outbox} placeholder="Give the loop an instruction…">
        <Text size="xs" c="dimmed" flex={1} px={8} truncate>
          It is worked into the tasks before the next iteration.
        </Text>
      </Composer>
    </Writes>
  );
}
