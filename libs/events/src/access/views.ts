import { z } from 'zod';
import { id } from '../fields.js';

export const OWNER = 'owner';

export const agentActor = (sessionId: string): string => `agent:${sessionId}`;
export const isAgent = (actor: string): boolean => actor.startsWith('agent:');

export const signInBody = z.strictObject({ code: id });
export type SignInBody = z.infer<typeof signInBody>;
