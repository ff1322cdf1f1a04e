import { equal } from 'node:assert/strict';
import type { Page } from '#events';
import { millisecondsOf } from '../figure.js';
import type { AgedHome } from './aged-home.js';
import { RARE_WORD } from './record.js';

/** Both logs fill a page of this size. */
const PAGE = 50;
const EVENTS_MISSED = 200;

async function readPage({ home }: AgedHome, path: string, length = PAGE): Promise<void> {
  equal((await home.api.get<Page<unknown>>(`${path}limit=${PAGE}`)).items.length, length);
}

const search = (words: string, hits: number) => (aged: AgedHome) =>
  millisecondsOf(() => readPage(aged, `/search?q=${words}&output=true&`, hits));

async function startUp({ home }: AgedHome): Promise<number> {
  await home.stop();
  return millisecondsOf(() => home.start());
}

/** From connecting until the last of the events that it missed. */
async function reconnect({ home, sessionId }: AgedHome): Promise<number> {
  const end = await home.api.position();
  return millisecondsOf(async () => {
    const socket = await home.api.subscribe({ after: end - EVENTS_MISSED, sessionIds: [sessionId] });
    await new Promise<void>((caughtUp) =>
      socket.on('events', (events) => {
        if (events.some(({ position }) => position === end)) caughtUp();
      }),
    );
    socket.close();
  });
}

/** What must cost the same however long the history. Each answers with its milliseconds. */
export const EVERYDAY: { name: string; times: number; run: (aged: AgedHome) => Promise<number> }[] = [
  { name: 'Start-up', times: 3, run: startUp },
  { name: 'Session list', times: 200, run: (aged) => millisecondsOf(() => readPage(aged, '/sessions?')) },
  {
    name: 'Opening the longest transcript',
    times: 200,
    run: (aged) => millisecondsOf(() => readPage(aged, `/sessions/${aged.sessionId}/transcript?`)),
  },
  {
    name: 'One request',
    times: 200,
    run: ({ home, workspaceId }) =>
      millisecondsOf(() => home.api.post(`/workspaces/${workspaceId}/tasks`, { title: 'Task' })),
  },
  { name: 'Searching for a common word', times: 200, run: search('rounded', PAGE) },
  { name: 'Searching for a word that was said once', times: 200, run: search(RARE_WORD, 1) },
  { name: `Reconnecting, ${EVENTS_MISSED} events behind`, times: 50, run: reconnect },
];
