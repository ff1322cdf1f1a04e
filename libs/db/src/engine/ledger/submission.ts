import type { Refusal } from '#domain';
import type { Request } from '#events';

interface Sender {
  id: string;
  source: string;
  actor: string;
  hash: string;
  correlationid: string;
}

export interface ReadableSubmission<Asked extends Request = Request> extends Sender {
  request: Asked;
  /** Why earlier deliveries failed. With this, it is parked and not tried again. */
  failure?: string;
}

interface UnreadableSubmission extends Sender {
  claimedType: string | null;
  refusal: Refusal;
}

/** One delivery of a request. */
export type Submission = ReadableSubmission | UnreadableSubmission;
