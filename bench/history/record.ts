import { setTimeout as sleep } from 'node:timers/promises';
import type { SessionView } from '#events';
import { waitFor } from '../../apps/cli/src/processes/wait-for.js';
import { repeat } from '../figure.js';
import type { Home } from '../home.js';
import { JUST_ANSWER } from '../jobs.js';
import { repositoryIn } from '../repository.js';

const CHATS = 2;
const TURNS_PER_CHAT = 2;
const TASKS = 6;
const QUIET_MS = 1500;

/** Said once, at the log's very start. */
export const RARE_WORD = 'okapi';

const lookAround = (topic: string) => [
  { do: 'think', text: { repeat: `The ${topic} may be rounded before the discount is applied. `, times: 4 } },
  { do: 'say', text: `I will read how the ${topic} is worked out, and then run its tests.` },
  { do: 'read', path: 'cart.js' },
  { do: 'tool', title: `grep -rn ${topic} src`, output: { repeat: `src/cart.js:12: ${topic}\n`, times: 12 } },
  { do: 'tool', title: 'npm test', output: { repeat: 'ok - adds an item to the cart (2 ms)\n', times: 25 } },
];

/** The last reply streams for over a second, and so is stored in pieces. */
const PROMPT = `Find out why the checkout is a cent short.\n@script ${JSON.stringify([
  ...['subtotal', 'shipping'].flatMap(lookAround),
  { do: 'edit', path: 'NOTES.md', append: 'Round once, at the end.\n' },
  { do: 'spend', cents: 4 },
  {
    do: 'say',
    text: {
      repeat: 'Each line was rounded separately, so `total()` in src/cart.js lost a cent. ',
      times: 10,
    },
    wordMs: 10,
  },
])}`;

const repository = (home: Home) =>
  repositoryIn(home, `yes 'export const total = (lines) => sum(lines.map(round));' | head -n 30 > cart.js`);

async function takeTurn({ api }: Home, sessionId: string, text = PROMPT): Promise<void> {
  await api.post(`/sessions/${sessionId}/messages`, { text });
  await waitFor(async () => (await api.get<SessionView>(`/sessions/${sessionId}`)).status === 'idle');
}

async function chat(home: Home, workspaceId: string, turns: number): Promise<string> {
  const { id } = await home.api.post(`/workspaces/${workspaceId}/sessions`);
  await repeat(turns, () => takeTurn(home, id));
  return id;
}

/** A workspace from its creation to its archiving. */
async function finishJob(home: Home, path: string): Promise<void> {
  const { id } = await home.workspace({ path });
  const tasks = await repeat(TASKS, (index) =>
    home.api.post(`/workspaces/${id}/tasks`, { title: `Fix the rounding in step ${index} of the checkout` }),
  );
  await repeat(CHATS, () => chat(home, id, TURNS_PER_CHAT));
  for (const task of tasks) await home.api.post(`/workspaces/${id}/tasks/${task.id}/done`);
  await home.api.post(`/workspaces/${id}/archive`);
}

/** Checkpoints and the closing of agents follow a turn by themselves. */
async function settledPosition({ api }: Home): Promise<number> {
  for (;;) {
    const position = await api.position();
    await sleep(QUIET_MS);
    if (position === (await api.position())) return position;
  }
}

export interface Recording {
  /** These two go on through every repeat, so the session's transcript grows with the log. */
  workspaceId: string;
  sessionId: string;
  /** The stretch of the log that can be repeated. */
  after: number;
  end: number;
}

/** Does real work through the API: a whole job, and beside it one more turn of a chat that never ends. */
export async function recordWork(home: Home): Promise<Recording> {
  const { id: workspaceId } = await home.workspace({ path: await repository(home) });
  const sessionId = await chat(home, workspaceId, 1);
  await takeTurn(home, sessionId, `${RARE_WORD}\n${JUST_ANSWER}`);
  const after = await settledPosition(home);
  const path = await repository(home);
  await Promise.all([finishJob(home, path), takeTurn(home, sessionId)]);
  return { workspaceId, sessionId, after, end: await settledPosition(home) };
}
