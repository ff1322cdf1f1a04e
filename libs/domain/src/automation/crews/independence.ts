import type { LoopSpend, Outcome } from '#events';
import { loopServedBy } from '../loop-state/managed.js';
import type { Reaction } from '../../engine/decision.js';
import type { State } from '../../engine/state.js';

function spent(state: State, sessionId: string, spend: LoopSpend): Outcome[] {
  const session = state.must('sessions', sessionId);
  const loop = session.rootSessionId === null ? undefined : loopServedBy(state, session);
  return loop && !loop.summary ? [{ type: 'SubagentSpent', data: { workspaceId: loop.id, ...spend } }] : [];
}

/** A root and its sub-agents have workspaces of their own, and either can be deleted without the other. */
export const keepCrewsIndependent: Reaction = {
  UsageReported: ({ data: { sessionId, tokens, costUsd } }, state) =>
    spent(state, sessionId, { agentSeconds: 0, tokens, costUsd }),
  TurnEnded: ({ data: { sessionId, workedMs } }, state) =>
    spent(state, sessionId, { agentSeconds: workedMs / 1000, tokens: 0, costUsd: 0 }),
  WorkspaceDeleted: ({ data }, state) =>
    state
      .find('returns', { toWorkspaceId: data.workspaceId, kind: 'crew' })
      .filter(({ workspaceId }) => state.get('workspaces', workspaceId))
      .map(({ id, workspaceId }) => ({ type: 'SubagentOrphaned', data: { workspaceId, sessionId: id } })),
};
