import { z } from 'zod';
import { id, position, time } from './fields.js';

/** A request as it is published: a CloudEvent 1.0. */
export const publishedEnvelope = z.object({
  specversion: z.literal('1.0'),
  id,
  source: id,
  type: id,
  data: z.unknown().optional(),
  correlationid: id.optional(),
  replyto: z.string().optional(),
  /** Trusted on the gateway's subjects only. */
  actor: id.optional(),
});
export type PublishedEnvelope = z.infer<typeof publishedEnvelope>;

/** What the log adds around an event's type and data. */
export const storedEnvelope = z.object({
  specversion: z.literal('1.0'),
  id: z.string(),
  source: z.string(),
  position,
  time,
  subject: z.string(),
  /** `owner`, a token's `ROLE:NAME`, `agent:SESSION`, `host:NAME`, `auto-loop`, or a publisher's `unverified:SOURCE`. */
  actor: z.string(),
  causationid: z.string().nullable(),
  /** Where that cause stands in the log. Senders choose their ids, so an id alone does not tell. */
  causationposition: position.nullable(),
  correlationid: z.string(),
  dataversion: z.int().positive(),
  /** Its workspace was deleted, and its `data` is empty. */
  erased: z.literal(true).optional(),
});
export type StoredEnvelope = z.infer<typeof storedEnvelope>;

export const receipt = z.object({
  id: z.string(),
  ok: z.boolean(),
  code: z.string().optional(),
  detail: z.string().optional(),
  result: z.unknown().optional(),
  position,
});
export type Receipt = z.infer<typeof receipt>;

/** The body of an HTTP error. A refusal's own facts, such as `runId`, stand beside these. */
export const problem = z.looseObject({
  title: z.string(),
  status: z.int(),
  code: z.string(),
  detail: z.string(),
  /** For `invalid_request`: each bad value, by its dotted path, with words that can follow its label. */
  fields: z.array(z.object({ path: z.string(), message: z.string() })).optional(),
});
export type Problem = z.infer<typeof problem>;
