import type { NewsRow } from '../activity/news.js';
import type { SpellRow } from '../activity/spells.js';
import { type CheckpointRow } from '../checkpoints/projection.js';
import type { VerifierRow, CheckRunRow } from '../checks/projection.js';
import { type CommentRow } from '../comments/projection.js';
import type { CommandsRow } from '../composer/projection.js';
import { type OperationRow } from '../git/projection.js';
import type { InstructionRow } from '../instructions/projection.js';
import { type CauseRow } from '../lineage/projection.js';
import type { LoopRow } from '../loops/projection.js';
import { type ParkedRow } from '../parking/projection.js';
import type { GateRow, PlanRow } from '../plans/projection.js';
import type { QuestionRow } from '../questions/projection.js';
import { type QuotaRow } from '../quotas/projection.js';
import type { ReturnRow } from '../returns/projection.js';
import type { ReviewRow } from '../reviews/projection.js';
import { type ScheduleRow } from '../schedules/projection.js';
import type { TaskListRow, TaskRow } from '../tasks/projection.js';
import type { ApprovalRow } from '../approvals/projection.js';
import type { HostRow } from '../hosts/projection.js';
import type { AutoResumeRow, ResumeRunRow } from '../resume/projection.js';
import type { SessionRow } from '../sessions/projection.js';
import type { EntryRow } from '../transcript/projection.js';
import type { TurnRow } from '../turns/projection.js';
import type { WorkspaceRow } from '../workspaces/projection.js';

/** Every projection. The state that rules read is these rows, just as Postgres holds them. */
export interface Rows {
  hosts: HostRow;
  workspaces: WorkspaceRow;
  sessions: SessionRow;
  turns: TurnRow;
  approvals: ApprovalRow;
  entries: EntryRow;
  resumeRuns: ResumeRunRow;
  verifiers: VerifierRow;
  checkRuns: CheckRunRow;
  taskLists: TaskListRow;
  tasks: TaskRow;
  loops: LoopRow;
  instructions: InstructionRow;
  questions: QuestionRow;
  plans: PlanRow;
  gates: GateRow;
  reviews: ReviewRow;
  returns: ReturnRow;
  quotas: QuotaRow;
  autoResumes: AutoResumeRow;
  schedules: ScheduleRow;
  operations: OperationRow;
  checkpoints: CheckpointRow;
  comments: CommentRow;
  commands: CommandsRow;
  spells: SpellRow;
  news: NewsRow;
  causes: CauseRow;
  parkedRequests: ParkedRow;
}

export type Table = keyof Rows;

/** The column by which each projection's rows belong to a workspace, and go when it is deleted. */
export const OWNERSHIP = {
  hosts: null,
  quotas: null,
  resumeRuns: null,
  workspaces: 'id',
  verifiers: 'id',
  taskLists: 'id',
  loops: 'id',
  entries: 'workspaceId',
  approvals: 'workspaceId',
  gates: 'workspaceId',
  autoResumes: 'workspaceId',
  sessions: 'workspaceId',
  turns: 'workspaceId',
  checkRuns: 'workspaceId',
  tasks: 'workspaceId',
  instructions: 'workspaceId',
  questions: 'workspaceId',
  plans: 'workspaceId',
  reviews: 'workspaceId',
  returns: 'workspaceId',
  schedules: 'workspaceId',
  operations: 'workspaceId',
  checkpoints: 'workspaceId',
  comments: 'workspaceId',
  commands: 'workspaceId',
  spells: 'workspaceId',
  news: 'workspaceId',
  causes: 'workspaceId',
  parkedRequests: 'workspaceId',
} satisfies { [T in Table]: keyof Rows[T] | null };

export const TABLES = Object.keys(OWNERSHIP) as Table[];
