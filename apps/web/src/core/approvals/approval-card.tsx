import { Button, Group, Text } from '@mantine/core';
import type { ApprovalAnswer, ApprovalDecision, ApprovalView } from '#events';
import { Writes } from '../../engine/controls/writes';
import { useAction } from '../../engine/api/use-action';
import { InlineError } from '../../engine/controls/inline-error';
import { Notice } from '../../engine/controls/notice';
import { TOOL_KINDS } from '../tool-calls/kinds';
import { toolTitle } from '../tool-calls/title';
import { ToolDetails } from '../tool-calls/tool-details';

/** Key it by the approval's id, so that a pending press or an error never passes to the next one. */
export function ApprovalCard({ sessionId, approval }: { sessionId: string; approval: ApprovalView }) {
  const { icon, deed } = TOOL_KINDS[approval.kind];
  const isReading = approval.kind === 'read' || approval.kind === 'search';
  const answer = useAction((write, body: ApprovalAnswer) =>
    write('POST /sessions/:id/approvals/:approvalId', { id: sessionId, approvalId: approval.id, body }),
  );
  const choice = (decision: ApprovalDecision) => ({
    loading: answer.isPending && answer.variables.decision === decision,
    disabled: answer.isPending && answer.variables.decision !== decision,
    'aria-busy': answer.isPending,
    onClick: () => answer.mutate({ decision }),
  });

  return (
    <section aria-label="Approval">
      <Notice
        tone="warning"
        icon={icon}
        title={
          <Text size="sm" fw={500} lineClamp={3}>
            {approval.title === approval.input ? 'Allow this?' : toolTitle(approval.title)}
          </Text>
        }
      >
        <ToolDetails action={approval} />
        <Writes ownerOnly>
          <Group gap={6}>
            <Button {...choice('allow')}>Allow</Button>
            <Button variant="default" {...choice('always')}>
              Always
            </Button>
            <Button variant="default" {...choice('deny')}>
              Deny
            </Button>
            <Text size="xs" c="dimmed" ml={4}>
              “Always” lets agents {deed}
              {isReading ? '. Other paths still need your answer.' : ' in this workspace.'}
            </Text>
          </Group>
        </Writes>
        <InlineError error={answer.error} />
      </Notice>
    </section>
  );
}
