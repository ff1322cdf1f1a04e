import type { z } from 'zod';
import { crewOutcomes } from './automation/crews/outcomes.js';
import { crewRequests, crewResults } from './automation/crews/requests.js';
import { instructionOutcomes } from './automation/instructions/outcomes.js';
import { instructionRequests, instructionResults } from './automation/instructions/requests.js';
import { loopOutcomes } from './automation/loops/outcomes.js';
import { loopRequests, loopResults } from './automation/loops/requests.js';
import { noteOutcomes } from './automation/notes/outcomes.js';
import { noteRequests, noteResults } from './automation/notes/requests.js';
import { offerOutcomes } from './automation/offers/outcomes.js';
import { planOutcomes } from './automation/plans/outcomes.js';
import { planRequests, planResults } from './automation/plans/requests.js';
import { questionOutcomes } from './automation/questions/outcomes.js';
import { questionRequests, questionResults } from './automation/questions/requests.js';
import { resumeOutcomes } from './automation/resume/outcomes.js';
import { resumeRequests, resumeResults } from './automation/resume/requests.js';
import { returnOutcomes } from './automation/returns/outcomes.js';
import { reviewOutcomes } from './automation/reviews/outcomes.js';
import { reviewRequests, reviewResults } from './automation/reviews/requests.js';
import { scheduleOutcomes } from './automation/schedules/outcomes.js';
import { scheduleRequests, scheduleResults } from './automation/schedules/requests.js';
import { approvalOutcomes } from './core/approvals/outcomes.js';
import { approvalRequests, approvalResults } from './core/approvals/requests.js';
import { checkpointOutcomes } from './core/checkpoints/outcomes.js';
import { composerOutcomes } from './core/composer/outcomes.js';
import { hostOutcomes } from './core/hosts/outcomes.js';
import { parkingOutcomes } from './core/parking/outcomes.js';
import { parkingRequests, parkingResults } from './core/parking/requests.js';
import { quotaOutcomes } from './core/quotas/outcomes.js';
import { quotaRequests, quotaResults } from './core/quotas/requests.js';
import { serviceOutcomes } from './core/services/outcomes.js';
import { serviceRequests, serviceResults } from './core/services/requests.js';
import { sessionOutcomes } from './core/sessions/outcomes.js';
import { sessionRequests, sessionResults } from './core/sessions/requests.js';
import { sideChatRequests } from './core/side-chats/requests.js';
import { transcriptOutcomes } from './core/transcript/outcomes.js';
import { turnOutcomes } from './core/turns/outcomes.js';
import { turnRequests, turnResults } from './core/turns/requests.js';
import { workspaceOutcomes } from './core/workspaces/outcomes.js';
import { repositoryOutcomes, repositoryRequests, repositoryResults } from './core/workspaces/repositories.js';
import { workspaceRequests, workspaceResults } from './core/workspaces/requests.js';
import { commentOutcomes } from './delivery/comments/outcomes.js';
import { commentRequests, commentResults } from './delivery/comments/requests.js';
import { gitOutcomes } from './delivery/git/outcomes.js';
import { gitRequests, gitResults } from './delivery/git/requests.js';
import { landingOutcomes } from './delivery/landing/outcomes.js';
import { landingRequests, landingResults } from './delivery/landing/requests.js';
import { laneOutcomes } from './delivery/lanes/outcomes.js';
import { laneRequests, laneResults } from './delivery/lanes/requests.js';
import { pullRequestOutcomes } from './delivery/pull-requests/outcomes.js';
import { pullRequestRequests, pullRequestResults } from './delivery/pull-requests/requests.js';
import { removalOutcomes } from './delivery/removal/outcomes.js';
import { removalRequests, removalResults } from './delivery/removal/requests.js';
import { rewindOutcomes } from './delivery/rewind/outcomes.js';
import { rewindRequests, rewindResults } from './delivery/rewind/requests.js';
import type { StoredEnvelope } from './engine/envelope.js';
import { joinTables } from './engine/join-tables.js';
import { engineOutcomes } from './engine/outcomes.js';
import type { Service } from './engine/subjects.js';
import { newSessionResults } from './overview/sessions/results.js';
import { steeringRequests, steeringResults } from './overview/steering/requests.js';
import { checkOutcomes } from './proof/checks/outcomes.js';
import { checkRequests, checkResults } from './proof/checks/requests.js';
import { taskOutcomes } from './proof/tasks/outcomes.js';
import { taskRequests, taskResults } from './proof/tasks/requests.js';

