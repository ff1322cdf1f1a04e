import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import type { Delta, Page, TranscriptEntry } from '#events';
import { waitFor } from '../apps/cli/src/processes/wait-for.js';
import { median, percentile, repeat, rounded, type Benchmark, type Figure } from './figure.js';
import { Home } from './home.js';
import { messageAll, openSessions } from './sessions.js';

const SESSIONS = 200;
const CHUNKS_PER_SECOND = 20;
const SOCKETS = 10;
const WARM_UP_SECONDS = 3;
const SECONDS = 15;
const PATIENCE_MS = 20_000;
const TARGET_MS = 100;

const AGENT = fileURLToPath(new URL('ticking-agent.js', import.meta.url));
/** Two hundred compilers and idle collectors would take more of the cores than the agents' own work. */
const QUIET_V8 = ['--single-threaded', '--no-opt', '--no-memory-reducer'];

const now = () => Number(process.hrtime.bigint()) / 1e6;

/** What one socket has had of one session. */
interface Heard {
  offset: number;
  text: string;
  lastSentAt: number;
}

async function isStored(home: Home, sessionId: string, heard: Heard[]): Promise<boolean> {
  const { items } = await home.api.get<Page<TranscriptEntry>>(`/sessions/${sessionId}/transcript`);
  const stored = items.find(({ role }) => role === 'agent')?.text ?? '';
  return heard.every(({ offset, text }) => stored.startsWith(text, offset));
}

/** Silences the agents first, since reading behind their growing replies would never catch up on slow cores. */
async function expectAllStored(
  home: Home,
  sessionIds: string[],
  sockets: Map<string, Heard>[],
): Promise<void> {
  await Promise.all(sessionIds.map((id) => home.api.post(`/sessions/${id}/stop`)));
  for (const id of sessionIds) {
    const sent = sockets.flatMap((heard) => heard.get(id) ?? []);
    assert(
      await waitFor(() => isStored(home, id, sent), PATIENCE_MS),
      'What a socket was sent was not stored.',
    );
  }
}

/** Times every chunk that is sent within the window, on every socket that follows its session. */
async function listen(home: Home, sessionIds: string[], perSocket: number) {
  const from = now() + WARM_UP_SECONDS * 1000;
  const until = from + SECONDS * 1000;
  const delays: number[] = [];

  function take(heard: Map<string, Heard>, { sessionId, offset, text }: Delta): void {
    const arrivedAt = now();
    const session = heard.get(sessionId) ?? { offset, text: '', lastSentAt: 0 };
    heard.set(sessionId, session);
    session.text += text;
    for (const stamp of text.trimEnd().split(' ')) {
      const sentAt = (session.lastSentAt = Number(stamp) / 1e6);
      if (sentAt >= from && sentAt < until) delays.push(arrivedAt - sentAt);
    }
  }

  const after = await home.api.position();
  const listeners = await repeat(SOCKETS, async (index) => {
    const first = (index * perSocket) % SESSIONS;
    const heard = new Map<string, Heard>();
    const socket = await home.api.subscribe({
      after,
      sessionIds: sessionIds.slice(first, first + perSocket),
    });
    return { heard, socket: socket.on('delta', (delta) => take(heard, delta)) };
  });
  await sleep(until - now());
  const isPastWindow = ({ heard }: (typeof listeners)[number]) =>
    heard.size === perSocket && [...heard.values()].every(({ lastSentAt }) => lastSentAt >= until);
  assert(await waitFor(() => listeners.every(isPastWindow), PATIENCE_MS), 'A socket stopped getting text.');
  for (const { socket } of listeners) socket.close();

  const rate = delays.length / SECONDS / SOCKETS / perSocket;
  const p99 = percentile(delays, 99);
  const figure: Figure = {
    measure: `${SESSIONS} sessions streaming, ${SOCKETS} sockets following ${perSocket} each: agent to socket`,
    reprise: `median ${rounded(median(delays))} ms, at ${rounded(rate)} chunks a second`,
    result: `p99 ${rounded(p99)} ms`,
    target: `under ${TARGET_MS} ms`,
    // An agent that is held back says less, which must not pass for speed.
    isMet: p99 < TARGET_MS && rate > 0.95 * CHUNKS_PER_SECOND,
  };
  return { figure, sockets: listeners.map(({ heard }) => heard) };
}

export const streaming: Benchmark = () => {
  const ticking = { command: process.execPath, args: [...QUIET_V8, AGENT, String(1000 / CHUNKS_PER_SECOND)] };
  const config = { maxRunningTurns: SESSIONS, defaultAgent: 'ticking', agents: { ticking } };
  return Home.use({ config }, async (home) => {
    const sessionIds = await openSessions(home, SESSIONS);
    await messageAll(home, sessionIds, 'Tell the time.');
    const some = await listen(home, sessionIds, SESSIONS / SOCKETS);
    const all = await listen(home, sessionIds, SESSIONS);
    await expectAllStored(home, sessionIds, [...some.sockets, ...all.sockets]);
    return [some.figure, all.figure];
  });
};
