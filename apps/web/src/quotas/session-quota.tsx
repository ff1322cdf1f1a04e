import { useQuery } from '@tanstack/react-query';
import type { SessionSummary } from '#events';
import { workspaceQuery } from '../api/queries';
import { QuotaNotice } from './quota-notice';
import { useQuota } from './use-quotas';

/** Tells of a limit before the next message runs into it. */
export function SessionQuota({ session }: { session: SessionSummary }) {
  const host = useQuery(workspaceQuery(session.workspaceId)).data?.host;
  const quota = useQuota(host, session.settings.agent);
  return quota && <QuotaNotice quota={quota} />;
}
