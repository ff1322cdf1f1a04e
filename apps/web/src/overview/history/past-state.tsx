import { Group, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import type { HistoryView } from '#events';
import { spend } from '../../engine/controls/amounts';
import { Moment } from '../../engine/controls/moment';
import { Sentence } from '../../engine/controls/sentence';
import { LOOP_STATES, PHASES } from '../../automation/loops/looks';
import { sessionLook } from '../../core/sessions/status';
import type { Look } from '../../engine/theme/look';
import { taskLook } from '../../proof/tasks/looks';
import { WORKSPACE_STATUSES } from '../../core/workspaces/statuses';
import classes from './history.module.css';

export function PastState({ view, withPosition }: { view: HistoryView; withPosition: boolean }) {
  const { workspace, sessions, tasks, loop, time, position } = view;
  const progress = [loop.iteration > 0 && `Iteration ${loop.iteration}`, spend(loop.spend)].filter(Boolean);
  return (
    <>
      <Group gap={8} wrap="nowrap">
        <Text size="sm" fw={500} truncate>
          {workspace.name}
        </Text>
        <Text size="xs" c="dimmed" ml="auto" flex="none">
          {WORKSPACE_STATUSES[workspace.status]} · <Moment time={time} />
          {withPosition && ` · position ${position}`}
        </Text>
      </Group>
      <div className={classes.parts}>
        {loop.phase && (
          <Part title="Loop">
            <Item look={LOOP_STATES[loop.state]} text={PHASES[loop.phase]} />
            {loop.detail && (
              <li className={classes.remark}>
                <Sentence text={loop.detail} />
              </li>
            )}
            {progress.length > 0 && <li className={classes.remark}>{progress.join(' · ')}</li>}
          </Part>
        )}
        <Part title="Tasks" aside={tasks.length ? `${loop.tasks.done} of ${loop.tasks.total} done` : 'none'}>
          {tasks.map((task) => (
            <Item key={task.id} look={taskLook(task)} text={task.title} />
          ))}
        </Part>
        <Part title="Sessions" aside={String(sessions.length || 'none')}>
          {sessions.map((session) => (
            <Item key={session.id} look={sessionLook(session)} text={session.title} />
          ))}
        </Part>
      </div>
    </>
  );
}

function Part({ title, aside, children }: { title: string; aside?: string; children: ReactNode }) {
  return (
    <div>
      <Text size="xs" fw={500} c="dimmed">
        {aside ? `${title} · ${aside}` : title}
      </Text>
      <ul aria-label={`${title} then`}>{children}</ul>
    </div>
  );
}

function Item({ look: { icon: Glyph, tone, word }, text }: { look: Look; text: string }) {
  return (
    <li className={classes.item} data-tone={tone}>
      <Glyph size={14} color="var(--tone)" />
      <Text component="span" size="sm" truncate flex={1} title={text}>
        {text}
      </Text>
      <Text component="span" size="xs" c="var(--tone)" flex="none">
        {word}
      </Text>
    </li>
  );
}
