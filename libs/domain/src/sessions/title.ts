import type { SessionRow } from './projection.js';

export const titleOf = (session: SessionRow): string => session.title ?? 'New session';
