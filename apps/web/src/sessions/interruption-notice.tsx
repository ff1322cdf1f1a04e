import { Group, Text } from '@mantine/core';
import type { SessionSummary } from '#events';
import { ActionButton } from '../controls/action-button';
import { InlineError } from '../controls/inline-error';
import { Notice } from '../controls/notice';
import { Sentence } from '../controls/sentence';
import { STATUSES } from './statuses';
import { useContinue, useStop } from './turn-actions';

export function InterruptionNotice({ session }: { session: SessionSummary }) {
  const proceed = useContinue(session);
  const dismiss = useStop(session);
  const error = proceed.error ?? dismiss.error;
  return (
    <Notice
      tone="danger"
      icon={STATUSES.interrupted.icon}
      title={
        <Group gap={6}>
          <Text size="sm" flex="1 1 220px" lineClamp={4}>
            <Sentence text={session.detail ?? 'The turn was interrupted.'} />
          </Text>
          <ActionButton action={dismiss} insistent>
            Dismiss
          </ActionButton>
          {session.canContinue && (
            <ActionButton action={proceed} variant="filled">
              Continue
            </ActionButton>
          )}
        </Group>
      }
    >
      {error && <InlineError error={error} />}
    </Notice>
  );
}
