import { Text } from '@mantine/core';
import type { NewInstruction } from '#events';
import { Writes } from '../../engine/controls/writes';
import { newKey, useAction } from '../../engine/api/use-action';
import { useDraft, withoutSent, type Draft } from '../../engine/storage/use-draft';
import { Composer } from '../../core/composer/composer';

const NONE: NewInstruction = { content: '', clientMessageId: '' };

export function InstructionComposer({ workspaceId, draft }: { workspaceId: string; draft: Draft<string> }) {
  const [, setText] = draft;
  // Kept until the server has it, so that sending the same words again cannot make a second instruction.
  const [unconfirmed, setUnconfirmed] = useDraft(`instruction.${workspaceId}`, NONE);
  const send = useAction(async (write, content: string) => {
    const instruction =
      unconfirmed.content === content ? unconfirmed : { content, clientMessageId: newKey() };
    setUnconfirmed(instruction);
    await write('POST /workspaces/:id/auto-loop/messages', { id: workspaceId, body: instruction });
    setUnconfirmed(NONE);
    setText(withoutSent(content));
  });

  return (
    <Writes ownerOnly>
      <Composer draft={draft} send={send} placeholder="Give the loop an instruction…">
        <Text size="xs" c="dimmed" flex={1} px={8} truncate>
          It is worked into the tasks before the next iteration.
        </Text>
      </Composer>
    </Writes>
  );
}
