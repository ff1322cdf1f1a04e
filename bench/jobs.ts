import { setTimeout as sleep } from 'node:timers/promises';
import type { LoopView } from '#events';
import { millisecondsOf, repeat } from './figure.js';
import type { Home } from './home.js';
import { shell } from './repository.js';

export const POLL_MS = 250;

const verification = { method: 'none', summary: 'Done.', checks: [{ name: 'none', status: 'passed' }] };
export const CLAIM = { do: 'mcp', tool: 'mark_task_done', input: { task_id: '$task', verification } };

export const scripted = (...steps: object[]) => `@script ${JSON.stringify(steps)}`;

/** A turn with no output at all would count as failed. */
export const JUST_ANSWER = scripted({ do: 'say', text: 'Done.' });

export const adding = (file: string) => `touch ${file} && git add ${file} && git commit -qm ${file}`;

export async function expectNewFiles(home: Home, dir: string, count: number): Promise<void> {
  const files = (await shell(home, dir, 'git ls-files')).stdout.split('\n');
  if (files.length !== count + 1)
    throw new Error(`${dir} has ${files.length - 1} new files, and not ${count}.`);
}

export const workspaceWithCheck = (home: Home, path: string, command: string) =>
  home.workspace({ path, isolation: 'worktree', checks: [{ name: 'unit', command }] });

/** Adds a task for each command, and a final one. Answers with the job's milliseconds. */
export async function runJob(
  { api }: Home,
  id: string,
  commands: string[],
  parallel?: number,
): Promise<number> {
  await repeat(commands.length, (at) =>
    api.post(`/workspaces/${id}/tasks`, {
      title: `Task ${at + 1}`,
      description: scripted({ do: 'run', command: commands[at] }, CLAIM),
    }),
  );
  await api.post(`/workspaces/${id}/tasks`, { title: '[FINAL] Verify', description: scripted(CLAIM) });
  return millisecondsOf(async () => {
    let loop = await api.post<LoopView>(`/workspaces/${id}/auto-loop`, { parallel });
    for (; loop.state !== 'completed'; loop = await api.get(`/workspaces/${id}/auto-loop`)) {
      if (loop.state === 'blocked') throw new Error(`The job is blocked: ${loop.detail}`);
      await sleep(POLL_MS);
    }
  });
}
