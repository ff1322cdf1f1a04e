import { joinTables } from '#events';
import { attemptProjector } from './automation/briefings/projection.js';
import { crewDeciders } from './automation/crews/decide.js';
import { keepCrewsIndependent } from './automation/crews/independence.js';
import { followCrews } from './automation/crews/react.js';
import { instructionDeciders } from './automation/instructions/decide.js';
import { instructionProjector } from './automation/instructions/projection.js';
import { endInstructionsWithJob } from './automation/instructions/react.js';
import { laneProjector } from './automation/loop-state/lanes.js';
import { loopProjector } from './automation/loop-state/projection.js';
import { loopDeciders } from './automation/loops/decide.js';
import { followReviews } from './automation/loops/final-review.js';
import { holdLoopWithoutProgram } from './automation/loops/missing-program.js';
import { followLoopTurns } from './automation/loops/react.js';
import { holdRestartedLoop } from './automation/loops/restart.js';
import { reopenChangedJob, taskRulesProjector } from './automation/loops/task-rules.js';
import { noteDeciders } from './automation/notes/decide.js';
import { noteProjector } from './automation/notes/projection.js';
import { makeOffers } from './automation/offers/react.js';
import { planDeciders } from './automation/plans/decide.js';
import { planProjector } from './automation/plans/projection.js';
import { proposePlansInText, runStages } from './automation/plans/react.js';
import { judgeStages } from './automation/plans/stage-checks.js';
import { questionDeciders } from './automation/questions/decide.js';
import { questionProjector } from './automation/questions/projection.js';
import { dropMootQuestions } from './automation/questions/react.js';
import { askAboutRemovedTests } from './automation/questions/removed-tests.js';
import { resumeDeciders } from './automation/resume/decide.js';
import { autoResumeProjector, resumeProjector } from './automation/resume/projection.js';
import { continueAutoResumed, tallyResumeRun } from './automation/resume/react.js';
import { returnProjector } from './automation/returns/projection.js';
import { reviewDeciders } from './automation/reviews/decide.js';
import { reviewProjector } from './automation/reviews/projection.js';
import { finishReviews } from './automation/reviews/react.js';
import { scheduleDeciders } from './automation/schedules/decide.js';
import { scheduleProjector } from './automation/schedules/projection.js';
import { deliverSchedules } from './automation/schedules/react.js';
import { approvalDeciders } from './core/approvals/decide.js';
import { approvalProjector } from './core/approvals/projection.js';
import { checkpointProjector } from './core/checkpoints/projection.js';
import { commandsProjector } from './core/composer/projection.js';
import { hostProjector } from './core/hosts/projection.js';
import { parkingDeciders } from './core/parking/decide.js';
import { parkingProjector } from './core/parking/projection.js';
import { quotaDeciders } from './core/quotas/decide.js';
import { quotaProjector } from './core/quotas/projection.js';
import { keepQuotaGates } from './core/quotas/react.js';
import { serviceDeciders } from './core/services/decide.js';
import { serviceProjector } from './core/services/projection.js';
import { sessionDeciders } from './core/sessions/decide.js';
import { sessionProjector } from './core/sessions/projection.js';
import { transcriptProjector } from './core/transcript/projection.js';
import { turnDeciders } from './core/turns/decide.js';
import { turnProjector } from './core/turns/projection.js';
import { stopArchivedSessions } from './core/turns/react.js';
import { workProjector } from './core/work/projection.js';
import { workspaceDeciders } from './core/workspaces/decide.js';
import { workspaceProjector } from './core/workspaces/projection.js';
import { approvedFileProjector } from './core/workspaces/repository-file.js';
import { commentDeciders } from './delivery/comments/decide.js';
import { commentProjector } from './delivery/comments/projection.js';
import { gitDeciders } from './delivery/git/decide.js';
import { operationProjector } from './delivery/git/projection.js';
import { landingDeciders } from './delivery/landing/decide.js';
import { landingProjector } from './delivery/landing/projection.js';
import { followLandings } from './delivery/landing/react.js';
import { laneDeciders } from './delivery/lanes/decide.js';
import { followLanes } from './delivery/lanes/react.js';
import { pullRequestDeciders } from './delivery/pull-requests/decide.js';
import { feedbackProjector } from './delivery/pull-requests/feedback.js';
import { pullRequestProjector } from './delivery/pull-requests/projection.js';
import { followPullRequests } from './delivery/pull-requests/react.js';
import { stageProjector } from './delivery/stages/projection.js';
import { removalDeciders } from './delivery/removal/decide.js';
import { removalProjector } from './delivery/removal/projection.js';
import { rewindDeciders } from './delivery/rewind/decide.js';
import { rewindProjector } from './delivery/rewind/projection.js';
import type { Deciders, Reaction } from './engine/decision.js';
import type { Projector } from './engine/projector.js';
import { newsProjector } from './overview/activity/news.js';
import { periodProjector } from './overview/activity/periods.js';
import { lineageProjector } from './overview/lineage/projection.js';
import { newSessionDeciders } from './overview/sessions/decide.js';
import { steeringDeciders } from './overview/steering/decide.js';
import { retryDeciders } from './overview/work/decide.js';
import { checkDeciders } from './proof/checks/decide.js';
import { checkProjector } from './proof/checks/projection.js';
import { proofProjector } from './proof/checks/proof.js';
import { standardChangeProjector, standardProjector } from './proof/checks/standard.js';
import { taskCheckProjector } from './proof/tasks/check-changes.js';
import { taskDeciders } from './proof/tasks/decide.js';
import { forgetDeletedDependencies } from './proof/tasks/dependencies.js';
import { taskProjector } from './proof/tasks/projection.js';
import { judgeClaims, reopenFinalization } from './proof/tasks/react.js';

