import { script } from './demo-agent.js';

/** A turn that starts a child, hangs, and ignores every polite way to end it. */
export const STUBBORN = script(
  'Before.',
  { do: 'ignore' },
  { do: 'spawn', path: 'log' },
  { do: 'hang' },
  'After.',
);

/** How a session shows a turn that Reprise's own end cut. */
export const CUT = { status: 'interrupted', cause: 'restart', resumable: true };
