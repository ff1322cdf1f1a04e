import type { ScheduleView } from '#events';
import { put, remove, update, type Projector } from '../../engine/projector.js';

export interface ScheduleRow extends Omit<ScheduleView, 'kind'> {
  position: number;
  /** The turn or instruction of its last firing. */
  deliveryId: string | null;
}

declare module '../../engine/tables.js' {
  interface Rows {
    schedules: ScheduleRow;
  }
}

export const scheduleIds = ({ workspaceId, id }: ScheduleRow) => ({ workspaceId, scheduleId: id });

export const scheduleViewOf = ({ position: _, deliveryId, ...view }: ScheduleRow): ScheduleView => ({
  ...view,
  kind: view.cron ? 'cron' : 'wakeup',
});

export const scheduleProjector: Projector = {
  ScheduleSet: ({ position, data: { scheduleId, ...set } }) =>
    put('schedules', { ...set, id: scheduleId, position, deliveryId: null, lastFiredAt: null }),
  ScheduleFired: ({ time, data: { scheduleId, deliveryId } }, state) =>
    update(state, 'schedules', scheduleId, { dueAt: null, deliveryId, lastFiredAt: time }),
  ScheduleRearmed: ({ data }, state) => update(state, 'schedules', data.scheduleId, { dueAt: data.dueAt }),
  ScheduleEnded: ({ data }) => remove('schedules', data.scheduleId),
};
