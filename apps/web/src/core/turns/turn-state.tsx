import { lazy, Suspense } from 'react';
import type { SessionView } from '#events';
import { Notice } from '../../engine/controls/notice';
import { Sentence } from '../../engine/controls/sentence';
import { ResetTime } from '../quotas/reset-time';
import { useQuotas } from '../quotas/use-quotas';
import { sessionLook } from '../sessions/status';
import { Interruption } from './interruption';

const SessionQuota = lazy(async () => ({ default: (await import('../quotas/session-quota')).SessionQuota }));

/** Why the agent is not at work when it has work to do, or soon may not be. */
export function TurnState({ session }: { session: SessionView }) {
  const { status, managed, cause, detail, quotaUntil } = session;
  const isAnyLimited = useQuotas().length > 0;
  const { icon, tone } = sessionLook(session);
  if (status === 'interrupted' && !managed)
    return <Notice tone={tone} icon={icon} title={<Interruption session={session} />} />;
  // A loop's bar tells of its limits.
  if (!detail) return <Suspense>{isAnyLimited && !managed && <SessionQuota session={session} />}</Suspense>;
  const title = (
    <>
      {cause === 'quota' && <ResetTime until={quotaUntil} />}
      <Sentence text={detail} />
    </>
  );
  return <Notice tone={managed ? 'quiet' : tone} icon={icon} title={title} />;
}
