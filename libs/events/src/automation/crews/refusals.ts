import { LIMITS } from '../../engine/limits.js';

export const crewRefusals = {
  delegate_not_allowed: [
    409,
    'A sub-agent, a reviewer or a side chat cannot delegate. Do the work yourself.',
  ],
  delegate_needs_git: [409, 'A sub-agent needs a git repository with a commit. Do the work yourself.'],
  too_many_subagents: [
    409,
    `${LIMITS.subagents} sub-agents are already at work. End your turn, and wait for their reports.`,
  ],
} as const;
