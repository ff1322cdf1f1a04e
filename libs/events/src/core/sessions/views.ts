import { z } from 'zod';

export const sessionKind = z.enum(['chat', 'loop', 'review', 'side']);
export type SessionKind = z.infer<typeof sessionKind>;

export const sessionMode = z.enum(['chat', 'orchestrator']);
export type SessionMode = z.infer<typeof sessionMode>;

export const sessionStatus = z.enum(['idle', 'queued', 'running', 'waiting', 'stopping', 'interrupted']);
export type SessionStatus = z.infer<typeof sessionStatus>;

/** Who got the owner's words: a chat, or with null the running loop. */
export const messageRecipient = z.object({ sessionId: z.string().nullable() });