/** It throws at start if two features decide one request. */
export const DECIDERS: Deciders = joinTables(
  workspaceDeciders,
  serviceDeciders,
  sessionDeciders,
  turnDeciders,
  approvalDeciders,
  resumeDeciders,
  checkDeciders,
  taskDeciders,
  loopDeciders,
  instructionDeciders,
  noteDeciders,
  questionDeciders,
  planDeciders,
  reviewDeciders,
  crewDeciders,
  parkingDeciders,
  quotaDeciders,
  scheduleDeciders,
  gitDeciders,
  landingDeciders,
  laneDeciders,
  pullRequestDeciders,
  rewindDeciders,
  removalDeciders,
  commentDeciders,
  steeringDeciders,
  newSessionDeciders,
  retryDeciders,
);

/** Raise it whenever a projector or a projection's table changes. The next start then rebuilds them. */
export const PROJECTIONS_VERSION = 5;

/** In order: each sees the rows as those before it left them. */
export const PROJECTORS: Projector[] = [
  hostProjector,
  approvedFileProjector,
  standardChangeProjector,
  workspaceProjector,
  workProjector,
  // It reads the recipe as this event left it.
  serviceProjector,
  transcriptProjector,
  approvalProjector,
  sessionProjector,
  // When an interrupted turn last worked is told by its clock before this event.
  periodProjector,
  turnProjector,
  resumeProjector,
  checkpointProjector,
  checkProjector,
  standardProjector,
  // Progress is judged against a task's milestone before this event.
  loopProjector,
  taskCheckProjector,
  taskProjector,
  proofProjector,
  instructionProjector,
  // It reads the loop and the instructions as this event left them.
  taskRulesProjector,
  noteProjector,
  attemptProjector,
  questionProjector,
  planProjector,
  reviewProjector,
  returnProjector,
  quotaProjector,
  autoResumeProjector,
  scheduleProjector,
  operationProjector,
  landingProjector,
  laneProjector,
  // It reads the head that this event replaces.
  feedbackProjector,
  pullRequestProjector,
  stageProjector,
  // It reads the files that this event has secured.
  rewindProjector,
  removalProjector,
  commentProjector,
  commandsProjector,
  newsProjector,
  lineageProjector,
  parkingProjector,
];

/** In order: each sees the outcomes of those before it. Replay runs none. */
export const REACTIONS: Reaction[] = [
  stopArchivedSessions,
  keepQuotaGates,
  continueAutoResumed,
  deliverSchedules,
  tallyResumeRun,
  judgeClaims,
  reopenFinalization,
  forgetDeletedDependencies,
  endInstructionsWithJob,
  reopenChangedJob,
  followLoopTurns,
  holdRestartedLoop,
  holdLoopWithoutProgram,
  dropMootQuestions,
  askAboutRemovedTests,
  proposePlansInText,
  runStages,
  judgeStages,
  finishReviews,
  followReviews,
  keepCrewsIndependent,
  followCrews,
  followLandings,
  followLanes,
  followPullRequests,
  makeOffers,
];
