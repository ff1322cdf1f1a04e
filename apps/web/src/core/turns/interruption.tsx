import { Group, Stack, Text } from '@mantine/core';
import type { SessionSummary } from '#events';
import { ActionButton } from '../../engine/controls/action-button';
import { InlineError } from '../../engine/controls/inline-error';
import { Sentence } from '../../engine/controls/sentence';
import { ResetTime } from '../quotas/reset-time';
import { isLimitOver } from '../sessions/statuses';
import { continueLabel, useContinue, useStop } from './actions';

const LIMIT_OVER = 'It stopped at a usage limit. The wait is over, so it can continue.';

/** Why a session was interrupted, and the two ways on. In a list of many, it is `quiet`. */
export function Interruption({ session, quiet = false }: { session: SessionSummary; quiet?: boolean }) {
  const proceed = useContinue(session);
  const dismiss = useStop(session);
  const size = quiet ? 'compact-xs' : 'xs';
  return (
    <Stack gap={6}>
      <Group gap={6}>
        <Text size="sm" c={quiet ? 'dimmed' : undefined} flex="1 1 240px" my={quiet ? 0 : 5} lineClamp={4}>
          <ResetTime until={session.quotaUntil} />
          <Sentence
            text={isLimitOver(session) ? LIMIT_OVER : (session.detail ?? 'The turn was interrupted.')}
          />
        </Text>
        <Group gap={6} ml="auto">
          <ActionButton action={dismiss} repeatable size={size} variant="subtle" color="gray">
            Dismiss
          </ActionButton>
          {session.canContinue && (
            <ActionButton action={proceed} size={size} variant={quiet ? 'default' : 'filled'}>
              {continueLabel(session)}
            </ActionButton>
          )}
        </Group>
      </Group>
      <InlineError error={proceed.error ?? dismiss.error} />
    </Stack>
  );
}
