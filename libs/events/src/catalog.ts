import { checkpointOutcomes } from './checkpoints/outcomes.js';
import { checkpointRequests } from './checkpoints/requests.js';
import { checkOutcomes } from './checks/outcomes.js';
import { commentOutcomes } from './comments/outcomes.js';
import { commentRequests } from './comments/requests.js';
import { composerOutcomes } from './composer/outcomes.js';
import { crewOutcomes } from './crews/outcomes.js';
import { crewRequests } from './crews/requests.js';
import { gitOutcomes } from './git/outcomes.js';
import { gitRequests } from './git/requests.js';
import { instructionOutcomes } from './instructions/outcomes.js';
import { instructionRequests } from './instructions/requests.js';
import { loopOutcomes } from './loops/outcomes.js';
import { loopRequests } from './loops/requests.js';
import { offerOutcomes } from './offers/outcomes.js';
import { parkingOutcomes } from './parking/outcomes.js';
import { parkingRequests } from './parking/requests.js';
import { planOutcomes } from './plans/outcomes.js';
import { planRequests } from './plans/requests.js';
import { pullRequestOutcomes } from './pull-requests/outcomes.js';
import { pullRequestRequests } from './pull-requests/requests.js';
import { questionOutcomes } from './questions/outcomes.js';
import { questionRequests } from './questions/requests.js';
import { quotaOutcomes } from './quotas/outcomes.js';
import { quotaRequests } from './quotas/requests.js';
import { removalOutcomes } from './removal/outcomes.js';
import { removalRequests } from './removal/requests.js';
import { returnOutcomes } from './returns/outcomes.js';
import { reviewOutcomes } from './reviews/outcomes.js';
import { reviewRequests } from './reviews/requests.js';
import { scheduleOutcomes } from './schedules/outcomes.js';
import { scheduleRequests } from './schedules/requests.js';
import { sideChatRequests } from './side-chats/requests.js';
import { taskOutcomes } from './tasks/outcomes.js';
import { taskRequests } from './tasks/requests.js';
import { z } from 'zod';
import { approvalOutcomes } from './approvals/outcomes.js';
import { approvalRequests } from './approvals/requests.js';
import type { StoredEnvelope } from './envelope.js';
import { hostOutcomes } from './hosts/outcomes.js';
import { resumeOutcomes } from './resume/outcomes.js';
import { resumeRequests } from './resume/requests.js';
import { sessionOutcomes } from './sessions/outcomes.js';
import { sessionRequests } from './sessions/requests.js';
import type { Service } from './subjects.js';
import { transcriptOutcomes } from './transcript/outcomes.js';
import { turnOutcomes } from './turns/outcomes.js';
import { turnRequests } from './turns/requests.js';
import { workspaceOutcomes } from './workspaces/outcomes.js';
import { workspaceRequests } from './workspaces/requests.js';

const autoLoopRequests = {
  ...taskRequests,
  ...loopRequests,
  ...instructionRequests,
  ...questionRequests,
  ...scheduleRequests,
};

export const requestSchemas = {
  ...autoLoopRequests,
  ...workspaceRequests,
  ...sideChatRequests,
  ...sessionRequests,
  ...turnRequests,
  ...approvalRequests,
  ...resumeRequests,
  ...planRequests,
  ...reviewRequests,
  ...crewRequests,
  ...parkingRequests,
  ...quotaRequests,
  ...gitRequests,
  ...pullRequestRequests,
  ...checkpointRequests,
  ...removalRequests,
  ...commentRequests,
};

export const outcomeSchemas = {
  ...hostOutcomes,
  ...workspaceOutcomes,
  ...sessionOutcomes,
  ...turnOutcomes,
  ...transcriptOutcomes,
  ...approvalOutcomes,
  ...resumeOutcomes,
  ...checkpointOutcomes,
  ...checkOutcomes,
  ...taskOutcomes,
  ...loopOutcomes,
  ...instructionOutcomes,
  ...questionOutcomes,
  ...planOutcomes,
  ...offerOutcomes,
  ...reviewOutcomes,
  ...returnOutcomes,
  ...parkingOutcomes,
  ...quotaOutcomes,
  ...scheduleOutcomes,
  ...gitOutcomes,
  ...pullRequestOutcomes,
  ...removalOutcomes,
  ...crewOutcomes,
  ...commentOutcomes,
  ...composerOutcomes,
  RequestRejected: z.object({
    requestId: z.string(),
    requestType: z.string().nullable(),
    code: z.string(),
    detail: z.string(),
  }),
};

export type RequestType = keyof typeof requestSchemas;
export type RequestData<Type extends RequestType> = z.infer<(typeof requestSchemas)[Type]>;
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

export const serviceOf = (type: RequestType): Service => (type in autoLoopRequests ? 'loop' : 'session');
