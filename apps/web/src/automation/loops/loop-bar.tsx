import { Button, Group, Text } from '@mantine/core';
import { Link } from '@tanstack/react-router';
import { useState } from 'react';
import type { LoopView, WorkspaceView } from '#events';
import { Writes } from '../../engine/controls/writes';
import { useRole } from '../../engine/api/role';
import { useAction } from '../../engine/api/use-action';
import { duration, spend } from '../../engine/controls/amounts';
import { Countdown } from '../../core/live/countdown';
import { InlineError } from '../../engine/controls/inline-error';
import { Sentence } from '../../engine/controls/sentence';
import { proofLook, ProofSummary } from '../../proof/checks/proof-summary';
import { StopLoopButton } from '../questions/stop-loop-button';
import { AwaitedLink } from './awaited-link';
import { BlockedLoop } from './blocked-loop';
import { ChooseFallback } from './choose-fallback';
import { LimitsForm } from './limits-form';
import { LOOP_STATES, PHASES } from './looks';
import { QuotaOutlook, QuotaWait } from './quota-status';
import { Summary } from './summary';
import classes from './loops.module.css';
import { TaskMeter } from './task-meter';
import { useFallbackName } from './use-fallback-name';

const QUIET_BUTTON = {
  variant: 'transparent',
  size: 'compact-xs',
  p: 0,
  bd: 0,
  fw: 400,
  className: classes.setting,
};

interface Props {
  workspace: WorkspaceView;
  loop: LoopView;
}

export function LoopBar({ workspace, loop }: Props) {
  const isOwner = useRole() === 'owner';
  const { id: workspaceId } = workspace;
  const stop = useAction((write) => write('DELETE /workspaces/:id/auto-loop', { id: workspaceId }));
  const [showsLimits, setShowsLimits] = useState(false);
  if (!loop.phase) return null;
  // A limit's block brings the same form.
  const offersLimits = loop.enabled && loop.reason !== 'limit';
  const { word, icon: Glyph, tone } = LOOP_STATES[loop.state];
  const isCompleted = loop.state === 'completed';
  // A completed job is only as good as its proof.
  const tint = isCompleted ? proofLook(workspace.proof).tone : tone;

  return (
    <section aria-label="Loop" data-tone={tint} className={classes.bar}>
      <Group gap="sm" wrap="nowrap" align="flex-start">
        <div className={classes.facts}>
          <output
            aria-label="Loop state"
            data-tone={tint === tone ? tone : 'quiet'}
            className={classes.state}
          >
            <Glyph size={16} />
            {word}
          </output>
          {loop.enabled && <span>{PHASES[loop.phase]}</span>}
          <Progress loop={loop} />
          {offersLimits && (
            <Writes ownerOnly>
              <Button
                {...QUIET_BUTTON}
                aria-expanded={showsLimits}
                onClick={() => setShowsLimits(!showsLimits)}
              >
                Limits
              </Button>
            </Writes>
          )}
          {loop.enabled && <Fallback workspace={workspace} loop={loop} />}
          {loop.parallel && (
            <Link to="/workspaces/$workspaceId/board" params={{ workspaceId }}>
              Board
            </Link>
          )}
          {workspace.checking && (
            <Link to="." search={{ panel: 'tasks' }} replace>
              Watch the checks
            </Link>
          )}
        </div>
        {loop.enabled ? (
          <Writes ownerOnly>
            <StopLoopButton workspaceId={workspaceId} stop={stop} />
          </Writes>
        ) : (
          isOwner && (
            <Button
              variant="default"
              flex="none"
              renderRoot={(props) => (
                <Link to="/workspaces/$workspaceId/job" params={{ workspaceId }} {...props} />
              )}
            >
              {loop.summary ? 'New job' : 'Start again'}
            </Button>
          )
        )}
      </Group>
      {loop.enabled && <InlineError error={stop.error} />}
      {offersLimits && showsLimits && (
        <LimitsForm workspaceId={workspaceId} loop={loop} onClose={() => setShowsLimits(false)} />
      )}
      {(isCompleted || (!loop.enabled && workspace.proof)) && <ProofSummary workspace={workspace} />}
      <LoopStatus workspace={workspace} loop={loop} />
    </section>
  );
}

function Progress({ loop }: { loop: LoopView }) {
  const { tasks, iteration, limits } = loop;
  return (
    <>
      <Link to="." search={{ panel: 'tasks' }} replace>
        <TaskMeter loop={loop} />
        {tasks.total > 0 ? `${tasks.done} of ${tasks.total} tasks` : 'No tasks yet'}
      </Link>
      <span>
        Iteration {iteration} of {limits.maxIterations}
      </span>
      <span title="Agent time, tokens and cost">
        {[duration(loop.spend.agentSeconds), spend(loop.spend)].filter(Boolean).join(' · ')}
      </span>
    </>
  );
}

function Fallback({ workspace, loop }: Props) {
  const fallbackName = useFallbackName(workspace.host, loop);
  return (
    <ChooseFallback workspaceId={workspace.id} loop={loop} {...QUIET_BUTTON}>
      {fallbackName ? `Fallback: ${fallbackName}` : 'No fallback'}
    </ChooseFallback>
  );
}

function LoopStatus({ workspace, loop }: Props) {
  const { id: workspaceId } = workspace;
  if (loop.summary) return <Summary goal={loop.goal} summary={loop.summary} />;
  if (loop.state === 'blocked')
    return <BlockedLoop key={loop.reason} workspaceId={workspaceId} loop={loop} />;
  if (loop.reason === 'quota') return <QuotaWait workspaceId={workspaceId} loop={loop} />;
  return (
    <>
      <Text size="sm" lineClamp={3}>
        {loop.retryAt && (
          <Text component="span" inherit fw={500}>
            Trying again <Countdown to={loop.retryAt} />.{' '}
          </Text>
        )}
        <Sentence text={loop.detail ?? ''} /> <AwaitedLink workspaceId={workspaceId} loop={loop} />
      </Text>
      {loop.enabled && <QuotaOutlook workspace={workspace} loop={loop} />}
    </>
  );
}
