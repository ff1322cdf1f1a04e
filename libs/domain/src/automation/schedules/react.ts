import { shorten, type Outcome } from '#events';
import { turnQueued } from '../../core/sessions/enqueue.js';
import { isPaused } from '../../core/sessions/queue.js';
import { chatCreated, chatIn } from '../../core/workspaces/chats.js';
import type { Context, Reaction } from '../../engine/decision.js';
import type { State } from '../../engine/state.js';
import { hasLoopOn } from '../loop-state/enabled.js';
import type { ScheduleRow } from './projection.js';

function asMessage(state: State, schedule: ScheduleRow, turnId: string, { newId }: Context): Outcome[] {
  const { id, workspaceId, prompt, cron, setBySessionId } = schedule;
  const notice = `${cron ? 'Scheduled' : 'Wake-up'}: ${shorten(prompt, 2000)}`;
  const chat = chatIn(state, workspaceId, setBySessionId);
  const sessionId = chat?.id ?? newId();
  // Stopping one turn does not call off tomorrow's. An interrupted session still waits for the owner.
  const turn = {
    turnId,
    prompt,
    notice,
    ahead: chat !== undefined && isPaused(chat),
    origin: { feature: 'schedule', id },
  };
  return [
    ...(chat ? [] : [chatCreated(state, workspaceId, sessionId, shorten(notice, 80))]),
    turnQueued({ id: sessionId, workspaceId }, turn),
  ];
}

export const deliverSchedules: Reaction = {
  ScheduleFired({ data: { workspaceId, scheduleId, deliveryId } }, state, context) {
    const schedule = state.must('schedules', scheduleId);
    if (!hasLoopOn(state, workspaceId)) return asMessage(state, schedule, deliveryId, context);
    const instruction = { instructionId: deliveryId, clientMessageId: deliveryId, content: schedule.prompt };
    return [{ type: 'InstructionReceived', data: { workspaceId, once: true, ...instruction } }];
  },
};
