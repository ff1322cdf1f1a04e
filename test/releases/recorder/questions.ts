import type { StoredEvent } from '#events';
import type { Question } from '../home/answers.js';
import type { FrozenHome } from '../home/frozen-home.js';

const OF_THE_FLEET = [
  '/me',
  '/overview',
  '/activity',
  '/news',
  '/alerts',
  '/settings',
  '/agents',
  '/tokens',
  '/parked-requests',

  '/workspaces',
  '/workspaces?limit=2',
  '/sessions',
  '/titles?q=loop',
  '/search?q=teal',
  '/search?q=noted',
  '/events?limit=5',
  '/events?before=40&limit=5',
  '/folders?path={{root}}/home/worktrees',
];
const OF_A_WORKSPACE = [
  'tasks',
  'auto-loop',
  'auto-loop/messages',
  'questions',
  'schedules',
  'comments',
  'checkpoints',
  'changes',
  'changes?only=uncommitted',
  'git',
  'pull-request',
  'pull-request/draft',
  'files?q=txt',
  'commands?agent=demo',
];

/** A session-worker answers these, from the files. */
export const needsTheHost = ({ path }: Question): boolean =>
  /\/(changes|git|pull-request|files|folders)\b/.test(path);

/** The routes that show what an event made. */
function pathsFrom({ type, data, subject, position, id, erased }: StoredEvent): string[] {
  const workspace = `/workspaces/${subject}`;
  if (erased) return type === 'WorkspaceCreated' ? [workspace, `/events?workspaceId=${subject}&limit=3`] : [];
  switch (type) {
    case 'WorkspaceCreated':
      return OF_A_WORKSPACE.map((route) => `${workspace}/${route}`);
    case 'SessionCreated':
      return [`/sessions/${data.sessionId}/transcript`];
    case 'PlanProposed':
    case 'ReviewOpened':
    case 'ApprovalAsked':
      return [`/sessions/${data.sessionId}`];
    case 'TurnQueued':
      return data.imageIds.map((upload) => `${workspace}/uploads/${upload}`);
    case 'ChecksStarted':
      return [`${workspace}/check-runs/${data.checkRunId}`];
    case 'OperationQueued':
      return [`${workspace}/operations/${data.operationId}`];
    case 'ResumeAllStarted':
      return [`/resume-runs/${data.runId}`];
    case 'CommentAdded':
      return [workspace, `${workspace}/changes/patch?path=${data.path}`];
    case 'FilesRewound':
      return data.turnId ? [`${workspace}/changes?turnId=${data.turnId}`] : [];
    case 'LoopBlocked':
    case 'PlanStageFailed':
      return [`${workspace}/history?at=${position}`, `/trace/${position}`];
    case 'RequestRejected':
      return [`/requests/${data.requestId}`];
    case 'ResumeAllRequested':
    case 'CommitRequested':
      return [`/requests/${id}`];
    default:
      return [];
  }
}

/** Every read of the things in a home, the first event of each type, and what each token sees. */
export async function questionsFor({ reprise, manifest }: FrozenHome): Promise<Question[]> {
  const log = await reprise.api.events();
  const firstOfEachType = new Map(
    log
      .filter(({ erased }) => !erased)
      .map((event) => [event.type, event] as const)
      .reverse(),
  );
  const paths = [
    ...OF_THE_FLEET,
    ...log.flatMap(pathsFrom),
    ...[...firstOfEachType.values()].map(({ position }) => `/events?after=${position - 1}&limit=1`),
  ];
  const withTokens = [
    '/me',
    '/tokens',
    '/workspaces?limit=1',
    '/events?limit=1',
    `/workspaces/${manifest.loopWorkspaceId}`,
  ];
  return [
    ...[...new Set(paths)].map((path) => ({ path })),
    ...Object.keys(manifest.tokens).flatMap((as) => withTokens.map((path) => ({ path, as }))),
    ...['/overview', '/sessions', '/search?q=teal'].map((path) => ({ path, as: 'bot' })),
  ];
}
