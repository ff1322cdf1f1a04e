import { Text } from '@mantine/core';
import { Writes } from '../../engine/controls/writes';
import type { Draft } from '../../engine/storage/use-draft';
import { Composer } from '../../core/composer/composer';
import { Unsent, withUnsent } from '../../core/composer/unsent';
import { useOutbox } from '../../core/composer/use-outbox';

interface Props {
  workspaceId: string;
  draft: Draft<string>;
}

const useInstructionOutbox = (workspaceId: string) =>
  useOutbox(`loop.${workspaceId}`, (write, { key, message }) =>
    write('POST /workspaces/:id/auto-loop/messages', {
      id: workspaceId,
      body: { content: message.text, clientMessageId: key },
    }),
  );

/** Those that the loop ended without. They stay in sight, so that they neither vanish nor surprise the next job. */
export function UnsentInstructions({ workspaceId, draft: [, setText] }: Props) {
  const outbox = useInstructionOutbox(workspaceId);
  return (
    outbox.messages.length > 0 && <Unsent outbox={outbox} onEdit={({ text }) => setText(withUnsent(text))} />
  );
}

export function InstructionComposer({ workspaceId, draft }: Props) {
  const outbox = useInstructionOutbox(workspaceId);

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