const autoLoopRequests = joinTables(
  taskRequests,
  loopRequests,
  instructionRequests,
  noteRequests,
  questionRequests,
  scheduleRequests,
  laneRequests,
);

export const requestSchemas = joinTables(
  autoLoopRequests,
  workspaceRequests,
  serviceRequests,
  sideChatRequests,
  sessionRequests,
  turnRequests,
  steeringRequests,
  approvalRequests,
  resumeRequests,
  checkRequests,
  planRequests,
  reviewRequests,
  crewRequests,
  parkingRequests,
  quotaRequests,
  repositoryRequests,
  gitRequests,
  landingRequests,
  pullRequestRequests,
  rewindRequests,
  removalRequests,
  commentRequests,
);

/** What each request answers with once it is accepted. */
const resultSchemas = joinTables(
  approvalResults,
  parkingResults,
  quotaResults,
  repositoryResults,
  turnResults,
  workspaceResults,
  serviceResults,
  sessionResults,
  checkResults,
  taskResults,
  crewResults,
  instructionResults,
  loopResults,
  noteResults,
  planResults,
  questionResults,
  resumeResults,
  reviewResults,
  scheduleResults,
  commentResults,
  gitResults,
  landingResults,
  laneResults,
  pullRequestResults,
  removalResults,
  rewindResults,
  steeringResults,
  newSessionResults,
) satisfies Record<RequestType, z.ZodType>;

export const outcomeSchemas = joinTables(
  hostOutcomes,
  workspaceOutcomes,
  serviceOutcomes,
  sessionOutcomes,
  turnOutcomes,
  transcriptOutcomes,
  approvalOutcomes,
  resumeOutcomes,
  checkpointOutcomes,
  checkOutcomes,
  taskOutcomes,
  loopOutcomes,
  instructionOutcomes,
  noteOutcomes,
  questionOutcomes,
  planOutcomes,
  offerOutcomes,
  reviewOutcomes,
  returnOutcomes,
  parkingOutcomes,
  quotaOutcomes,
  repositoryOutcomes,
  scheduleOutcomes,
  gitOutcomes,
  landingOutcomes,
  laneOutcomes,
  pullRequestOutcomes,
  removalOutcomes,
  crewOutcomes,
  commentOutcomes,
  composerOutcomes,
  rewindOutcomes,
  engineOutcomes,
);

export const eventSchemas = joinTables(requestSchemas, outcomeSchemas);

export type RequestType = keyof typeof requestSchemas;
export type RequestData<Type extends RequestType> = z.infer<(typeof requestSchemas)[Type]>;
export type RequestResult<Type extends RequestType> = z.infer<(typeof resultSchemas)[Type]>;
export type Request<Type extends RequestType = RequestType> = {
  [T in Type]: { type: T; data: RequestData<T> };
}[Type];

export type OutcomeType = keyof typeof outcomeSchemas;
export type OutcomeData<Type extends OutcomeType> = z.infer<(typeof outcomeSchemas)[Type]>;
export type Outcome<Type extends OutcomeType = OutcomeType> = {
  [T in Type]: { type: T; data: OutcomeData<T> };
}[Type];

export type StoredEvent = StoredEnvelope & (Request | Outcome);

export const isRequestType = (type: string): type is RequestType => Object.hasOwn(requestSchemas, type);

/** One that can be projected or acted on, which an erased one cannot. */
export const isOutcome = (event: StoredEvent): event is StoredEnvelope & Outcome =>
  !event.erased && !isRequestType(event.type);

export const isTaskOutcome = ({ type }: StoredEvent): boolean => Object.hasOwn(taskOutcomes, type);

export const isServiceOutcome = (outcome: Outcome): outcome is Outcome<keyof typeof serviceOutcomes> =>
  Object.hasOwn(serviceOutcomes, outcome.type);

export const isLandingOutcome = ({ type }: Outcome): boolean => Object.hasOwn(landingOutcomes, type);

export const isPullRequestOutcome = ({ type }: Outcome): boolean => Object.hasOwn(pullRequestOutcomes, type);

export const serviceOf = (type: RequestType): Service => (type in autoLoopRequests ? 'loop' : 'session');
