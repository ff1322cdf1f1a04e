import type { SessionSummary } from './views.js';

/** Its plan waits for the owner's word. */
export const isAtGate = ({ status, planStatus }: SessionSummary): boolean =>
  status === 'idle' && planStatus === 'awaiting';
