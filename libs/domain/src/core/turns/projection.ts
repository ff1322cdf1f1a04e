import type { OutcomeData, TurnEnding, WaitReason } from '#events';
import { put, update, type Projector, type Recorded } from '../../engine/projector.js';
import type { State } from '../../engine/state.js';
import { isWriter, type SessionRow } from '../sessions/projection.js';
import { titleOf } from '../sessions/title.js';
import { workBegun, workEnded } from '../work/projection.js';

export interface TurnRow extends Omit<OutcomeData<'TurnQueued'>, 'turnId' | 'ahead'> {
  id: string;
  position: number;
  host: string;
  unprompted: boolean;
  /** Null until it starts. */
  agent: string | null;
  stage: 'queued' | 'active' | 'over';
  delayedBy: WaitReason | null;
  editing: boolean;
  prompted: boolean;
  calledTool: boolean;
  /** The entries that hold the agent's last message. */
  replyIds: string[];
  /** The agent's time so far, and since when it has been running on. */
  workedMs: number;
  workingSince: string | null;
  /** Set while it is still active, this is how it will end once its processes are gone. */
  ending: TurnEnding | null;
}

declare module '../../engine/tables.js' {
  interface Rows {
    turns: TurnRow;
  }
}

export const turnIds = ({ workspaceId, sessionId, id }: TurnRow) => ({ workspaceId, sessionId, turnId: id });

export const workedMsAt = ({ workedMs, workingSince }: TurnRow, time: string): number =>
  workedMs + (workingSince === null ? 0 : Math.max(0, Date.parse(time) - Date.parse(workingSince)));

/** The clock stands still while an approval is open. */
function clock({ time, data }: { time: string; data: { sessionId: string; turnId: string } }, state: State) {
  const isWaiting = state.must('sessions', data.sessionId).approvalIds.length > 0;
  return update(state, 'turns', data.turnId, (turn) => ({
    workedMs: workedMsAt(turn, time),
    workingSince: isWaiting ? null : time,
  }));
}

const describe = (session: SessionRow) => `“${titleOf(session)}” is working in this folder.`;

/** A session can get another title while its turn runs. */
function describeAgain({ data }: { data: { sessionId: string } }, state: State) {
  const session = state.must('sessions', data.sessionId);
  const work = session.activeTurn && state.get('work', session.activeTurn.id);
  return work ? put('work', { ...work, description: describe(session) }) : [];
}

function start(
  { position, data: { workspaceId, sessionId, turnId: id, settings } }: Recorded<'TurnStarted'>,
  state: State,
) {
  const session = state.must('sessions', sessionId);
  const { host, dir } = state.must('workspaces', workspaceId);
  const dirs = isWriter(session) ? [dir] : [];
  return [
    ...update(state, 'turns', id, { stage: 'active', agent: settings.agent, delayedBy: null }),
    ...workBegun({ kind: 'turn', id, position, workspaceId, host, dirs, description: describe(session) }),
  ];
}

export const turnProjector: Projector = {
  TurnQueued: ({ position, data: { turnId, ahead: _, unprompted = false, ...queued } }, state) => [
    ...describeAgain({ data: queued }, state),
    ...put('turns', {
      ...queued,
      unprompted,
      id: turnId,
      position,
      host: state.must('sessions', queued.sessionId).host,
      agent: null,
      stage: 'queued',
      delayedBy: null,
      editing: false,
      prompted: false,
      calledTool: false,
      replyIds: [],
      workedMs: 0,
      workingSince: null,
      ending: null,
    }),
  ],
  SessionRenamed: describeAgain,
  MessageEdited: ({ data }, state) =>
    update(state, 'turns', data.turnId, { prompt: data.prompt, editing: data.editing ?? false }),
  TurnWithdrawn: ({ data }, state) => update(state, 'turns', data.turnId, { stage: 'over' }),
  TurnDelayed: ({ data }, state) => update(state, 'turns', data.turnId, { delayedBy: data.reason }),
  TurnStarted: start,
  TurnPrompted: ({ time, data }, state) =>
    update(state, 'turns', data.turnId, { prompted: true, workingSince: time }),
  ToolCallReported: ({ data }, state) =>
    state.must('turns', data.turnId).calledTool
      ? []
      : update(state, 'turns', data.turnId, { calledTool: true }),
  TextStreamed: ({ data: { turnId, messageId, role, offset, overflow } }, state) =>
    role === 'agent' && offset === 0
      ? update(state, 'turns', turnId, ({ replyIds }) => ({
          replyIds: [...(overflow ? replyIds : []), messageId],
        }))
      : [],
  ApprovalAsked: clock,
  ApprovalAnswered: clock,
  ApprovalWithdrawn: clock,
  TurnStopping: ({ data }, state) => update(state, 'turns', data.turnId, { ending: data.ending }),
  TurnEnded: ({ data: { workspaceId: _, sessionId: __, turnId, workedMs, ...ending } }, state) => [
    ...update(state, 'turns', turnId, { stage: 'over', ending, workedMs, workingSince: null }),
    ...workEnded(turnId),
  ],
};
