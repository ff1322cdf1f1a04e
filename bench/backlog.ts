import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { LandingView, WorkspaceView } from '#events';
import { repeat, rounded, type Benchmark, type Figure } from './figure.js';
import { Home } from './home.js';
import { adding, expectNewFiles, POLL_MS, runJob, workspaceWithCheck } from './jobs.js';
import { repositoryIn, shell } from './repository.js';

const TASKS = 16;
const LANES = 4;
const TARGET = 2.7;
const BRANCHES = 8;

const newRepository = (home: Home) => repositoryIn(home, 'touch first');

async function secondsOfJob(home: Home, parallel: number | undefined): Promise<number> {
  const { id, dir } = await workspaceWithCheck(home, await newRepository(home), 'sleep 2');
  const commands = Array.from({ length: TASKS }, (_, at) => `sleep 10 && ${adding(`task-${at}`)}`);
  const ms = await runJob(home, id, commands, parallel);
  await expectNewFiles(home, dir, TASKS);
  return ms / 1000;
}

async function lanes(home: Home): Promise<Figure> {
  const [parallel, serial] = [await secondsOfJob(home, LANES), await secondsOfJob(home, undefined)];
  return {
    measure: `${TASKS} tasks of 10 s with a check of 2 s, in ${LANES} lanes against one after another`,
    reprise: `${rounded(parallel)} s`,
    baseline: `${rounded(serial)} s`,
    result: `${rounded(serial / parallel)}× faster`,
    target: `${TARGET}× or more`,
    isMet: serial / parallel >= TARGET,
  };
}

/** They are queued while another branch is being checked, whose commit then becomes their base. */
async function batch(home: Home): Promise<Figure> {
  const [path, runs] = [await newRepository(home), join(home.folder(), 'runs')];
  const workspaces = await repeat(BRANCHES + 1, async (at) => {
    const workspace = await workspaceWithCheck(home, path, `echo >> ${runs}; sleep 2`);
    await shell(home, workspace.dir, adding(`branch-${at}`));
    return workspace;
  });
  const land = ({ id }: WorkspaceView) => home.api.post(`/workspaces/${id}/land`);
  for (const first of workspaces.slice(0, 1)) await land(first);
  await Promise.all(workspaces.slice(1).map(land));
  for (const { id } of workspaces)
    while ((await home.api.get<LandingView>(`/workspaces/${id}/landing`)).status !== 'landed')
      await sleep(POLL_MS);
  await expectNewFiles(home, path, BRANCHES + 1);
  const count = readFileSync(runs).length - 1;
  return {
    measure: `Runs of the checks for ${BRANCHES} queued branches that all pass`,
    reprise: String(count),
    result: String(count),
    target: '1',
    isMet: count === 1,
  };
}

export const backlog: Benchmark = () =>
  Home.use({ config: { maxRunningChecks: LANES } }, async (home) => [await lanes(home), await batch(home)]);
