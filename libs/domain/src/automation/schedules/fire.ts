import type { Outcome } from '#events';
import { isReserved } from '../../core/sessions/queue.js';
import { isolated } from '../../core/workspaces/faults.js';
import { acceptSteps, type Context, type Decision } from '../../engine/decision.js';
import { attempt } from '../../engine/isolation.js';
import type { State } from '../../engine/state.js';
import { finalizationOf } from '../../proof/tasks/projection.js';
import { isClaimed } from '../../proof/tasks/reopen.js';
import { heldAtBound } from './bound.js';
import { nextRun } from './cron.js';
import { scheduleIds, type ScheduleRow } from './projection.js';
import { recipientOf } from './recipient.js';
import { clockWentBack } from '../../engine/clock.js';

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
  const chat = recipientOf(state, workspaceId, setBySessionId);
  return (
    chat !== undefined &&
    (isReserved(chat) || chat.isFull || (chat.status !== 'idle' && chat.status !== 'interrupted'))
  );
}

/** A wake-up keeps its delay. A cron takes its next time, unless its last firing was for that very time. */
function dueAfterJump({ cron, armedAt, lastFiredAt }: ScheduleRow, dueAt: string, now: string): string {
  if (!cron) return new Date(Date.parse(now) + Date.parse(dueAt) - Date.parse(armedAt)).toISOString();
  const next = nextRun(cron, now) ?? dueAt;
  const afterNext = nextRun(cron, next) ?? dueAt;
  return lastFiredAt !== null && next <= lastFiredAt && lastFiredAt < afterNext ? afterNext : next;
}

/** The next time is counted from when the last firing was taken up, so all that came due meanwhile is that one firing. */
export function advanceSchedule(state: State, scheduleId: string, context: Context): Outcome[] {
  const { now, newId } = context;
  const schedule = state.get('schedules', scheduleId);
  if (!schedule || state.must('workspaces', schedule.workspaceId).archived) return [];
  const of = scheduleIds(schedule);
  if (schedule.dueAt !== null) {
    if (clockWentBack(schedule.armedAt, now))
      return [
        { type: 'ScheduleRearmed', data: { ...of, dueAt: dueAfterJump(schedule, schedule.dueAt, now) } },
      ];
    if (schedule.dueAt > now || isBadMoment(state, schedule)) return [];
    return (
      heldAtBound(state, schedule, context) ?? [
        { type: 'ScheduleFired', data: { ...of, deliveryId: newId() } },
      ]
    );
  }
  if (isWaiting(state, schedule)) return [];
  const dueAt = schedule.cron && nextRun(schedule.cron, now);
  return [
    dueAt
      ? { type: 'ScheduleRearmed', data: { ...of, dueAt } }
      : { type: 'ScheduleEnded', data: { ...of, reason: 'done' } },
  ];
}

/** A step that throws is due, so that its fault gets recorded. */
export function isScheduleDue(state: State, id: string, context: Context): boolean {
  const step = attempt(() => advanceSchedule(state, id, context));
  return !step.ok || step.result.length > 0;
}

export function advanceSchedules(state: State, ids: string[], context: Context): Decision {
  const schedules = state.each(ids, (id) => state.get('schedules', id) ?? []).flat();
  return acceptSteps(
    schedules.map(({ id, workspaceId }) =>
      isolated({ workspaceId, during: 'schedule' }, (current) => advanceSchedule(current, id, context)),
    ),
  );
}
