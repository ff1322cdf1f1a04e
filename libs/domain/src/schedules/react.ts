import { shorten, type Outcome } from '#events';
import { hasLoopOn } from '../loops/enabled.js';
import type { Context, Reaction } from '../state/decision.js';
import type { State } from '../state/state.js';
import { turnQueued } from '../turns/queue.js';
import { chatCreated, chatIn } from '../workspaces/chats.js';
import { type ScheduleRow } from './projection.js';

function asMessage(state: State, schedule: ScheduleRow, turnId: string, { newId }: Context): Outcome[] {
  const { id, workspaceId, prompt, cron, setBySessionId } = schedule;
  const notice = `${cron ? 'Scheduled' : 'Wake-up'}: ${shorten(prompt, 2000)}`;
  const chat = chatIn(state, workspaceId, setBySessionId);
  const sessionId = chat?.id ?? newId();
  // Stopping one turn does not call off tomorrow's. An interrupted session still waits for the owner.
  const turn = { turnId, prompt, notice, ahead: chat?.held ?? false, origin: { feature: 'schedule', id } };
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
