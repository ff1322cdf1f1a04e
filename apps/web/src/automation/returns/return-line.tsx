import type { ReturnView } from '#events';
import { SessionLink } from '../../core/sessions/session-link';
import { useTitle } from '../../core/sessions/use-title';

const LEADS: Record<ReturnView['state'], string> = {
  pending: 'When it finishes, it reports to',
  delivered: 'It has reported to',
  dropped: 'No report goes to',
};

/** Where a reviewer or a sub-agent reports, and whether it has. */
export function ReturnLine({ promised: { toSessionId, state } }: { promised: ReturnView }) {
  const title = useTitle(toSessionId);
  return (
    <>
      {LEADS[state]} <SessionLink sessionId={toSessionId}>{title ?? 'its session'}</SessionLink>
    </>
  );
}
