import { hash } from 'node:crypto';
import { z } from 'zod';
import type { Submission } from '#db';
import { refuse } from '#domain';
import {
  describeIssues,
  isRequestType,
  LIMITS,
  publishedEnvelope,
  requestSchemas,
  serviceOf,
  storableData,
  subjects,
  unverifiedActor,
  type PublishedEnvelope,
  type Request,
} from '#events';
import { messageOf } from '#platform';

export interface Delivery {
  subject: string;
  data: Uint8Array;
  /** The same on every delivery of this message. It stands in for an id that cannot be read. */
  fallbackId: string;
}

/** Room for the envelope around the largest body. */
const MAX_MESSAGE_BYTES = LIMITS.bodyBytes + 4096;

const utf8 = new TextDecoder();
const replyAddress = z.object({
  replyto: z
    .string()
    .regex(/^[\w-]+(\.[\w-]+)+$/)
    .max(255),
});
const identity = publishedEnvelope.pick({ id: true, source: true });

/** The order of keys is not content. */
function hashOf(content: unknown, message: Uint8Array): string {
  const sorted = (_: string, value: unknown) =>
    value && typeof value === 'object' && !Array.isArray(value)
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
      : value;
  try {
    return hash('sha256', JSON.stringify(content, sorted), 'base64url');
  } catch {
    // Sorting runs out of stack long before parsing does. No request nests so deep, so this one is about to be refused.
    return hash('sha256', message, 'base64url');
  }
}

function readRequest(subject: string, { type, data = {} }: PublishedEnvelope) {
  const unreadable = (...refusal: Parameters<typeof refuse>) => ({
    claimedType: type,
    refusal: refuse(...refusal),
  });
  if (!isRequestType(type)) return unreadable('unknown_type', `There is no request type "${type}".`);
  const expected = subjects.request(serviceOf(type), type);
  if (subject !== expected && subject !== subjects.gatewayRequest(serviceOf(type), type)) {
    return unreadable('wrong_subject', `${type} belongs on ${expected}, not on ${subject}.`);
  }
  const parsed = requestSchemas[type].safeParse(data);
  return parsed.success
    ? { request: { type, data: parsed.data } as Request }
    : unreadable('invalid_request', describeIssues(parsed.error.issues));
}

const withoutNestWrapper = (body: unknown): unknown =>
  (body instanceof Object && 'pattern' in body && 'data' in body ? body.data : undefined) ?? body;

function readJson(data: Uint8Array): { body?: unknown; fault?: string } {
  try {
    return { body: withoutNestWrapper(storableData<unknown>(JSON.parse(utf8.decode(data)))) };
  } catch (error) {
    return { fault: `The message is not JSON: ${messageOf(error)}` };
  }
}

/** Never throws: a message that cannot be read becomes a submission that is refused. */
export function readMessage({ subject, data, fallbackId }: Delivery): {
  submission: Submission;
  replyTo?: string;
} {
  const { body, fault } = readJson(data);
  const isFromGateway = subject.endsWith('.gateway');
  const replyto = replyAddress.safeParse(body).data?.replyto;
  const replyTo = replyto?.startsWith(isFromGateway ? `${subjects.inboxPrefix}.` : '_INBOX.')
    ? replyto
    : undefined;

  const envelope = publishedEnvelope.safeParse(body);
  const { id, source } = envelope.data ??
    identity.safeParse(body).data ?? { id: fallbackId, source: 'unknown' };
  const sender = {
    id,
    source,
    actor: (isFromGateway ? envelope.data?.actor : undefined) ?? unverifiedActor(source),
    hash: hashOf([envelope.data?.type, envelope.data?.data ?? {}], data),
    correlationid: envelope.data?.correlationid ?? id,
  };
  if (data.length > MAX_MESSAGE_BYTES)
    return { replyTo, submission: { ...sender, claimedType: null, refusal: refuse('too_large') } };
  if (envelope.success)
    return { replyTo, submission: Object.assign(sender, readRequest(subject, envelope.data)) };
  const refusal = refuse('invalid_request', fault ?? describeIssues(envelope.error.issues));
  return { replyTo, submission: { ...sender, claimedType: null, refusal } };
}
