export const LIMITS = {
  text: 100_000,
  title: 500,
  id: 200,
  path: 4096,
  command: 10_000,
  bodyBytes: 500 * 1024,
  images: 10,
  imageBytes: 5 * 1024 * 1024,
  eventBytes: 512 * 1024,
  queuedMessages: 100,
  tasks: 5000,
  /** Tasks of one workspace that have a check of their own. */
  taskChecks: 100,
  /** Tasks that one task waits for. */
  dependencies: 100,
  /** Characters that a task list says beside its tasks. */
  listContext: 16_000,
  lanes: 16,
  /** Files, tests or changes that one list of a check run or a proof names. */
  named: 100,
  stages: 50,
  /** Characters of a review's or a sub-agent's report. */
  report: 24_000,
  subagents: 8,
  /** Characters of the line that a comment is on. */
  quote: 1000,
  /** glab takes it as one argument, of which Linux allows 128 KB. */
  pullRequestBody: 30_000,
  /** Issues of one job, and characters of one issue with its comments. */
  issues: 100,
  issue: 30_000,
  /** Characters kept of a comment on a pull request, and of the end of a failed check's log. */
  reviewComment: 4000,
  checkLog: 12_000,
  /** Bytes of images in one workspace, beyond which the owner, or else a named token, can upload no more. */
  uploadBytes: { owner: 2 * 2 ** 30, token: 500 * 2 ** 20 },
  /** Those that are stored with a receipt each. */
  unreadableMessages: { burst: 1000, perSecond: 0.1 },
  wrongTokens: { burst: 500, perSecond: 5 },
  /** By one named token, on all its sockets. */
  subscriptions: { burst: 500, perSecond: 5 },
  sockets: { token: 250, total: 2000 },
  /** Characters that wait in memory for clients that do not read. */
  unsent: { socket: 32 * 2 ** 20, token: 128 * 2 ** 20, total: 256 * 2 ** 20 },
  connections: 4000,
  wakeupSeconds: 7 * 86_400,
  /** Characters kept from each end of a tool's output. */
  outputEnd: 32 * 1024,
  pageSize: 100,
  maxPageSize: 1000,
} as const;

export const IMAGE_TYPES = ['image/png', 'image/jpeg', 'image/gif', 'image/webp'] as const;
