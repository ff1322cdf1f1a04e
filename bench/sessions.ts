import { repeat } from './figure.js';
import type { Home } from './home.js';

const OPENED_AT_ONCE = 10;

/** Each is in a workspace of its own, since a folder has one writer. */
export async function openSessions(home: Home, count: number): Promise<string[]> {
  const open = async () => (await home.api.post(`/workspaces/${(await home.workspace()).id}/sessions`)).id;
  const lanes = Array.from({ length: OPENED_AT_ONCE }, () => repeat(count / OPENED_AT_ONCE, open));
  return (await Promise.all(lanes)).flat();
}

/** Does the work, and times it until a socket has had text from every session. */
export async function untilAllSpeak(home: Home, sessionIds: string[], work: () => Promise<unknown>) {
  const socket = await home.api.subscribe({ after: await home.api.position(), sessionIds });
  const firstTexts = new Map<string, string>();
  const allSpoke = new Promise<void>((resolve, fail) => {
    socket.on('delta', ({ sessionId, text }) => {
      if (!firstTexts.has(sessionId)) firstTexts.set(sessionId, text);
      if (firstTexts.size === sessionIds.length) resolve();
    });
    socket.on('events', (events) => {
      const ended = events.find(({ type }) => type === 'TurnEnded');
      if (ended) fail(new Error(`A turn ended early: ${JSON.stringify(ended.data)}`));
    });
  });
  const start = performance.now();
  await Promise.all([allSpoke, work()]).finally(() => socket.close());
  return { milliseconds: performance.now() - start, firstTexts: [...firstTexts.values()] };
}

export const messageAll = (home: Home, sessionIds: string[], text: string) =>
  untilAllSpeak(home, sessionIds, () =>
    Promise.all(sessionIds.map((id) => home.api.post(`/sessions/${id}/messages`, { text }))),
  );
