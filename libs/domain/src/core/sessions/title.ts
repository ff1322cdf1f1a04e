import type { SessionRow } from './projection.js';

export const UNTITLED = 'New session';

export const titleOf = (session: SessionRow): string => session.title ?? UNTITLED;
