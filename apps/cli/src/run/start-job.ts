import { existsSync } from 'node:fs';
import { join } from 'node:path';
import {
  isWithin,
  DEFAULT_HOST,
  type AgentView,
  type FolderView,
  type LoopView,
  type WorkspaceView,
} from '#events';
import { ExplainedError } from '#platform';
import type { Api } from '../running/api.js';
import { isInteractive } from '../terminal/terminal.js';
import { WrongUse } from '../terminal/wrong-use.js';
import { hasChecks, refuseIdleAdditions, type Job } from './job.js';
import { chooseSandbox } from './sandbox.js';
import { taskOf } from './issues.js';

export interface StartedJob {
  workspace: WorkspaceView;
  loop: LoopView;
  agent: AgentView;
  folder: FolderView;
  /** The folder's setup, if the job would have got it on a terminal. */
  unusedSetup: string | null;
}

async function findAgent(api: Api, flag: string, name: string | undefined): Promise<AgentView> {
  const { items } = await api.call('GET /agents', {});
  const agents = items.filter(({ host }) => host === DEFAULT_HOST);
  const agent = agents.find(({ id, isDefault }) => (name ? id === name : isDefault));
  if (!agent) throw new WrongUse(`${flag}: choose one of ${agents.map(({ id }) => id).join(', ')}.`);
  if (!agent.available) throw new ExplainedError(`${agent.name} is missing. ${agent.remedy}`);
  return agent;
}

/** Checks what only Reprise knows, and then makes the workspace, its tasks and its loop. */
export async function startJob(api: Api, job: Job, shellEnv: { PATH?: string }): Promise<StartedJob> {
  const { path, baseBranch } = job.workspace;
  refuseIdleAdditions(job);
  const folder = await api.call('GET /folders', { query: { path, baseBranch } });
  if (folder.problem) throw new WrongUse(`--${folder.problem.replace(/^baseBranch/, 'base')}`);
  if (baseBranch !== undefined && !folder.repository)
    throw new WrongUse(`--base: ${path} is no git repository.`);
  const root = folder.repository?.root ?? folder.path;
  const absent = job.workspace.copyFiles?.find((file) => !job.isRemote && !existsSync(join(root, file)));
  if (absent) throw new WrongUse(`--copy: there is no ${absent} in ${root}.`);
  const exposed = job.workspace.checks?.find(({ holdout }) => holdout && isWithin(root, holdout));
  if (exposed)
    throw new WrongUse(`--holdout: the agent could read ${exposed.holdout}. Move it out of ${root}.`);
  const agent = await findAgent(api, '--agent', job.workspace.settings?.agent);
  const { fallback, finalReview } = job.loop;
  if (finalReview?.agent) await findAgent(api, '--reviewer', finalReview.agent);
  if (fallback !== undefined && (await findAgent(api, '--fallback', fallback)).id === agent.id)
    throw new WrongUse(
      `--fallback: a usage limit stops the whole agent, so choose another than ${agent.id}.`,
    );

  const isolation = folder.repository?.baseCommit ? 'worktree' : 'none';
  if (isolation === 'none' && (job.loop.parallel ?? job.loop.land))
    throw new WrongUse(`--parallel and --land need a git repository with a commit, and ${path} is none.`);
  const { branch, pullRequest } = job.workspace;
  if (isolation === 'none' && (job.loop.pullRequest ?? branch ?? pullRequest))
    throw new WrongUse(
      `--pr, --branch and --from-pr need a git repository with a commit, and ${path} is none.`,
    );
  // A login that has expired must show now, and not when the work is done.
  if (job.loop.pullRequest) await api.call('GET /forge', { query: { path } });
  if (job.loop.land && (baseBranch ?? folder.repository?.branch) === null)
    throw new WrongUse('--land: the checkout is on no branch. Name one with --base.');
  // A worktree and its clean copy start with nothing installed. The owner's own folder is not set up without asking.
  const suggested = isolation === 'worktree' && hasChecks(job) ? folder.suggested.setup : null;
  // A script runs only the commands that it names.
  const { setup = isInteractive() ? suggested : null } = job.workspace;
  const unusedSetup = job.workspace.setup === undefined && setup === null ? suggested : null;
  // The rules of an approved file take the place of config.json's.
  const hasOwnRules = folder.file?.status === 'approved' && typeof folder.file.recipe.sandbox === 'object';
  const ofHost = { ...folder.sandbox, ...(hasOwnRules && job.workspace.fileDigest && { byDefault: false }) };
  const sandbox = chooseSandbox(job.workspace.sandbox, ofHost, isInteractive());
  const workspace = await api.call('POST /workspaces', {
    body: { ...job.workspace, isolation, setup, sandbox, env: { ...shellEnv, ...job.workspace.env } },
  });
  const { id } = workspace;
  if (job.taskFile)
    await api.call('POST /workspaces/:id/task-list', { id, body: { text: job.taskFile.text } });
  const issues = [...(job.loop.issues ?? [])];
  for (const issue of job.issues) {
    const task = await api.call('POST /workspaces/:id/tasks', { id, body: taskOf(issue) });
    issues.push({ number: issue.number, url: issue.url, taskId: task.id });
  }
  for (const criterion of job.criteria) {
    const body = { ...criterion, role: 'work', isAcceptanceCriterion: true } as const;
    await api.call('POST /workspaces/:id/tasks', { id, body });
  }
  const loop = await api.call('POST /workspaces/:id/auto-loop', {
    id,
    body: { ...job.loop, ...(issues.length > 0 && { issues }) },
  });
  return { workspace, loop, agent, folder, unusedSetup };
}
