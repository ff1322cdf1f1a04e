import { useSessionStorage } from '@mantine/hooks';
import { useEffect, useState } from 'react';
import type { Overview } from '#events';

export const OUTCOME_MS = 6000;

/**
 * The run to show: one that is running, or one whose outcome is news to this tab. The tab remembers which
 * run it follows, so the outcome is still shown after a reload or a lost connection.
 */
export function useFollowedRun({ latestResumeRun: run, now }: Overview) {
  const [followed, follow] = useSessionStorage<string | null>({
    key: 'reprise.followedRun',
    defaultValue: null,
    getInitialValueInEffect: false,
  });
  const [known, setKnown] = useState(() =>
    run?.finishedAt && run.runId !== followed && Date.parse(now) - Date.parse(run.finishedAt) > OUTCOME_MS
      ? run.runId
      : null,
  );
  const news = run && run.runId !== known ? run : null;
  const runId = news?.runId;
  const finished = news?.status === 'finished';

  useEffect(() => {
    if (!runId) return undefined;
    follow(runId);
    if (!finished) return undefined;
    const timer = setTimeout(() => {
      setKnown(runId);
      follow(null);
    }, OUTCOME_MS);
    return () => clearTimeout(timer);
  }, [runId, finished, follow]);

  return { run: news, follow };
}
