import type { Outcome, StoredEvent } from '../catalog.js';
import type { StoredEnvelope } from '../envelope.js';

/** Sockets get these only for the sessions that they show. They stand apart from their schemas, so the browser needs no zod. */
export const TRANSCRIPT_TYPES = ['TextStreamed', 'ToolCallReported', 'NoticeGiven'] as const;
export type TranscriptType = (typeof TRANSCRIPT_TYPES)[number];

export const isTranscriptEvent = (event: StoredEvent): event is StoredEnvelope & Outcome<TranscriptType> =>
  TRANSCRIPT_TYPES.some((type) => type === event.type);
