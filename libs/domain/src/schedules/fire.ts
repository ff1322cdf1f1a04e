import { shorten, type Outcome } from '#events';
import type { Context, Reaction } from '../state/decision.js';
import type { State } from '../state/state.js';
import { turnQueued } from '../turns/queue.js';
import { nextRun } from './cron.js';
import { scheduleIds, type ScheduleRow } from './projection.js';

function isWaiting(state: State, { deliveryId, workspaceId }: ScheduleRow): boolean {
  if (deliveryId === null) return false;
  if (state.get('turns', deliveryId)?.stage === 'queued') return true;
  // A loop that was stopped takes up nothing more.
  return (
    state.get('instructions', deliveryId)?.state === 'pending' && state.must('loops', workspaceId).enabled
  );
}

/** The next time is counted from when the last firing was taken up, so all that came due meanwhile is that one firing. */
export function advanceSchedule(state: State, scheduleId: string, { now, newId }: Context): Outcome[] {
  const schedule = state.get('schedules', scheduleId);
  if (!schedule || state.must('workspaces', schedule.workspaceId).archived) return [];
  const of = scheduleIds(schedule);
  if (schedule.dueAt !== null)
    return schedule.dueAt <= now ? [{ type: 'ScheduleFired', data: { ...of, deliveryId: newId() } }] : [];
  if (isWaiting(state, schedule)) return [];
  const dueAt = schedule.cron && nextRun(schedule.cron, now);
  return [
    dueAt
      ? { type: 'ScheduleRearmed', data: { ...of, dueAt } }
      : { type: 'ScheduleEnded', data: { ...of, reason: 'done' } },
  ];
}

/** The chat that set it, or else the workspace's latest, or else a new one. */
function asMessage(state: State, schedule: ScheduleRow, turnId: string, { newId }: Context): Outcome[] {
  const { id, workspaceId, prompt, cron, setBySessionId } = schedule;
  const { authorSessionId, settings } = state.must('workspaces', workspaceId);
  const chat = [setBySessionId, authorSessionId]
    .map((sessionId) => (sessionId === null ? undefined : state.must('sessions', sessionId)))
    .find((session) => session?.kind === 'chat');
  const sessionId = chat?.id ?? newId();
  const notice = `${cron ? 'Scheduled' : 'Wake-up'}: ${shorten(prompt, 2000)}`;
  const created: Outcome = {
    type: 'SessionCreated',
    data: { workspaceId, sessionId, kind: 'chat', mode: 'chat', title: shorten(notice, 80), settings },
  };
  // Stopping one turn does not call off tomorrow's. An interrupted session still waits for the owner.
  const ahead = chat !== undefined && chat.held && !chat.reserved;
  return [
    ...(chat ? [] : [created]),
    turnQueued(
      { id: sessionId, workspaceId },
      { turnId, prompt, notice, ahead, origin: { feature: 'schedule', id } },
    ),
  ];
}

export const deliverSchedules: Reaction = {
  ScheduleFired({ data: { workspaceId, scheduleId, deliveryId } }, state, context) {
    const schedule = state.must('schedules', scheduleId);
    if (!state.get('loops', workspaceId)?.enabled) return asMessage(state, schedule, deliveryId, context);
    const instruction = { instructionId: deliveryId, clientMessageId: deliveryId, content: schedule.prompt };
    return [{ type: 'InstructionReceived', data: { workspaceId, scheduleId, ...instruction } }];
  },
};
