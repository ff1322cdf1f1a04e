import { Group, Text } from '@mantine/core';
import type { FeedbackView } from '#events';
import { useAction } from '../../engine/api/use-action';
import { ActionButton } from '../../engine/controls/action-button';
import { InlineError } from '../../engine/controls/inline-error';
import { Output } from '../../engine/controls/output';
import { Sentence } from '../../engine/controls/sentence';
import { Writes } from '../../engine/controls/writes';
import { ForgeLink } from './forge-link';
import classes from './pull-requests.module.css';

const VERBS: Record<FeedbackView['kind'], string> = { check: 'Fix', thread: 'Address', conflict: 'Resolve' };
const STATUSES: Record<FeedbackView['status'], string | null> = {
  open: null,
  waiting: 'About to go to the agent',
  working: 'With the agent',
  answering: 'Pushed, and about to be answered',
};

/** What others wrote is shown as plain text. */
export function Feedback({ workspaceId: id, feedback }: { workspaceId: string; feedback: FeedbackView }) {
  const { kind, title, url, log, comments, status, detail } = feedback;
  const body = { ids: [feedback.id] };
  const fix = useAction((write) => write('POST /workspaces/:id/pull-request/fix', { id, body }));
  const dismiss = useAction((write) => write('POST /workspaces/:id/pull-request/dismiss', { id, body }));
  const text = log || comments.map(({ author, text: said }) => `${author}: ${said}`).join('\n\n');
  return (
    <div role="group" aria-label={title} className={classes.feedback}>
      <Group gap={6}>
        <Text size="sm" flex="1 1 12rem" className={classes.title}>
          {url ? <ForgeLink href={url}>{title}</ForgeLink> : title}
        </Text>
        {STATUSES[status] && (
          <Text size="xs" c="dimmed">
            {STATUSES[status]}
          </Text>
        )}
        {status !== 'working' && (
          <Writes ownerOnly>
            <Group gap={6} wrap="nowrap">
              {status !== 'answering' && <ActionButton action={fix}>{VERBS[kind]}</ActionButton>}
              <ActionButton action={dismiss} variant="subtle">
                Dismiss
              </ActionButton>
            </Group>
          </Writes>
        )}
      </Group>
      {detail && (
        <Text size="xs" c="dimmed">
          <Sentence text={detail} />
        </Text>
      )}
      {text && (
        <details open={kind === 'thread' && status === 'open'}>
          <summary>{log ? 'End of the log' : 'Thread'}</summary>
          <Output text={text} />
        </details>
      )}
      <InlineError error={fix.error ?? dismiss.error} />
    </div>
  );
}
