import { z } from 'zod';
import { loopView } from '../../automation/loops/views.js';
import { questionView } from '../../automation/questions/views.js';
import { resumeRunView } from '../../automation/resume/views.js';
import { agentView, diskSpace, hostView } from '../../core/hosts/views.js';
import { workspaceView } from '../../core/workspaces/views.js';
import { position, time } from '../../engine/fields.js';
import { sessionSummary } from '../sessions/views.js';

export const workspaceOverview = workspaceView
  .pick({
    id: true,
    name: true,
    path: true,
    branch: true,
    status: true,
    fault: true,
    currentSessionId: true,
    rootSessionId: true,
    landing: true,
    stage: true,
    usage: true,
  })
  .extend({
    group: z.enum(['needsYou', 'working', 'idle']),
    /** Every session that works or needs the owner, and the latest few others, in creation order. */
    sessions: z.array(sessionSummary),
    sessionCount: z.int(),
    /** How many things in it wait for the owner. */
    needs: z.int(),
    pullRequestNeedsOwner: z.boolean(),
    /** Null if it never had one. */
    loop: loopView.omit({ goal: true, summary: true }).nullable(),
    /** Those that await an answer. */
    questions: z.array(questionView),
  });
export type WorkspaceOverview = z.infer<typeof workspaceOverview>;

/**
 * A `workspace` entry stands for all in it that is no one session's: questions, a blocked loop, a failed
 * setup, a folder that cannot be used, a fault, survivors, a pull request.
 */
const inboxEntry = z.object({
  kind: z.enum(['decision', 'workspace', 'interruption']),
  workspaceId: z.string(),
  sessionId: z.string().nullable(),
});
export type InboxEntry = z.infer<typeof inboxEntry>;

/** All that the sidebar shows, read at one position. */
export const overview = z.object({
  position,
  /** The server's clock, against which `finishedAt` is measured. */
  now: time,
  /** Archived ones are left out. */
  workspaces: z.array(workspaceOverview),
  /** What waits for the owner in them, most urgent first. */
  inbox: z.array(inboxEntry),
  hosts: z.array(hostView),
  /** Hosts whose disk is full, or nearly. */
  lowDisks: z.array(z.object({ host: z.string(), space: diskSpace })),
  /** Agents whose limit is reached or near. */
  quotas: z.array(agentView.pick({ id: true, name: true, host: true, quotaUntil: true, quotaWarning: true })),
  resumableCount: z.int(),
  /** The same with `crewMode`: less the sub-agents that resume with their root. */
  resumableCrewCount: z.int(),
  latestResumeRun: resumeRunView.nullable(),
  /** Requests that were set aside. Only the owner is told. */
  parkedCount: z.int(),
  /** How many things wait for the owner. */
  needsYouCount: z.int(),
});
export type Overview = z.infer<typeof overview>;
