import { infiniteQueryOptions, queryOptions } from '@tanstack/react-query';
import {
  LIMITS,
  type AgentView,
  type CheckpointView,
  type CheckRunView,
  type FolderView,
  type InstructionView,
  type LoopView,
  type Overview,
  type Page,
  type SessionSummary,
  type SessionView,
  type TaskView,
  type WorkspaceView,
} from '#events';
import { REREAD_MS } from './query-client';
import { read } from './request';

/** A host goes offline by falling silent, which no event announces. */
const HOST_CHECK_MS = 10_000;

/** Any event outdates what is read under this key. */
export const LOG_KEY = 'log';
export const LOG_PAGES_KEY = 'logPages';
export const PARKED_KEY = 'parked';
/** What is read under this key runs git or a forge's program on the host, and so is read again sparingly. */
export const FILES_KEY = 'files';

export const workspacePath = (id: string): string => `/workspaces/${encodeURIComponent(id)}`;
export const sessionPath = (id: string): string => `/sessions/${encodeURIComponent(id)}`;
export const agentPath = ({ id, host }: Pick<AgentView, 'id' | 'host'>, part: 'probe' | 'quota'): string =>
  `/agents/${encodeURIComponent(id)}/${part}?host=${encodeURIComponent(host)}`;
export const loopPath = (workspaceId: string): string => `${workspacePath(workspaceId)}/auto-loop`;
export const instructionsPath = (workspaceId: string): string => `${loopPath(workspaceId)}/messages`;
export const taskPath = (workspaceId: string, id: string): string =>
  `${workspacePath(workspaceId)}/tasks/${encodeURIComponent(id)}`;

export async function readPages<Item>(
  path: string,
  query: Record<string, string | undefined> = {},
): Promise<Item[]> {
  const items: Item[] = [];
  for (let after: number | undefined = 0; after !== undefined;) {
    const page: Page<Item> = await read(path, { ...query, after, limit: LIMITS.maxPageSize });
    items.push(...page.items);
    after = page.next;
  }
  return items;
}

/** An item that moves between two pages is read twice, and kept once. */
export async function readEveryPage<Item extends { id: string }>(
  path: string,
  query: Record<string, string> = {},
): Promise<Item[]> {
  const items = await readPages<Item>(path, query);
  return [...new Map(items.map((item) => [item.id, item])).values()];
}

/** No event announces the reset of a usage limit either. */
function untilNextCheck({ now, quotas }: Overview): number {
  const waits = quotas.flatMap(({ quotaUntil }) =>
    quotaUntil ? Date.parse(quotaUntil) - Date.parse(now) : [],
  );
  return Math.max(REREAD_MS, Math.min(HOST_CHECK_MS, ...waits));
}

export const overviewQuery = queryOptions({
  queryKey: ['overview'],
  queryFn: () => read<Overview>('/overview'),
  refetchInterval: ({ state }) => (state.error || !state.data ? REREAD_MS : untilNextCheck(state.data)),
});

export const agentsQuery = queryOptions({
  queryKey: ['agents'],
  queryFn: async () => (await read<Page<AgentView>>('/agents')).items,
});

export const workspacesQuery = infiniteQueryOptions({
  queryKey: ['workspaces'],
  queryFn: ({ pageParam }) => read<Page<WorkspaceView>>('/workspaces', { after: pageParam }),
  initialPageParam: 0,
  getNextPageParam: (page) => page.next,
});

export const workspaceQuery = (id: string) =>
  queryOptions({ queryKey: ['workspace', id], queryFn: () => read<WorkspaceView>(workspacePath(id)) });

export const sessionsQuery = (workspaceId: string) =>
  infiniteQueryOptions({
    queryKey: ['workspace', workspaceId, 'sessions'],
    queryFn: ({ pageParam }) => read<Page<SessionSummary>>('/sessions', { workspaceId, after: pageParam }),
    initialPageParam: 0,
    getNextPageParam: (page) => page.next,
  });

export const allSessionsQuery = (workspaceId: string) =>
  queryOptions({
    queryKey: ['workspace', workspaceId, 'allSessions'],
    queryFn: () => readEveryPage<SessionSummary>('/sessions', { workspaceId }),
  });

export const sideChatsQuery = ({ id, workspaceId }: SessionSummary) =>
  queryOptions({
    queryKey: ['workspace', workspaceId, 'sideChats', id],
    queryFn: () => readEveryPage<SessionSummary>('/sessions', { parentSessionId: id }),
  });

export const loopQuery = (workspaceId: string) =>
  queryOptions({
    queryKey: ['workspace', workspaceId, 'loop'],
    queryFn: () => read<LoopView>(loopPath(workspaceId)),
  });

export const instructionsQuery = (workspaceId: string) =>
  queryOptions({
    queryKey: ['workspace', workspaceId, 'instructions'],
    queryFn: () => readEveryPage<InstructionView>(instructionsPath(workspaceId)),
  });

/** Not under the workspace's key: there may be thousands, and most of its events leave them alone. */
export const tasksQuery = (workspaceId: string) =>
  queryOptions({
    queryKey: ['tasks', workspaceId],
    queryFn: () => readEveryPage<TaskView>(`${workspacePath(workspaceId)}/tasks`),
  });

export const checkpointsQuery = (workspaceId: string) =>
  queryOptions({
    queryKey: ['checkpoints', workspaceId],
    queryFn: () => readPages<CheckpointView>(`${workspacePath(workspaceId)}/checkpoints`),
  });

export const checkRunQuery = (workspaceId: string, id: string) =>
  queryOptions({
    queryKey: ['checkRun', id],
    queryFn: () => read<CheckRunView>(`${workspacePath(workspaceId)}/check-runs/${encodeURIComponent(id)}`),
  });

export const sessionQuery = (id: string) =>
  queryOptions({ queryKey: ['session', id], queryFn: () => read<SessionView>(sessionPath(id)) });

/** No event tells of a change on disk, so it is read again whenever the owner comes back to the tab. */
export const folderQuery = (path: string, host: string | undefined) =>
  queryOptions({
    queryKey: ['folder', host, path],
    queryFn: () => read<FolderView>('/folders', { path, host }),
    staleTime: 0,
  });
