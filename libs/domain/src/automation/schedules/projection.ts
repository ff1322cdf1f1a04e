import { isOwner, type ScheduleView } from '#events';
import { put, remove, update, type Projector } from '../../engine/projector.js';
import type { State } from '../../engine/state.js';
import { openQuestions, type QuestionRow } from '../questions/projection.js';

export interface ScheduleRow extends Omit<ScheduleView, 'kind' | 'held'> {
  position: number;
  /** The turn or instruction of its last firing. */
  deliveryId: string | null;
  /** When `dueAt` was worked out. */
  armedAt: string;
}

/**
 * How often the schedules that agents set have fired since the owner last spoke. There is one count for them
 * all, or a new schedule would start it again.
 */
interface AgentFiringsRow {
  /** The workspace's. */
  id: string;
  position: number;
  count: number;
}

declare module '../../engine/tables.js' {
  interface Rows {
    schedules: ScheduleRow;
    agentFirings: AgentFiringsRow;
  }
}

export const scheduleIds = ({ workspaceId, id }: ScheduleRow) => ({ workspaceId, scheduleId: id });

export const agentFiringsIn = (state: State, workspaceId: string): number =>
  state.get('agentFirings', workspaceId)?.count ?? 0;

export const openScheduleQuestion = (state: State, workspaceId: string): QuestionRow | undefined =>
  openQuestions(state, workspaceId).find(({ aboutSchedules }) => aboutSchedules);

export const scheduleViewOf = (
  state: State,
  { position: _, deliveryId, armedAt, ...view }: ScheduleRow,
): ScheduleView => ({
  ...view,
  kind: view.cron ? 'cron' : 'wakeup',
  held: view.setBySessionId !== null && openScheduleQuestion(state, view.workspaceId) !== undefined,
});

/** A program's message does not count: it shows nobody to be watching. */
const countAgain = ({ actor, data }: { actor: string; data: { workspaceId: string } }, state: State) =>
  isOwner(actor) && agentFiringsIn(state, data.workspaceId) > 0
    ? remove('agentFirings', data.workspaceId)
    : [];

export const scheduleProjector: Projector = {
  ScheduleSet: ({ position, time, data: { scheduleId, ...set } }) =>
    put('schedules', {
      ...set,
      id: scheduleId,
      position,
      armedAt: time,
      deliveryId: null,
      lastFiredAt: null,
    }),
  ScheduleFired: ({ position, time, data: { workspaceId: id, scheduleId, deliveryId } }, state) => [
    ...update(state, 'schedules', scheduleId, { dueAt: null, deliveryId, lastFiredAt: time }),
    ...(state.must('schedules', scheduleId).setBySessionId === null
      ? []
      : put('agentFirings', { id, position, count: agentFiringsIn(state, id) + 1 })),
  ],
  ScheduleRearmed: ({ time, data }, state) =>
    update(state, 'schedules', data.scheduleId, { dueAt: data.dueAt, armedAt: time }),
  ScheduleEnded: ({ data }) => remove('schedules', data.scheduleId),

  TurnQueued: (event, state) => (event.data.attended ? countAgain(event, state) : []),
  InstructionReceived: countAgain,
  QuestionAnswered: countAgain,
  LoopEnabled: countAgain,
};
