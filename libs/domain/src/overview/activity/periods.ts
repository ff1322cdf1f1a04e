import { standing as standings, type Standing } from '#events';
import type { SessionRow } from '../../core/sessions/projection.js';
import { put, type Projector, type Recorded } from '../../engine/projector.js';
import type { State } from '../../engine/state.js';

/** A period during which a workspace's status did not change. The open one has the workspace's own id. */
export interface PeriodRow {
  id: string;
  position: number;
  workspaceId: string;
  /** Null while it is idle or archived. */
  standing: Standing | null;
  since: string;
  until: string | null;
  /** Of the open one: how each thing that is not idle stands, by a key of its own. */
  parts: Record<string, Standing>;
}

declare module '../../engine/tables.js' {
  interface Rows {
    periods: PeriodRow;
  }
}

interface Change {
  position: number;
  time: string;
  data: { workspaceId: string };
}

function replaceParts({ position, time, data }: Change, state: State, parts: PeriodRow['parts']) {
  const open = state.must('periods', data.workspaceId);
  const { archived } = state.must('workspaces', data.workspaceId);
  const standing = standings.options.find((one) => !archived && Object.values(parts).includes(one)) ?? null;
  if (standing === open.standing) return put('periods', { ...open, parts });
  const at = time > open.since ? time : open.since;
  return [
    ...(open.standing ? put('periods', { ...open, id: `${open.id}/${position}`, until: at, parts: {} }) : []),
    ...put('periods', { ...open, position, standing, since: at, parts }),
  ];
}

function mark(change: Change, state: State, key: string, standing: Standing | null) {
  const { [key]: before = null, ...others } = state.must('periods', change.data.workspaceId).parts;
  if (before === standing) return [];
  return replaceParts(change, state, standing ? { ...others, [key]: standing } : others);
}

const reconsider = (change: Change, state: State) =>
  replaceParts(change, state, state.must('periods', change.data.workspaceId).parts);

const marks = (key: string, standing: Standing | null) => (change: Change, state: State) =>
  mark(change, state, key, standing);

/** A loop leaves an interrupted iteration behind for good, so the next one takes its place. */
const ITERATION = 'iteration';

function standingOf({ activeTurn, approvalIds, cut }: SessionRow): Standing | null {
  if (activeTurn) return approvalIds.length > 0 ? 'waiting' : 'working';
  return cut ? 'interrupted' : null;
}

function markSession(change: Change & { data: { sessionId: string } }, state: State) {
  const session = state.must('sessions', change.data.sessionId);
  const standing = standingOf(session);
  // Nobody is asked to continue a side chat.
  const isLeft = session.kind === 'side' && standing === 'interrupted';
  return mark(change, state, session.wasIteration ? ITERATION : session.id, isLeft ? null : standing);
}

/** A restart records an interrupted turn only afterwards, and the time in between was no work. */
function lastSignOfLife({ time, data }: Recorded<'TurnEnded'>, state: State): string {
  const { workingSince, workedMs } = state.must('turns', data.turnId);
  return workingSince && data.outcome === 'interrupted' && data.cause === 'restart'
    ? new Date(Date.parse(workingSince) + data.workedMs - workedMs).toISOString()
    : time;
}

function endLoop(change: Change, state: State) {
  const { loop: _, ...parts } = state.must('periods', change.data.workspaceId).parts;
  if (parts[ITERATION] === 'interrupted') delete parts[ITERATION];
  return replaceParts(change, state, parts);
}

const marksGate =
  (standing: Standing | null) => (change: Change & { data: { sessionId: string } }, state: State) =>
    mark(change, state, `gate/${change.data.sessionId}`, standing);

export const periodProjector: Projector = {
  WorkspaceCreated: ({ position, time, data: { workspaceId } }) =>
    put('periods', {
      id: workspaceId,
      position,
      workspaceId,
      standing: null,
      since: time,
      until: null,
      parts: {},
    }),
  PreparationFailed: marks('setup', 'waiting'),
  PreparationRequeued: marks('setup', null),
  FolderProblemFound: marks('folder', 'waiting'),
  FolderProblemCleared: marks('folder', null),
  WorkspaceMoved: marks('folder', null),
  WorkspaceArchived: reconsider,
  WorkspaceUnarchived: reconsider,

  TurnStarted: markSession,
  ApprovalAsked: markSession,
  ApprovalAnswered: markSession,
  ApprovalWithdrawn: markSession,
  TurnEnded: (event, state) => markSession({ ...event, time: lastSignOfLife(event, state) }, state),
  InterruptionDismissed: markSession,

  ChecksStarted: marks('checks', 'working'),
  ChecksCut: (event, state) =>
    mark({ ...event, time: event.data.lastSeenAt ?? event.time }, state, 'checks', null),
  ChecksStopped: marks('checks', null),
  ChecksFinished: marks('checks', null),

  PlanProposed: marksGate('waiting'),
  PlanGateOpened: marksGate('waiting'),
  PlanApproved: marksGate(null),
  PlanCancelled: marksGate(null),

  QuestionAsked: (event, state) => mark(event, state, event.data.questionId, 'waiting'),
  QuestionAnswered: (event, state) => mark(event, state, event.data.questionId, null),
  QuestionDropped: (event, state) => mark(event, state, event.data.questionId, null),

  LoopBlocked: marks('loop', 'waiting'),
  LoopEnabled: marks('loop', null),
  LoopResumed: marks('loop', null),
  LoopStopped: endLoop,
  LoopCompleted: endLoop,
};
