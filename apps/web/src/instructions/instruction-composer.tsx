import { Text } from '@mantine/core';
import type { NewInstruction } from '#events';
import { Writes } from '../access/writes';
import { instructionsPath } from '../api/queries';
import { newKey, useAction } from '../api/use-action';
import { useDraft, withoutSent, type Draft } from '../controls/use-draft';
import { Composer } from '../conversation/composer';

const NONE: NewInstruction = { content: '', clientMessageId: '' };

export function InstructionComposer({ workspaceId, draft }: { workspaceId: string; draft: Draft<string> }) {
  const [, setText] = draft;
  // Kept until the server has it, so that sending the same words again cannot make a second instruction.
  const [unconfirmed, setUnconfirmed] = useDraft(`instruction.${workspaceId}`, NONE);
  const send = useAction(async (write, content: string) => {
    const instruction =
      unconfirmed.content === content ? unconfirmed : { content, clientMessageId: newKey() };
    setUnconfirmed(instruction);
    await write('POST', instructionsPath(workspaceId), instruction);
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
