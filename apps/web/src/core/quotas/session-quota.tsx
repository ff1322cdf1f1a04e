import { Group, Text } from '@mantine/core';
import { IconGauge } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import type { SessionSummary } from '#events';
import { workspaceQuery } from '../workspaces/queries';
import { QuotaNotice } from './quota-notice';
import { QuotaSentence } from './quota-sentence';
import { useQuota } from './use-quotas';

/** Tells of a limit before the next message runs into it. */
export function SessionQuota({ session }: { session: SessionSummary }) {
  const host = useQuery(workspaceQuery(session.workspaceId)).data?.host;
  const quota = useQuota(host, session.settings.agent);
  if (!quota) return null;
  if (quota.quotaUntil) return <QuotaNotice quota={quota} />;
  // An early warning stands in every conversation for hours, so it takes one quiet line.
  return (
    <Group gap={6} px={12} c="dimmed" wrap="nowrap">
      <IconGauge size={14} />
      <Text size="xs">
        <QuotaSentence quota={quota} />
      </Text>
    </Group>
  );
}
