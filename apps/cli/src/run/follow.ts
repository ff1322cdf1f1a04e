import { setTimeout as sleep } from 'node:timers/promises';
import { LIMITS, type LoopView, type Page, type TaskView } from '#events';
import { Unreachable, type Api } from '../running/api.js';
import type { Narrator, News } from './narrator.js';

const POLL_EVERY_MS = 500;

async function listTasks(api: Api, workspaceId: string): Promise<TaskView[]> {
  const tasks: TaskView[] = [];
  for (let after: number | undefined = 0; after !== undefined;) {
    const query = { limit: LIMITS.maxPageSize, after };
    const page: Page<TaskView> = await api.call('GET /workspaces/:id/tasks', { id: workspaceId, query });
    tasks.push(...page.items);
    after = page.next;
  }
  return tasks;
}

interface Following {
  /** Asked anew for each look, since Reprise may come back with another port or token. */
  connect: () => Api;
  narrator: Narrator;
  show: (news: News, time: Date) => void;
  signal: AbortSignal;
}

/** Resolves with the job once its loop has ended or blocked, or with undefined once told to detach. */
export async function follow({ connect, narrator, show, signal }: Following) {
  const { workspaceId } = narrator;
  let after = 0;
  let isLost = false;

  async function look(api: Api): Promise<LoopView> {
    // Read first, so that every event that led to this state is shown before it.
    const loop = await api.call('GET /workspaces/:id/auto-loop', { id: workspaceId });
    if (isLost) show(['Reprise is back.'], new Date());
    isLost = false;
    for (let hasMore = true; hasMore;) {
      const page = await api.call('GET /events', { query: { workspaceId, transcript: false, after } });
      for (const event of page.items) {
        const news = narrator.tell(event);
        if (news) show(news, new Date(event.time));
      }
      after = page.next ?? page.position;
      hasMore = page.next !== undefined;
    }
    return loop;
  }

  while (!signal.aborted) {
    try {
      const api = connect();
      const loop = await look(api);
      if (loop.state !== 'active' && loop.state !== 'waiting') {
        const workspace = await api.call('GET /workspaces/:id', { id: workspaceId });
        return { workspace, loop, tasks: await listTasks(api, workspaceId) };
      }
      const wait = narrator.tellWait(loop);
      if (wait) show(wait, new Date());
    } catch (error) {
      if (!(error instanceof Unreachable)) throw error;
      if (!isLost)
        show(['Waiting for Reprise. The loop goes on when it is back.', error.message], new Date());
      isLost = true;
    }
    await sleep(POLL_EVERY_MS);
  }
  return undefined;
}
