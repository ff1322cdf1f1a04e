import {
  shorten,
  type AgentSettings,
  type CostMeter,
  type Offer,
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
  parentSessionId: string | null;
  rootSessionId: string | null;
  /** It began as a loop's iteration. Its sub-agents stay the loop's, even if it becomes a chat. */
  wasIteration: boolean;
  mode: SessionMode;
  title: string | null;
  settings: AgentSettings;
  conversation: { agent: string; id: string; costMeter?: CostMeter } | null;
  status: SessionStatus;
  /** `pressed` is the owner's wish to go on. Only that starts an interrupted session, or releases a held queue. */
  queue: { turnId: string; ahead: boolean; pressed: boolean }[];
  held: boolean;
  /** Something above the turn is using the session, and only turns that go ahead may run. */
  reserved: boolean;
  keepsAgent: boolean;
  offer: Offer | null;
  planId: string | null;
  activeTurn: { id: string; stopping: boolean } | null;
  approvalIds: string[];
  lastTurn: { id: string; ending: TurnEnding } | null;
  /** Its last turn was interrupted or failed, and the owner has not dismissed that. */
  cut: boolean;
  failedStarts: number;
  /** Turns in a row that failed other than by quota, or whose agent died. */
  setbacks: number;
  usage: Usage;
  createdAt: string;
  activeAt: string;
}

/** A side chat only reads, so it runs beside the folder's writer. */
export const isWriter = ({ kind }: Pick<SessionRow, 'kind'>): boolean => kind !== 'side';

function statusOf({
  activeTurn,
  approvalIds,
  queue: [next],
  held,
  reserved,
  cut,
}: SessionRow): SessionStatus {
  if (activeTurn?.stopping) return 'stopping';
  if (activeTurn) return approvalIds.length > 0 ? 'waiting' : 'running';
  if (next && (next.ahead ? next.pressed || !cut : !held && !reserved)) return 'queued';
  return cut ? 'interrupted' : 'idle';
}

export function changeSession(state: State, { sessionId }: { sessionId: string }, patch: Patch<SessionRow>) {
  const session = patched(state.must('sessions', sessionId), patch);
  return put('sessions', { ...session, status: statusOf(session) });
}

export const sumUsage = (a: Usage, b: Usage): Usage => ({
  tokens: a.tokens + b.tokens,
  costUsd: a.costUsd + b.costUsd,
});

const queueWithout = ({ queue }: SessionRow, turnId: string) =>
  queue.filter((queued) => queued.turnId !== turnId);

/** What went ahead without the owner's wish becomes an ordinary message, at the front of those. */
export const backInLine = (queue: SessionRow['queue']): SessionRow['queue'] =>
  queue.map((queued) => ({ ...queued, ahead: queued.ahead && queued.pressed }));

const rankOf = ({ ahead, pressed }: SessionRow['queue'][number]) => (ahead ? 1 + Number(pressed) : 0);

const titleFrom = (message: string) => shorten(message.trim().split(/\r?\n/, 1).join(''), 80);

const closeApproval = (state: State, data: { sessionId: string; approvalId: string }) =>
  changeSession(state, data, ({ approvalIds }) => ({
    approvalIds: approvalIds.filter((id) => id !== data.approvalId),
  }));

export const sessionProjector: Projector = {
  SessionCreated: (
    { position, time, data: { sessionId, parentSessionId = null, rootSessionId = null, ...chosen } },
    state,
  ) =>
    put('sessions', {
      ...chosen,
      id: sessionId,
      position,
      host: state.must('workspaces', chosen.workspaceId).host,
      conversation: null,
      status: 'idle',
      queue: [],
      held: false,
      reserved: false,
      keepsAgent: false,
      offer: null,
      planId: null,
      parentSessionId,
      rootSessionId,
      wasIteration: chosen.kind === 'loop',
      activeTurn: null,
      approvalIds: [],
      lastTurn: null,
      cut: false,
      failedStarts: 0,
      setbacks: 0,
      usage: { tokens: 0, costUsd: 0 },
      createdAt: time,
      activeAt: time,
    }),
  SessionRenamed: ({ data }, state) => changeSession(state, data, { title: data.title }),
  SessionBecameChat: ({ data }, state) => changeSession(state, data, { kind: 'chat' }),
  SubagentOrphaned: ({ data }, state) => changeSession(state, data, { rootSessionId: null }),
  SessionModeChosen: ({ data }, state) => changeSession(state, data, { mode: data.mode }),
  AgentReleased: ({ data }, state) => changeSession(state, data, { keepsAgent: false }),
  OfferMade: ({ data }, state) => changeSession(state, data, { offer: data.offer }),
  SessionSettingsChosen: ({ data }, state) => changeSession(state, data, { settings: data.settings }),
  ConversationOpened: ({ data }, state) =>
    changeSession(state, data, { conversation: { agent: data.agent, id: data.conversationId } }),
  InterruptionDismissed: ({ data }, state) => changeSession(state, data, { cut: false }),

  TurnQueued: ({ data: { turnId, ahead, ...data } }, state) =>
    changeSession(state, data, ({ queue, title }) => ({
      offer: null,
      queue: [...queue, { turnId, ahead, pressed: data.attended || data.resumes }].sort(
        (a, b) => rankOf(b) - rankOf(a),
      ),
      ...(data.notice === null && { held: false, failedStarts: 0, title: title ?? titleFrom(data.prompt) }),
    })),
  TurnWithdrawn: ({ data }, state) =>
    changeSession(state, data, (session) => ({ queue: queueWithout(session, data.turnId) })),
  TurnStarted: ({ time, data }, state) =>
    changeSession(state, data, (session) => ({
      queue: queueWithout(session, data.turnId),
      activeTurn: { id: data.turnId, stopping: false },
      keepsAgent: true,
      held: session.held && !session.queue[0]?.pressed,
      activeAt: time,
    })),
  // The queue is held from the press, so a message sent while the turn stops still releases it.
  TurnStopping: ({ data }, state) =>
    changeSession(state, data, (session) => ({
      queue: queueWithout(
        data.ending.outcome === 'stopped' ? { ...session, queue: backInLine(session.queue) } : session,
        data.turnId,
      ),
      activeTurn: { id: data.turnId, stopping: true },
      approvalIds: [],
      held: true,
    })),
  TurnEnded: ({ time, data: { workspaceId: _, sessionId, turnId, workedMs, ...ending } }, state) =>
    changeSession(state, { sessionId }, ({ held, failedStarts, setbacks }) => {
      const cut = ending.outcome === 'interrupted' || ending.outcome === 'failed';
      return {
        activeTurn: null,
        approvalIds: [],
        lastTurn: { id: turnId, ending },
        cut,
        held: held || cut,
        setbacks: cut
          ? setbacks +
            Number(ending.outcome === 'failed' ? ending.cause !== 'quota' : ending.cause === 'agent_exited')
          : 0,
        failedStarts: cut && ending.cause === 'start_failed' ? failedStarts + 1 : 0,
        activeAt: time,
      };
    }),
  UsageReported: ({ data }, state) =>
    changeSession(state, data, ({ usage, conversation }) => ({
      conversation:
        conversation && data.costMeter ? { ...conversation, costMeter: data.costMeter } : conversation,
      usage: sumUsage(usage, data),
    })),

  ApprovalAsked: ({ data }, state) =>
    changeSession(state, data, ({ approvalIds }) => ({ approvalIds: [...approvalIds, data.approvalId] })),
  ApprovalAnswered: ({ data }, state) => closeApproval(state, data),
  ApprovalWithdrawn: ({ data }, state) => closeApproval(state, data),
};
