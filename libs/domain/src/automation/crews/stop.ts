import type { Outcome } from '#events';
import { returnDropped } from '../returns/deliver.js';
import type { SessionRow } from '../../core/sessions/projection.js';
import type { State } from '../../engine/state.js';
import { stopSession } from '../../core/turns/stop.js';

/** They send no news of it, which would only wake the root that was stopped. */
export function stopSubagents(state: State, subagents: SessionRow[]): Outcome[] {
  return subagents.flatMap((subagent): Outcome[] => [
    returnDropped(state.must('returns', subagent.id)),
    ...(subagent.status === 'interrupted'
      ? [
          {
            type: 'InterruptionDismissed',
            data: { workspaceId: subagent.workspaceId, sessionId: subagent.id },
          } as const,
        ]
      : stopSession(state, subagent)),
  ]);
}
