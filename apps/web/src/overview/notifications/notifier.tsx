import { QueryObserver } from '@tanstack/react-query';
import { useRouter } from '@tanstack/react-router';
import { useEffect } from 'react';
import { LIMITS, type Alert } from '#events';
import { overviewQuery } from '../../core/live/overview-query';
import { queryClient } from '../../engine/api/query-client';
import { read } from '../../engine/api/request';
import { digestOf, notify } from './notify';
import { usePermission } from './permission';
import type { NotificationLevel } from './preference';

const LOCK = 'reprise.notifier';

/** Tells of each alert once, from where the log stands now. A read that fails is tried again after the next overview. */
function followAlerts(tell: (alerts: Alert[]) => void): () => void {
  const overview = new QueryObserver(queryClient, overviewQuery);
  const head = () => overview.getCurrentResult().data?.position ?? 0;
  let after = head();
  let isReading = false;

  async function catchUp(): Promise<void> {
    if (isReading || after === head()) return;
    isReading = true;
    try {
      do {
        const page = await read('GET /alerts', { query: { after, limit: LIMITS.maxPageSize } });
        after = page.next ?? page.position;
        if (overview.hasListeners()) tell(page.items);
      } while (after < head());
    } finally {
      isReading = false;
    }
  }
  return overview.subscribe(() => void catchUp().catch(() => undefined));
}

/** Only the tab that holds the lock notifies. When it closes, the browser hands the lock to the next. */
export function Notifier({ level }: { level: NotificationLevel }) {
  const { history } = useRouter();
  const isAllowed = usePermission() === 'granted';

  useEffect(() => {
    if (!isAllowed) return undefined;
    const isWanted = ({ kind, path }: Alert) =>
      (kind === 'needs_you' || kind === 'blocked' || level === 'all') &&
      !(document.hasFocus() && location.pathname === path);
    const tell = (alerts: Alert[]) =>
      digestOf(alerts.filter(isWanted)).forEach((alert) => notify(alert, (path) => history.push(path)));

    const controller = new AbortController();
    const { signal } = controller;
    const lead = async () => {
      if (signal.aborted) return;
      const stop = followAlerts(tell);
      await new Promise((resolve) => signal.addEventListener('abort', resolve));
      stop();
    };
    // It rejects when this tab stops waiting for its turn.
    navigator.locks.request(LOCK, { signal }, lead).catch(() => undefined);
    return () => controller.abort();
  }, [history, level, isAllowed]);

  return null;
}
