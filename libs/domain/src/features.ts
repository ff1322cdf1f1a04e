import { newsProjector } from './activity/news.js';
import { spellProjector } from './activity/spells.js';
import { checkpointDeciders } from './checkpoints/decide.js';
import { checkpointProjector } from './checkpoints/projection.js';
import { undoProjector } from './checkpoints/undo.js';
import { checkProjector } from './checks/projection.js';
import { commentDeciders } from './comments/decide.js';
import { commentProjector } from './comments/projection.js';
import { commandsProjector } from './composer/projection.js';
import { crewDeciders } from './crews/decide.js';
import { keepCrewsIndependent } from './crews/independence.js';
import { followCrews } from './crews/react.js';
import { gitDeciders } from './git/decide.js';
import { operationProjector } from './git/projection.js';
import { instructionDeciders } from './instructions/decide.js';
import { instructionProjector } from './instructions/projection.js';
import { lineageProjector } from './lineage/projection.js';
import { loopDeciders } from './loops/decide.js';
import { followReviews } from './loops/final-review.js';
import { loopProjector } from './loops/projection.js';
import { followLoopTurns } from './loops/react.js';
import { makeOffers } from './offers/react.js';
import { parkingDeciders } from './parking/decide.js';
import { parkingProjector } from './parking/projection.js';
import { planDeciders } from './plans/decide.js';
import { planProjector } from './plans/projection.js';
import { proposePlansInText, runStages } from './plans/react.js';
import { pullRequestDeciders } from './pull-requests/decide.js';
import { questionDeciders } from './questions/decide.js';
import { questionProjector } from './questions/projection.js';
import { dropMootQuestions } from './questions/react.js';
import { quotaDeciders } from './quotas/decide.js';
import { quotaProjector } from './quotas/projection.js';
import { keepQuotaGates } from './quotas/react.js';
import { removalDeciders } from './removal/decide.js';
import { removalProjector } from './removal/projection.js';
import { returnProjector } from './returns/projection.js';
import { reviewDeciders } from './reviews/decide.js';
import { reviewProjector } from './reviews/projection.js';
import { finishReviews } from './reviews/react.js';
import { scheduleDeciders } from './schedules/decide.js';
import { scheduleProjector } from './schedules/projection.js';
import { deliverSchedules } from './schedules/react.js';
import { sideChatDeciders } from './side-chats/decide.js';
import { taskDeciders } from './tasks/decide.js';
import { taskProjector } from './tasks/projection.js';
import { judgeClaims, reopenFinalization } from './tasks/react.js';
import { approvalDeciders } from './approvals/decide.js';
import { approvalProjector } from './approvals/projection.js';
import { hostProjector } from './hosts/projection.js';
import { resumeDeciders } from './resume/decide.js';
import { autoResumeProjector, resumeProjector } from './resume/projection.js';
import { continueAutoResumed, tallyResumeRun } from './resume/react.js';
import { sessionDeciders } from './sessions/decide.js';
import { sessionProjector } from './sessions/projection.js';
import type { Deciders, Reaction } from './state/decision.js';
import type { Projector } from './state/projector.js';
import { transcriptProjector } from './transcript/projection.js';
import { turnDeciders } from './turns/decide.js';
import { turnProjector } from './turns/projection.js';
import { stopArchivedSessions } from './turns/react.js';
import { workspaceDeciders } from './workspaces/decide.js';
import { workspaceProjector } from './workspaces/projection.js';

export const DECIDERS: Deciders = {
  ...workspaceDeciders,
  ...sessionDeciders,
  ...sideChatDeciders,
  ...turnDeciders,
  ...approvalDeciders,
  ...resumeDeciders,
  ...taskDeciders,
  ...loopDeciders,
  ...instructionDeciders,
  ...questionDeciders,
  ...planDeciders,
  ...reviewDeciders,
  ...crewDeciders,
  ...parkingDeciders,
  ...quotaDeciders,
  ...scheduleDeciders,
  ...gitDeciders,
  ...pullRequestDeciders,
  ...checkpointDeciders,
  ...removalDeciders,
  ...commentDeciders,
};

/** Raise it whenever a projector or a projection's table changes. The next start then rebuilds them. */
export const PROJECTIONS_VERSION = 2;

/** In order: each sees the rows as those before it left them. */
export const PROJECTORS: Projector[] = [
  hostProjector,
  workspaceProjector,
  transcriptProjector,
  approvalProjector,
  sessionProjector,
  // When a cut turn last worked is told by its clock before this event.
  spellProjector,
  turnProjector,
  resumeProjector,
  // A turn's checkpoint follows on from the tree before this event.
  checkpointProjector,
  checkProjector,
  // Progress is judged against a task's milestone before this event.
  loopProjector,
  taskProjector,
  instructionProjector,
  questionProjector,
  planProjector,
  reviewProjector,
  returnProjector,
  quotaProjector,
  autoResumeProjector,
  scheduleProjector,
  operationProjector,
  // It reads the files that this event has secured.
  undoProjector,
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
  followLoopTurns,
  dropMootQuestions,
  proposePlansInText,
  runStages,
  finishReviews,
  followReviews,
  keepCrewsIndependent,
  followCrews,
  makeOffers,
];
