import { type Outcome } from '#events';
import type { Context } from '../state/decision.js';
import type { State } from '../state/state.js';
import { finalizationOf } from '../tasks/projection.js';
import { isClaimed } from '../tasks/reopen.js';
import { chatIn } from '../workspaces/chats.js';
import { nextRun } from './cron.js';
import { scheduleIds, type ScheduleRow } from './projection.js';

function isWaiting(state: State, { deliveryId, workspaceId }: ScheduleRow): boolean {
  if (deliveryId === null) return false;
  if (state.get('turns', deliveryId)?.stage === 'queued') return true;
  // A loop that was stopped takes up nothing more.
  const instruction = state.get('instructions', deliveryId)?.state;
  return (
    (instruction === 'pending' || instruction === 'dispatching') && state.must('loops', workspaceId).enabled
  );
}

/** Behind a running turn it would be held by that turn's Stop. During finalization it would void the claim, each time. */
function isBadMoment(state: State, { workspaceId, setBySessionId }: ScheduleRow): boolean {
  const loop = state.get('loops', workspaceId);
  if (loop?.enabled) {
    const finalization = finalizationOf(state, workspaceId);
    return (
      loop.phase === 'finalization' &&
      (loop.turn?.isOpen === true || (finalization !== undefined && isClaimed(finalization)))
    );
  }
  const chat = chatIn(state, workspaceId, setBySessionId);
  return chat !== undefined && (chat.reserved || (chat.status !== 'idle' && chat.status !== 'interrupted'));
}

/** The next time is counted from when the last firing was taken up, so all that came due meanwhile is that one firing. */
export function advanceSchedule(state: State, scheduleId: string, { now, newId }: Context): Outcome[] {
  const schedule = state.get('schedules', scheduleId);
  if (!schedule || state.must('workspaces', schedule.workspaceId).archived) return [];
  const of = scheduleIds(schedule);
  if (schedule.dueAt !== null)
    return schedule.dueAt <= now && !isBadMoment(state, schedule)
      ? [{ type: 'ScheduleFired', data: { ...of, deliveryId: newId() } }]
      : [];
  if (isWaiting(state, schedule)) return [];
  const dueAt = schedule.cron && nextRun(schedule.cron, now);
  return [
    dueAt
      ? { type: 'ScheduleRearmed', data: { ...of, dueAt } }
      : { type: 'ScheduleEnded', data: { ...of, reason: 'done' } },
  ];
}
