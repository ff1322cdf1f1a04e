import { evolve, PROJECTIONS_VERSION } from '#domain';
import { briefingTables } from './automation/briefings/tables.js';
import { instructionTables } from './automation/instructions/tables.js';
import { loopTables } from './automation/loops/tables.js';
import { noteTables } from './automation/notes/tables.js';
import { planTables } from './automation/plans/tables.js';
import { questionTables } from './automation/questions/tables.js';
import { resumeTables } from './automation/resume/tables.js';
import { returnTables } from './automation/returns/tables.js';
import { reviewTables } from './automation/reviews/tables.js';
import { scheduleTables } from './automation/schedules/tables.js';
import { approvalTables } from './core/approvals/tables.js';
import { checkpointTables } from './core/checkpoints/tables.js';
import { composerTables } from './core/composer/tables.js';
import { hostTables } from './core/hosts/tables.js';
import { lineageTables } from './overview/lineage/tables.js';
import { parkingTables } from './core/parking/tables.js';
import { quotaTables } from './core/quotas/tables.js';
import { serviceTables } from './core/services/tables.js';
import { sessionTables } from './core/sessions/tables.js';
import { transcriptTables } from './core/transcript/tables.js';
import { turnTables } from './core/turns/tables.js';
import { workTables } from './core/work/tables.js';
import { repositoryTables } from './core/workspaces/repository-tables.js';
import { workspaceTables } from './core/workspaces/tables.js';
import { landingTables } from './delivery/landing/tables.js';
import { commentTables } from './delivery/comments/tables.js';
import { gitTables } from './delivery/git/tables.js';
import type { Projections, TableDefinitions } from './engine/projections/definitions.js';
import { activityTables } from './overview/activity/tables.js';
import { checkTables } from './proof/checks/tables.js';
import { taskTables } from './proof/tasks/tables.js';
import { pullRequestTables } from './delivery/pull-requests/tables.js';

const tables: TableDefinitions = {
  ...approvalTables,
  ...checkpointTables,
  ...composerTables,
  ...hostTables,
  ...lineageTables,
  ...parkingTables,
  ...quotaTables,
  ...repositoryTables,
  ...serviceTables,
  ...landingTables,
  ...sessionTables,
  ...transcriptTables,
  ...turnTables,
  ...workTables,
  ...workspaceTables,
  ...checkTables,
  ...taskTables,
  ...briefingTables,
  ...instructionTables,
  ...loopTables,
  ...noteTables,
  ...planTables,
  ...questionTables,
  ...resumeTables,
  ...returnTables,
  ...reviewTables,
  ...scheduleTables,
  ...commentTables,
  ...gitTables,
  ...pullRequestTables,
  ...activityTables,
};

export const PROJECTIONS: Projections = { version: PROJECTIONS_VERSION, tables, evolve };
