import { Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import type { ScheduleView, WorkspaceView } from '#events';
import { Writes } from '../../engine/controls/writes';
import { readEveryPage } from '../../engine/api/pages';
import { workspaceQuery } from '../../core/workspaces/queries';
import { Loaded } from '../../engine/controls/loaded';
import { PanelSection } from '../../engine/controls/panel-section';
import { read } from '../../engine/api/request';
import { CronForm } from './cron-form';
import { Schedule } from './schedule';
import { WakeupForm } from './wakeup-form';

/** One whose firing waits to be taken up has no time, and comes first. */
const soonestFirst = (one: ScheduleView, other: ScheduleView) =>
  (one.dueAt ?? '').localeCompare(other.dueAt ?? '');

export function SchedulesTab({ workspace: { id } }: { workspace: WorkspaceView }) {
  const query = useQuery({
    queryKey: [...workspaceQuery(id).queryKey, 'schedules'],
    queryFn: () => readEveryPage((query) => read('GET /workspaces/:id/schedules', { id, query })),
  });
  return (
    <Loaded query={query}>
      {(schedules) => (
        <>
          <PanelSection title="Scheduled">
            {schedules.toSorted(soonestFirst).map((schedule) => (
              <Schedule key={schedule.id} schedule={schedule} />
            ))}
            {schedules.length === 0 && (
              <Text size="sm" c="dimmed">
                Nothing is scheduled. A schedule sends the agent a message, or the loop an instruction.
              </Text>
            )}
          </PanelSection>
          <Writes ownerOnly>
            <PanelSection title="Wake up once">
              <WakeupForm workspaceId={id} replaces={schedules.some(({ kind }) => kind === 'wakeup')} />
            </PanelSection>
            <PanelSection title="Repeat">
              <CronForm workspaceId={id} />
            </PanelSection>
          </Writes>
        </>
      )}
    </Loaded>
  );
}
