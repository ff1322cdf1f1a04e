import { serviceId } from '../../core/services/projection.js';
import { put, type Projector, type Recorded } from '../../engine/projector.js';

/** The event that set a piece of work going. What is later observed of that work follows from it. */
export interface CauseRow {
  /** The id of a turn, a claimed task, a check run, a schedule, a service or an operation, or a key that `workKey` makes. */
  id: string;
  position: number;
  workspaceId: string;
  eventId: string;
  correlationid: string;
}

declare module '../../engine/tables.js' {
  interface Rows {
    causes: CauseRow;
  }
}

export const workKey = (
  work: 'setup' | 'checks' | 'loop' | 'lost' | 'landing' | 'pullRequest',
  workspaceId: string,
): string => `${work}/${workspaceId}`;

const remember = (id: string, { id: eventId, position, correlationid, subject }: Recorded) =>
  put('causes', { id, position, workspaceId: subject, eventId, correlationid });

const begins =
  (work: Parameters<typeof workKey>[0]) => (event: Recorded & { data: { workspaceId: string } }) =>
    remember(workKey(work, event.data.workspaceId), event);

export const lineageProjector: Projector = {
  TurnQueued: (event) => remember(event.data.turnId, event),
  // The words are now the editor's.
  MessageEdited: (event) => remember(event.data.turnId, event),
  TaskClaimed: (event) => remember(event.data.taskId, event),
  ChecksStarted: (event) => remember(event.data.checkRunId, event),
  ScheduleSet: (event) => remember(event.data.scheduleId, event),
  OperationQueued: (event) => remember(event.data.operationId, event),
  ServiceEnabled: (event) => remember(serviceId(event.data), event),
  WorkspaceRestored: begins('setup'),
  WorkspaceCreated: begins('setup'),
  PreparationRequeued: begins('setup'),
  ChecksQueued: begins('checks'),
  LandingQueued: begins('landing'),
  PullRequestOpened: begins('pullRequest'),
  LoopEnabled: begins('loop'),
  LoopTurnEnded: (event) => (event.data.lost ? begins('lost')(event) : []),
};
