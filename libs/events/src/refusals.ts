import { accessRefusals } from './access/refusals.js';
import { approvalRefusals } from './approvals/refusals.js';
import { checkpointRefusals } from './checkpoints/refusals.js';
import { checkRefusals } from './checks/refusals.js';
import { commentRefusals } from './comments/refusals.js';
import { composerRefusals } from './composer/refusals.js';
import { crewRefusals } from './crews/refusals.js';
import { gitRefusals } from './git/refusals.js';
import { hostRefusals } from './hosts/refusals.js';
import { instructionRefusals } from './instructions/refusals.js';
import { LIMITS } from './limits.js';
import { lineageRefusals } from './lineage/refusals.js';
import { loopRefusals } from './loops/refusals.js';
import { parkingRefusals } from './parking/refusals.js';
import { planRefusals } from './plans/refusals.js';
import { pullRequestRefusals } from './pull-requests/refusals.js';
import { questionRefusals } from './questions/refusals.js';
import { removalRefusals } from './removal/refusals.js';
import { resumeRefusals } from './resume/refusals.js';
import { reviewRefusals } from './reviews/refusals.js';
import { scheduleRefusals } from './schedules/refusals.js';
import { sessionRefusals } from './sessions/refusals.js';
import { taskRefusals } from './tasks/refusals.js';
import { turnRefusals } from './turns/refusals.js';
import { workspaceRefusals } from './workspaces/refusals.js';

/** Every refusal: its HTTP status, and a sentence that says what to do. */
export const REFUSALS = {
  invalid_request: [400, 'The request is not valid.'],
  unknown_type: [400, 'No such request type.'],
  wrong_subject: [400, 'The request was published on the subject of another type.'],
  not_found: [404, 'No such route.'],
  request_not_found: [404, 'No request with this id has been decided yet.'],
  too_large: [
    413,
    `The body is larger than ${LIMITS.bodyBytes / 1024} KB, or an image larger than ${LIMITS.imageBytes / 2 ** 20} MB. Send less.`,
  ],
  idempotency_conflict: [409, 'This key was already used for another request. Use a new key.'],
  internal_error: [500, 'Reprise could not handle this request. Its log has the cause.'],
  unavailable: [503, 'Reprise is not ready, and nothing happened. Try again shortly.'],
  request_pending: [504, 'The request is sent but not yet decided. Repeat it with the same key.'],
  ...accessRefusals,
  ...approvalRefusals,
  ...checkpointRefusals,
  ...checkRefusals,
  ...commentRefusals,
  ...composerRefusals,
  ...crewRefusals,
  ...gitRefusals,
  ...hostRefusals,
  ...instructionRefusals,
  ...lineageRefusals,
  ...loopRefusals,
  ...parkingRefusals,
  ...planRefusals,
  ...pullRequestRefusals,
  ...questionRefusals,
  ...removalRefusals,
  ...resumeRefusals,
  ...reviewRefusals,
  ...scheduleRefusals,
  ...sessionRefusals,
  ...taskRefusals,
  ...turnRefusals,
  ...workspaceRefusals,
} as const satisfies Record<string, readonly [status: number, sentence: string]>;

export type RefusalCode = keyof typeof REFUSALS;

export const isRefusalCode = (code: string): code is RefusalCode => Object.hasOwn(REFUSALS, code);

/** Stored codes are plain strings, since they outlive the release that wrote them. */
export const sentenceOf = (code: string): string => (isRefusalCode(code) ? REFUSALS[code][1] : code);

/** A refusal, for code that has to throw it. `facts` go to the client beside the code. */
export class Refused extends Error {
  constructor(
    readonly code: RefusalCode | (string & {}),
    detail = sentenceOf(code),
    readonly facts: unknown = {},
  ) {
    super(detail);
  }
}
