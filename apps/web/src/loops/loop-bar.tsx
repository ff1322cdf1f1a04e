import { Button, Group, Text } from '@mantine/core';
import { IconPlayerStopFilled } from '@tabler/icons-react';
import { Link } from '@tanstack/react-router';
import type { LoopView, WorkspaceView } from '#events';
import { Writes } from '../access/writes';
import { loopPath } from '../api/queries';
import { useAction } from '../api/use-action';
import { ActionButton } from '../controls/action-button';
import { duration, spend } from '../controls/amounts';
import { Countdown } from '../controls/countdown';
import { InlineError } from '../controls/inline-error';
import { Sentence } from '../controls/sentence';
import { Awaited } from './awaited';
import { Blockage } from './blockage';
import { ChooseFallback } from './choose-fallback';
import { LOOP_STATES, PHASES } from './looks';
import { QuotaOutlook, QuotaWait } from './quota-standing';
import { Summary } from './summary';
import classes from './loops.module.css';
import { TaskMeter } from './task-meter';
import { useStandIn } from './use-stand-in';

interface Props {
  workspace: WorkspaceView;
  loop: LoopView;
}

export function LoopBar({ workspace, loop }: Props) {
  const { id: workspaceId } = workspace;
  const stop = useAction((write) => write('DELETE', loopPath(workspaceId)));
  if (!loop.phase) return null;
  const { word, icon: Glyph, tone } = LOOP_STATES[loop.state];

  return (
    <section aria-label="Loop" data-tone={tone} className={classes.bar}>
      <Group gap="sm" wrap="nowrap" align="flex-start">
        <div className={classes.facts}>
          <output aria-label="Loop state" className={classes.state}>
            <Glyph size={16} />
            {word}
          </output>
          {loop.enabled && <span>{PHASES[loop.phase]}</span>}
          <Progress loop={loop} />
          {loop.enabled && <Fallback workspace={workspace} loop={loop} />}
        </div>
        {loop.enabled ? (
          <Writes ownerOnly>
            <ActionButton action={stop} insistent leftSection={<IconPlayerStopFilled size={12} />}>
              Stop loop
            </ActionButton>
          </Writes>
        ) : (
          <Button
            variant="default"
            flex="none"
            renderRoot={(props) => (
              <Link to="/workspaces/$workspaceId/job" params={{ workspaceId }} {...props} />
            )}
          >
            {loop.summary ? 'New job' : 'Start again'}
          </Button>
        )}
      </Group>
      {loop.enabled && <InlineError error={stop.error} />}
      <Standing workspace={workspace} loop={loop} />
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
  const standIn = useStandIn(workspace.host, loop);
  return (
    <ChooseFallback
      workspaceId={workspace.id}
      loop={loop}
      variant="transparent"
      size="compact-xs"
      p={0}
      bd={0}
      fw={400}
      className={classes.fallback}
    >
      {standIn ? `Fallback: ${standIn}` : 'No fallback'}
    </ChooseFallback>
  );
}

function Standing({ workspace, loop }: Props) {
  const { id: workspaceId } = workspace;
  if (loop.summary) return <Summary workspaceId={workspaceId} goal={loop.goal} summary={loop.summary} />;
  if (loop.state === 'blocked') return <Blockage key={loop.reason} workspaceId={workspaceId} loop={loop} />;
  if (loop.reason === 'quota') return <QuotaWait workspaceId={workspaceId} loop={loop} />;
  return (
    <>
      <Text size="sm" lineClamp={3}>
        {loop.retryAt && (
          <Text component="span" inherit fw={500}>
            Trying again <Countdown to={loop.retryAt} />.{' '}
          </Text>
        )}
        <Sentence text={loop.detail ?? ''} /> <Awaited workspaceId={workspaceId} loop={loop} />
      </Text>
      {loop.enabled && <QuotaOutlook workspace={workspace} loop={loop} />}
    </>
  );
}
