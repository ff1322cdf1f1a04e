import {
  counted,
  proofDetails,
  proofHeadline,
  shorten,
  type LoopSpend,
  type LoopView,
  type TaskView,
  type UnacceptedChanges,
  type WorkspaceView,
} from '#events';
import { hint } from '../terminal/hint.js';
import type { HomeOption } from '../terminal/home-option.js';
import { columns, duration, plainLine } from '../terminal/terminal.js';
import { shortId } from '../workspaces/pick-workspace.js';
import { describeLanding } from './landing-news.js';
import { describeLink } from './pull-request-news.js';

interface JobOutcome {
  url: string;
  workspace: WorkspaceView;
  loop: LoopView;
  tasks: TaskView[];
}

const describeTask = ({ title, status, evidence, lane }: TaskView) =>
  plainLine(
    status === 'done' ? `[x] ${title} (${evidence})` : `[ ] ${title}${lane ? ` (${lane.stage})` : ''}`,
  );

export const describeTasks = (tasks: TaskView[]): string[] => [
  `${tasks.filter(({ status }) => status === 'done').length} of ${tasks.length} done`,
  ...tasks.map(describeTask),
];

export const describeSpend = ({ agentSeconds, tokens, costUsd }: LoopSpend): string =>
  `${duration(agentSeconds)} of agent time, ${counted(tokens, 'token')}, $${costUsd.toFixed(2)}`;

export const howToResume = (workspaceId: string, options: HomeOption): string =>
  `Once the cause is gone, ${hint(`attach ${shortId(workspaceId)} --resume`, options)} resumes the loop.`;

function howToUnstick(workspaceId: string, options: HomeOption): string {
  const command = (flag: string) => hint(`attach ${shortId(workspaceId)} ${flag}`, options);
  return [
    `${command('--resume')} retries every stuck task, and --retry TASK only one.`,
    `${command('--drop TASK')} drops one, and what depends on it goes on.`,
    `${command('--finish')} finishes without them, and without what depends on them.`,
  ].join('\n');
}

export const describeProof = ({ proof }: WorkspaceView): string[] =>
  proof ? [proofHeadline(proof), ...proofDetails(proof)] : ['None: no --check has run.'];

export function describeUnaccepted(id: string, { files, tests, checkRunId }: UnacceptedChanges): string[] {
  const list = (label: string, names: string[]) =>
    names.length > 0 ? [`${label}: ${shorten(names.join(', '), 500)}`] : [];
  return [
    ...list('Protected files that changed', files),
    ...list('Tests that are gone or skipped', tests),
    'If you want this, accept it in the dashboard and resume the loop. The API accepts it with',
    `POST /api/workspaces/${id}/check-runs/${checkRunId}/accept`,
  ];
}

const asLines = (lines: string[]) => lines.map(plainLine).join('\n');

/** Its last line is the verdict, where a CI log is read first. */
export function describeOutcome({ url, workspace, loop, tasks }: JobOutcome, options: HomeOption): string {
  const { summary, spend, state, reason, detail } = loop;
  const rows: [string, string][] = [['Tasks', describeTasks(tasks).join('\n')]];
  if (summary)
    rows.push(
      ['Evidence', `${summary.checkedTasks} checked by Reprise, ${summary.reportedTasks} only reported`],
      ['Changed tests', summary.changedTests.map(plainLine).join('\n') || 'none'],
    );
  rows.push(
    ['Spend', describeSpend(spend)],
    workspace.branch ? ['Branch', `${workspace.branch}\nin ${workspace.dir}`] : ['Folder', workspace.dir],
    ['Dashboard', url],
    ['Proof', asLines(describeProof(workspace))],
  );
  if (workspace.landing) rows.push(['Landing', asLines(describeLanding(workspace.landing))]);
  if (workspace.pullRequest) rows.push(['Pull request', asLines(describeLink(workspace))]);
  if (state === 'blocked' && workspace.unaccepted)
    rows.push(['Not accepted', asLines(describeUnaccepted(workspace.id, workspace.unaccepted))]);
  if (reason === 'stuck') rows.push(['Next', howToUnstick(workspace.id, options)]);
  else if (loop.resumable && reason !== 'limit') rows.push(['Next', howToResume(workspace.id, options)]);
  const verdict = summary
    ? `Completed in ${counted(summary.iterations, 'iteration')}.`
    : plainLine(`${state === 'blocked' ? 'Blocked' : 'Stopped'} (${reason}): ${detail}`);
  return `${columns(rows)}\n\n${verdict}`;
}
