import { setTimeout as sleep } from 'node:timers/promises';
import type { LoopView } from '#events';
import { allPages } from '../running/all-pages.js';
import { Unreachable, type Api } from '../running/api.js';
import type { Narrator } from './narrator.js';
import type { News } from './news.js';

const POLL_EVERY_MS = 500;

interface Following {
  /** Asked anew for each look, since Reprise may come back with another port or token. */
  connect: () => Api;
  narrator: Narrator;
  show: (news: News, time: Date) => void;
  /** Called after each look at a loop that goes on. */
  attend: () => Promise<void> | undefined;
  signal: AbortSignal;
}

/** Resolves with the job once its loop has ended or blocked, or with undefined once told to detach. */
export async function follow({ connect, narrator, show, attend, signal }: Following) {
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
        const tasks = await allPages((query) =>
          api.call('GET /workspaces/:id/tasks', { id: workspaceId, query }),
        );
        return { workspace, loop, tasks };
      }
      const wait = narrator.tellWait(loop);
      if (wait) show(wait, new Date());
      await attend();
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
