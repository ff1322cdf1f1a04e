import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { execa } from 'execa';
import { describe, expect, it } from 'vitest';
import { proposal } from '../support/demo-agent.js';
import { git } from '../support/git.js';
import { sharedReprise } from '../support/lifecycle.js';
import type { Workspace } from '../support/workspace.js';

const reprise = sharedReprise();

/** An example gets no more than the credentials that are named. */
const run = (example: string, args: string[], env: Record<string, string>) =>
  execa(process.execPath, [fileURLToPath(new URL(`../../examples/${example}`, import.meta.url)), ...args], {
    env: { ...reprise.sandbox.env, ...env },
    extendEnv: false,
    reject: false,
  });

const runAsPublisher = (example: string, ...args: string[]) =>
  run(example, args, { NATS_URL: reprise.nats.publisherUrl });

it('mark-task-done.js finishes a task once, and exits 1 on a refusal', async () => {
  const loop = await reprise.loop({}, { path: reprise.repository() });
  const { dir, branch } = await loop.workspace.view();
  const { id } = await loop.addTask({ title: 'Build', key: 'build' });
  const job = (buildId: string, taskKey: string) =>
    runAsPublisher('mark-task-done.js', buildId, String(branch), taskKey, git(dir, 'rev-parse', 'HEAD'));

  const accepted = await job('4812', 'build');
  expect(accepted).toMatchObject({ exitCode: 0, stdout: expect.stringContaining('accepted') });
  await loop.task({ id, status: 'done' });

  expect(await job('4812', 'build')).toMatchObject({ exitCode: 0, stdout: accepted.stdout });
  expect(await job('4813', 'deploy')).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining('task_not_found'),
  });
  expect(await loop.events('TaskCompleted')).toHaveLength(1);
});

it('approve-plan.js starts one stage, and exits 1 on a refusal', async () => {
  const plan = await reprise.plan(proposal(['One.'], ['Two.']));
  const approve = (gate: string) => runAsPublisher('approve-plan.js', plan.chat.id, gate);

  expect(await approve('another-gate')).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining('plan_stale'),
  });
  expect(await approve(await plan.gate())).toMatchObject({ exitCode: 0 });

  await expect.poll(() => plan.stagesPrompted()).toEqual([1]);
  await plan.until('awaiting');
});

describe('follow-outcomes.js', () => {
  async function follower(name: string, cursor?: number) {
    const { token } = await reprise.api.post('/tokens', { name, role: 'viewer' });
    const file = join(reprise.sandbox.folder(), 'cursor');
    if (cursor !== undefined) writeFileSync(file, String(cursor));
    let output = '';
    return {
      start() {
        const child = run('follow-outcomes.js', [file], { REPRISE_URL: reprise.url, REPRISE_TOKEN: token });
        child.stdout.on('data', (chunk) => (output += chunk));
        return child;
      },
      reaches: (position: number) =>
        expect.poll(() => Number(readFileSync(file, 'utf8'))).toBeGreaterThanOrEqual(position),
      printed: () => (output.match(/.+\n/g) ?? []).map((line) => JSON.parse(line)),
    };
  }

  const logPosition = async (): Promise<number> => (await reprise.api.get('/health')).position;

  async function completeTask({ api, path, id }: Workspace) {
    const task = await api.post(`${path}/tasks`, { title: 'Build' });
    await api.post(`${path}/tasks/${task.id}/done`);
    return Number((await api.events({ type: 'TaskCompleted', workspaceId: id })).at(-1)?.position);
  }

  it('misses nothing across its own restart and Reprise’s, and ends when its token is revoked', async () => {
    const { workspace } = await reprise.loop();
    const after = await logPosition();
    const subscriber = await follower('restarted', after);

    const first = subscriber.start();
    await subscriber.reaches(await completeTask(workspace));
    first.kill('SIGKILL');
    await first;
    const whileAway = await completeTask(workspace);
    const second = subscriber.start();
    await subscriber.reaches(whileAway);
    await reprise.crashAndRestart();
    await subscriber.reaches(await completeTask(workspace));
    await reprise.api.delete('/tokens/restarted');

    expect(await second).toMatchObject({ exitCode: 1, stderr: expect.stringContaining('revoked') });
    expect(subscriber.printed()).toHaveLength(3);
    expect(subscriber.printed()).toEqual(await reprise.api.events({ type: 'TaskCompleted', after }));
  });

  it('stops if its cursor is past the end of the log', async () => {
    const subscriber = await follower('ahead', 1_000_000);

    expect(await subscriber.start()).toMatchObject({
      exitCode: 1,
      stderr: expect.stringContaining('before the cursor at 1000000'),
    });
  });

  it('reads the log over HTTP when it starts further back than the socket goes', async () => {
    const { workspace } = await reprise.loop();
    await completeTask(workspace);
    const text = Array.from({ length: 2500 }, (_, index) => `Task ${index}`).join('\n');
    while ((await logPosition()) <= 10_000)
      await reprise.api.post(`${(await reprise.workspace()).path}/task-list`, { text });
    const subscriber = await follower('behind');

    void subscriber.start();
    await subscriber.reaches(10_000);
    await completeTask(workspace);

    await expect
      .poll(() => subscriber.printed().filter(({ type }) => type === 'TaskCompleted'))
      .toEqual(await reprise.api.events({ type: 'TaskCompleted' }));
  });
});
