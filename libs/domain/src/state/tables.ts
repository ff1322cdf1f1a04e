import type { VerifierRow, CheckRunRow } from '../checks/projection.js';
import type { InstructionRow } from '../instructions/projection.js';
import { type CauseRow } from '../lineage/projection.js';
import type { LoopRow } from '../loops/projection.js';
import { type ParkedRow } from '../parking/projection.js';
import type { GateRow, PlanRow } from '../plans/projection.js';
import type { QuestionRow } from '../questions/projection.js';
import { type QuotaRow } from '../quotas/projection.js';
import { type AutoResumeRow } from '../resume/automatic.js';
import type { ReturnRow } from '../returns/projection.js';
import type { ReviewRow } from '../reviews/projection.js';
import { type ScheduleRow } from '../schedules/projection.js';
import type { TaskListRow, TaskRow } from '../tasks/projection.js';
import type { ApprovalRow } from '../approvals/projection.js';
import type { HostRow } from '../hosts/projection.js';
import type { ResumeRunRow } from '../resume/projection.js';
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
  causes: CauseRow;
  parkedRequests: ParkedRow;
}

export type Table = keyof Rows;

export const TABLES = Object.keys({
  hosts: true,
  workspaces: true,
  sessions: true,
  turns: true,
  approvals: true,
  entries: true,
  resumeRuns: true,
  verifiers: true,
  checkRuns: true,
  taskLists: true,
  tasks: true,
  loops: true,
  instructions: true,
  questions: true,
  plans: true,
  gates: true,
  reviews: true,
  returns: true,
  quotas: true,
  autoResumes: true,
  schedules: true,
  causes: true,
  parkedRequests: true,
} satisfies Record<Table, true>) as Table[];
