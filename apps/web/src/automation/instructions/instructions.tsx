import { Button, Group, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import type { InstructionAction, InstructionState, InstructionView } from '#events';
import { Writes } from '../../engine/controls/writes';
import { useAction } from '../../engine/api/use-action';
import { InlineError } from '../../engine/controls/inline-error';
import { QueueBox } from '../../core/turns/queue-box';
import { instructionsQuery } from './queries';

const STATES: Record<InstructionState, string> = {
  pending: 'Waits for the next iteration',
  dispatching: 'Being taken in',
  delivered: 'Delivered',
  unknown: 'May not have arrived',
  cancelled: 'Cancelled',
  retired: 'Retired',
};

const ACTIONS: Record<InstructionAction, { label: string; meaning: string }> = {
  cancel: { label: 'Cancel', meaning: 'Do not send it' },
  acknowledge: { label: 'Acknowledge', meaning: 'Count it as delivered' },
  retry: { label: 'Send again', meaning: 'Give it another intake turn' },
  retire: { label: 'Retire', meaning: 'Leave it out of later prompts' },
};

interface Props {
  workspaceId: string;
  title: string;
  states: InstructionState[];
}

/** The loop's instructions that are in one of these states, newest first. */
export function Instructions({ workspaceId, title, states }: Props) {
  const { data = [], error } = useQuery(instructionsQuery(workspaceId));
  const shown = data.filter(({ state }) => states.includes(state)).toReversed();
  if (shown.length === 0) return <InlineError error={error} />;
  return (
    <QueueBox label={title}>
      <ol>
        {shown.map((instruction) => (
          <Instruction key={instruction.id} workspaceId={workspaceId} instruction={instruction} />
        ))}
      </ol>
    </QueueBox>
  );
}

function Instruction({ workspaceId, instruction }: { workspaceId: string; instruction: InstructionView }) {
  const { id, content, state, actions } = instruction;
  const act = useAction((write, action: InstructionAction) =>
    write('PATCH /workspaces/:id/auto-loop/messages/:messageId', {
      id: workspaceId,
      messageId: id,
      body: { action },
    }),
  );
  return (
    <li>
      <Group gap={6} py={3}>
        <Text size="sm" flex="1 1 200px" miw={0} lineClamp={2} title={content}>
          {content}
        </Text>
        <Text size="xs" c="dimmed" mr={4}>
          {STATES[state]}
        </Text>
        <Writes ownerOnly>
          <Group gap={6}>
            {actions.map((action) => (
              <Button
                key={action}
                variant="default"
                size="compact-xs"
                title={ACTIONS[action].meaning}
                loading={act.isPending && act.variables === action}
                onClick={() => act.mutate(action)}
              >
                {ACTIONS[action].label}
              </Button>
            ))}
          </Group>
        </Writes>
      </Group>
      <InlineError error={act.error} />
    </li>
  );
}
