import { counted, type Check, type LoopLimits, type WorkspaceView } from '#events';
import { columns, plainLine, quoted } from '../terminal/terminal.js';
import { hasChecks, type Job } from './job.js';
import { describeSandbox, unsandboxedWarning } from './sandbox.js';
import type { StartedJob } from './start-job.js';

function describeLimits({ maxIterations, maxHours, maxCostUsd, maxTokens }: LoopLimits): string {
  return [
    counted(maxIterations, 'iteration'),
    `${counted(maxHours, 'hour')} of agent time`,
    maxCostUsd ? `$${maxCostUsd}` : 'any cost',
    maxTokens ? counted(maxTokens, 'token') : 'any number of tokens',
  ].join(', ');
}

function describePlace({ workspace: { branch, baseBranch, dir, path }, folder }: StartedJob): string {
  if (branch)
    return `${dir}\nA worktree of ${path}, on the branch ${branch}${baseBranch ? `, from ${baseBranch}` : ''}`;
  const why = folder.repository ? 'the repository has no commit yet' : 'this is not a git repository';
  return `${dir}\nThe agent works in place, because ${why}.`;
}

const describeCheck = ({ command, report, holdout }: Check) =>
  plainLine(
    [command, report && `(report: ${report})`, holdout && `(held out: ${holdout})`].filter(Boolean).join(' '),
  );

function describeSetup({ setup }: WorkspaceView, job: Job): string {
  if (setup === null) return 'none';
  const origin =
    '\nFrom this repository’s last workspace, or its lockfile. --setup or --no-setup overrides it.';
  return plainLine(setup) + (job.workspace.setup === undefined ? origin : '');
}

function describeProtection({ protectedPaths, allowAdditions }: WorkspaceView): string {
  if (protectedPaths.length === 0) return 'nothing';
  const additions = allowAdditions ? 'new files are allowed' : 'new files need --allow-additions';
  return `${plainLine(protectedPaths.join(', '))} (${additions})`;
}

export function introduce(started: StartedJob, job: Job, link: string): string {
  const { name, settings, checks } = started.workspace;
  const { finalReview, parallel, land, pullRequest } = started.loop;
  const lanes = parallel ? `\nUp to ${counted(parallel, 'task')} at once, each in a lane.` : '';
  const landing = land ? `\nThe finished job lands on ${plainLine(started.workspace.baseBranch ?? '')}.` : '';
  const acting = pullRequest?.act ? ' Reprise then works on its failed checks, comments and conflicts.' : '';
  const pushing = pullRequest ? `\nThe finished job is pushed to a pull request.${acting}` : '';
  const review = finalReview ? `\nA final review by ${finalReview.agent} must approve the work.` : '';
  return columns([
    ['Job', plainLine(name)],
    ['Folder', describePlace(started)],
    [
      'Agent',
      `${started.agent.name}, in the mode ${settings.permissionMode}${lanes}${review}${landing}${pushing}`,
    ],
    ['Sandbox', describeSandbox(started.workspace.sandbox)],
    ['Setup', describeSetup(started.workspace, job)],
    ['Checks', checks.map(describeCheck).join('\n') || 'none'],
    ['Protected', describeProtection(started.workspace)],
    ['Limits', describeLimits(started.loop.limits)],
    ['Dashboard', `${link}\n\`reprise open\` signs a browser in.`],
  ]);
}

export const setupTip = ({ unusedSetup }: StartedJob): string[] =>
  unusedSetup === null
    ? []
    : [
        `Tip: the worktree has nothing installed. If the checks need that, add --setup ${quoted(unusedSetup)}`,
      ];

export function warningsAbout({ workspace, agent, folder }: StartedJob, job: Job): string[] {
  const isNewBranch = (job.workspace.branch ?? job.workspace.pullRequest) === undefined;
  const unpushed = job.loop.pullRequest && isNewBranch ? (folder.repository?.unpushed ?? 0) : 0;
  return [
    !workspace.sandbox && job.workspace.sandbox === undefined && unsandboxedWarning(folder.sandbox.problem),
    !hasChecks(job) &&
      'There is no --check, so Reprise can only take the agent’s word that the work is done.',
    workspace.settings.permissionMode !== 'auto' && 'Only the mode auto runs unattended.',
    unpushed > 0 &&
      `The base has ${counted(unpushed, 'commit')} that you have not pushed, which the pull request will have too.`,
    agent.scripted && `${agent.name} plays a script, with no model. \`reprise agents\` lists the others.`,
    ...(job.taskFile?.remarks ?? []),
    ...workspace.warnings,
  ].filter((warning) => warning !== false);
}
