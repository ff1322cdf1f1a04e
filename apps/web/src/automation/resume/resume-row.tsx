import { Group, Progress, Text } from '@mantine/core';
import { useTimeout } from '@mantine/hooks';
import { IconAlertTriangle, IconCircleCheck } from '@tabler/icons-react';
import { useState } from 'react';
import type { Overview, ResumeRunView } from '#events';
import { Writes } from '../../engine/controls/writes';
import { useAction } from '../../engine/api/use-action';
import { ActionButton } from '../../engine/controls/action-button';
import { InlineError } from '../../engine/controls/inline-error';
import { useCrewMode } from '../crews/use-crew-mode';
import { LeftBehind } from './left-behind';
import { outcomeOf, settledCount } from './outcome';
import { ResumeOffer } from './resume-offer';
import classes from './resume.module.css';
import { OUTCOME_MS, useFollowedRun } from './use-followed-run';

export function ResumeRow({ overview }: { overview: Overview }) {
  const { run, follow } = useFollowedRun(overview);
  const [remark, setRemark] = useState<string | null>(null);
  const fade = useTimeout(() => setRemark(null), OUTCOME_MS);
  const [crewMode] = useCrewMode();
  const amount = crewMode ? overview.resumableCrewCount : overview.resumableCount;
  const { latestResumeRun } = overview;
  const isOutdated = overview.workspaces.some(({ sessions }) =>
    sessions.some(({ resumable, activeAt }) => resumable && run?.finishedAt && activeAt > run.finishedAt),
  );

  const onAnswer = (runId: string | null, said: string | null) => {
    follow(runId);
    setRemark(said);
    fade.start();
  };

  return (
    <>
      {(run || remark || amount > 0) && (
        <section aria-label="Resume" aria-live="polite" className={classes.row}>
          {remark && (
            <Text size="xs" c="dimmed">
              {remark}
            </Text>
          )}
          {run?.status === 'running' && <Running key={run.runId} run={run} />}
          {run?.status === 'finished' && !isOutdated && <Outcome run={run} />}
          {run?.status !== 'running' && amount > 0 && (
            <ResumeOffer amount={amount} crewMode={crewMode} onAnswer={onAnswer} />
          )}
        </section>
      )}
      {latestResumeRun && <LeftBehind run={latestResumeRun} />}
    </>
  );
}

function Running({ run }: { run: ResumeRunView }) {
  const cancel = useAction((write) => write('DELETE /resume-runs/:id', { id: run.runId }));
  const settled = settledCount(run);
  return (
    <>
      <Group justify="space-between" wrap="nowrap">
        <Text size="sm" fw={500}>
          Resuming {settled} of {run.total}…
        </Text>
        <Writes ownerOnly>
          <ActionButton action={cancel} repeatable size="compact-xs">
            Cancel
          </ActionButton>
        </Writes>
      </Group>
      <Progress size="sm" value={(100 * settled) / run.total} transitionDuration={200} aria-label="Resumed" />
      <InlineError error={cancel.error} />
    </>
  );
}

function Outcome({ run }: { run: ResumeRunView }) {
  const { headline, rest } = outcomeOf(run);
  return (
    <div>
      <Group gap={8} wrap="nowrap" fw={500}>
        {run.failed.length > 0 ? (
          <IconAlertTriangle size={16} color="var(--warning)" />
        ) : (
          <IconCircleCheck size={16} color="var(--success)" />
        )}
        {headline}
      </Group>
      <Text size="xs" c="dimmed" pl={24}>
        {rest}
      </Text>
    </div>
  );
}
