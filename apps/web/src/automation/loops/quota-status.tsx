import { Anchor, Group, Text } from '@mantine/core';
import { Link } from '@tanstack/react-router';
import type { WorkspaceView } from '#events';
import { Sentence } from '../../engine/controls/sentence';
import { QuotaSentence } from '../../core/quotas/quota-sentence';
import { ResetTime } from '../../core/quotas/reset-time';
import { useQuota } from '../../core/quotas/use-quotas';
import { ChooseFallback } from './choose-fallback';
import type { Loop } from './looks';
import { useFallbackName } from './use-fallback-name';

export function QuotaWait({ workspaceId, loop }: { workspaceId: string; loop: Loop }) {
  return (
    <>
      <Text size="sm">
        <ResetTime until={loop.retryAt} />
        <Sentence text={loop.detail ?? ''} />{' '}
        <Anchor component={Link} to="/agents" inherit display="inline-block">
          Show the agents
        </Anchor>
      </Text>
      {loop.retryAt && (
        <Group mt={6}>
          <ChooseFallback workspaceId={workspaceId} loop={loop} />
        </Group>
      )}
    </>
  );
}

/** For a loop that goes on: its agent's limit is near, or its fallback has taken over. */
export function QuotaOutlook({ workspace, loop }: { workspace: WorkspaceView; loop: Loop }) {
  const quota = useQuota(workspace.host, workspace.settings.agent);
  const fallbackName = useFallbackName(workspace.host, loop);
  if (!quota) return null;
  return (
    <Text size="xs" c="var(--warning)">
      <QuotaSentence quota={quota} />{' '}
      {fallbackName &&
        (quota.quotaUntil
          ? `Until then, ${fallbackName} stands in.`
          : `At the limit, ${fallbackName} stands in.`)}
    </Text>
  );
}
