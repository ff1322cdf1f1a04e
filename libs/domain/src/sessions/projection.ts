import {
  shorten,
  type AgentSettings,
  type CostMeter,
  type SessionKind,
  type SessionMode,
  type SessionStatus,
  type TurnEnding,
  type Usage,
} from '#events';
import { patched, put, type Patch, type Projector } from '../state/projector.js';
import type { State } from '../state/state.js';

export interface SessionRow {
  id: string;
  position: number;
  workspaceId: string;
  host: string;
  kind: SessionKind;
  mode: SessionMode;
  title: string | null;
  settings: AgentSettings;
  conversation: { agent: string; id: string; costMeter?: CostMeter } | null;
  status: SessionStatus;
  queue: { turnId: string; ahead: boolean }[];
  held: boolean;
  activeTurn: { id: string; stopping: boolean } | null;
  approvalIds: string[];
  lastTurn: { id: string; ending: TurnEnding } | null;
  /** Its last turn was interrupted or failed, and the owner has not dismissed that. */
  cut: boolean;
  failedStarts: number;
  usage: Usage;
  createdAt: string;
  activeAt: string;
}

function statusOf({ activeTurn, approvalIds, queue: [next], held, cut }: SessionRow): SessionStatus {
  if (activeTurn?.stopping) return 'stopping';
  if (activeTurn) return approvalIds.length > 0 ? 'waiting' : 'running';
  if (next && (next.ahead || !held)) return 'queued';
  return cut ? 'interrupted' : 'idle';
}

function change(state: State, { sessionId }: { sessionId: string }, patch: Patch<SessionRow>) {
  const session = patched(state.must('sessions', sessionId), patch);
  return put('sessions', { ...session, status: statusOf(session) });
}

const queueWithout = ({ queue }: SessionRow, turnId: string) =>
  queue.filter((queued) => queued.turnId !== turnId);

const titleFrom = (message: string) => shorten(message.trim().split(/\r?\n/, 1).join(''), 80);

const closeApproval = (state: State, data: { sessionId: string; approvalId: string }) =>
  change(state, data, ({ approvalIds }) => ({
    approvalIds: approvalIds.filter((id) => id !== data.approvalId),
  }));

export const sessionProjector: Projector = {
  SessionCreated: ({ position, time, data: { sessionId, ...chosen } }, state) =>
    put('sessions', {
      ...chosen,
      id: sessionId,
      position,
      host: state.must('workspaces', chosen.workspaceId).host,
      conversation: null,
      status: 'idle',
      queue: [],
      held: false,
      activeTurn: null,
      approvalIds: [],
      lastTurn: null,
      cut: false,
      failedStarts: 0,
      usage: { tokens: 0, costUsd: 0 },
      createdAt: time,
      activeAt: time,
    }),
  SessionRenamed: ({ data }, state) => change(state, data, { title: data.title }),
  SessionSettingsChosen: ({ data }, state) => change(state, data, { settings: data.settings }),
  ConversationOpened: ({ data }, state) =>
    change(state, data, { conversation: { agent: data.agent, id: data.conversationId } }),
  InterruptionDismissed: ({ data }, state) => change(state, data, { cut: false }),

  TurnQueued: ({ data: { turnId, ahead, ...data } }, state) =>
    change(state, data, ({ queue, title }) => ({
      queue: ahead ? [{ turnId, ahead }, ...queue] : [...queue, { turnId, ahead }],
      ...(data.notice === null && { held: false, failedStarts: 0, title: title ?? titleFrom(data.prompt) }),
    })),
  TurnWithdrawn: ({ data }, state) =>
    change(state, data, (session) => ({ queue: queueWithout(session, data.turnId) })),
  TurnStarted: ({ time, data }, state) =>
    change(state, data, (session) => ({
      queue: queueWithout(session, data.turnId),
      activeTurn: { id: data.turnId, stopping: false },
      held: false,
      activeAt: time,
    })),
  // The queue is held from the press, so a message sent while the turn stops still releases it.
  TurnStopping: ({ data }, state) =>
    change(state, data, (session) => ({
      queue: queueWithout(session, data.turnId),
      activeTurn: { id: data.turnId, stopping: true },
      approvalIds: [],
      held: true,
    })),
  TurnEnded: ({ time, data: { workspaceId: _, sessionId, turnId, workedMs, ...ending } }, state) =>
    change(state, { sessionId }, ({ held, failedStarts }) => {
      const cut = ending.outcome === 'interrupted' || ending.outcome === 'failed';
      return {
        activeTurn: null,
        approvalIds: [],
        lastTurn: { id: turnId, ending },
        cut,
        held: held || cut,
        failedStarts: cut && ending.cause === 'start_failed' ? failedStarts + 1 : 0,
        activeAt: time,
      };
    }),
  UsageReported: ({ data }, state) =>
    change(state, data, ({ usage, conversation }) => ({
      conversation:
        conversation && data.costMeter ? { ...conversation, costMeter: data.costMeter } : conversation,
      usage: { tokens: usage.tokens + data.tokens, costUsd: usage.costUsd + data.costUsd },
    })),

  ApprovalAsked: ({ data }, state) =>
    change(state, data, ({ approvalIds }) => ({ approvalIds: [...approvalIds, data.approvalId] })),
  ApprovalAnswered: ({ data }, state) => closeApproval(state, data),
  ApprovalWithdrawn: ({ data }, state) => closeApproval(state, data),
};
