import { z } from 'zod';
import { usage } from '../../core/agents/usage.js';
import { time } from '../../engine/fields.js';

/** When several hold at once, the first is the workspace's. `waiting` is for the owner. */
export const standing = z.enum(['working', 'waiting', 'interrupted']);
export type Standing = z.infer<typeof standing>;

const ofWorkspace = z.object({ workspaceId: z.string(), name: z.string() });

const lane = ofWorkspace.extend({
  /** Exact, unlike the bars. */
  seconds: z.record(standing, z.int()),
  /** In steps of ten minutes. A step shows the standing that lasted longest in it. */
  bars: z.array(z.object({ standing, from: time, until: time })),
});
export type Lane = z.infer<typeof lane>;

/** A lane for each workspace that was not idle throughout, the busiest first. */
export const activityView = z.object({ from: time, until: time, lanes: z.array(lane) });
export type ActivityView = z.infer<typeof activityView>;

/** The weightiest first. */
export const newsKind = z.enum([
  'loop_completed',
  'loop_blocked',
  'setup_failed',
  'merged',
  'ci_failed',
  'changes_requested',
  'pull_request_approved',
  'pull_request_opened',
  'plan_completed',
  'stage_failed',
  'plan_proposed',
  'review_approved',
  'review_rejected',
  'task_done',
  'turn_cut',
  'turn_completed',
]);
export type NewsKind = z.infer<typeof newsKind>;

const newsItem = z.object({
  kind: newsKind,
  count: z.int(),
  /** Of the latest: what it was about, such as a task's title, and where that is, if in a session. */
  subject: z.string(),
  sessionId: z.string().nullable(),
  /** Of the latest: why it went wrong. */
  detail: z.string().nullable(),
});
export type NewsItem = z.infer<typeof newsItem>;

const workspaceNews = ofWorkspace.extend({ latestAt: time, items: z.array(newsItem), usage });
export type WorkspaceNews = z.infer<typeof workspaceNews>;

export const newsQuery = z.object({
  since: z.iso.datetime({ offset: true }).optional().describe('At most a week ago. By default, a day ago.'),
});
export type NewsQuery = z.infer<typeof newsQuery>;

/** The workspaces with the weightiest news come first. */
export const newsView = z.object({ since: time, workspaces: z.array(workspaceNews) });
export type NewsView = z.infer<typeof newsView>;
