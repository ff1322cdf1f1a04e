import { keepEnds, type LoopView, type TaskView, type WorkspaceView } from '#events';
import { tailOf } from './check-news.js';
import { describeProof, describeSpend, describeTasks, describeUnaccepted } from './outcome.js';
import { columns, plainLine, plainText } from '../terminal/terminal.js';
import { describeLanding } from './landing-news.js';
import { describeLink } from './pull-request-news.js';

const REPLY_ENDS = 2000;

export interface Shown {
  url: string;
  state: string;
  workspace: WorkspaceView;
  loop: LoopView | null;
  tasks: TaskView[];
  /** Why each interrupted session stopped. */
  interruptions: string[];
  lastReply: string | null;
}

const problemsOf = ({ failure, fault, folderProblem, survivors }: WorkspaceView): string[] => [
  ...(failure ? [failure.error, ...tailOf(failure.output)] : []),
  ...(fault ? [fault.error] : []),
  ...(folderProblem ? [folderProblem.detail] : []),
  ...survivors.map(({ pid, command }) => `Process ${pid} could not be ended: ${command}`),
];

function describeLoop({ state, iteration, limits, detail }: LoopView): string[] {
  return [
    `${state}, at iteration ${iteration} of at most ${limits.maxIterations}`,
    ...(detail ? [detail] : []),
  ];
}

export function describeWorkspace(shown: Shown): string {
  const { workspace, loop, tasks, lastReply } = shown;
  const { name, branch, baseBranch, dir, path, settings, checking, proof, checks, unaccepted } = workspace;
  const rows: [string, string[]][] = [
    ['Workspace', [name]],
    ['State', [shown.state]],
    ['Problem', [...problemsOf(workspace), ...shown.interruptions]],
    ['Goal', loop?.goal && loop.goal !== name ? keepEnds(loop.goal, 300).split('\n') : []],
    ['Loop', loop ? describeLoop(loop) : []],
    ['Tasks', tasks.length > 0 ? describeTasks(tasks) : []],
    ['Checks', checking ? [checking.status] : []],
    ['Proof', proof || checks.length > 0 ? describeProof(workspace) : []],
    ['Landing', workspace.landing ? describeLanding(workspace.landing) : []],
    ['Pull request', describeLink(workspace)],
    ['Not accepted', unaccepted ? describeUnaccepted(workspace.id, unaccepted) : []],
    ['Agent', [`${settings.agent}, in the mode ${settings.permissionMode}`]],
    ['Spend', loop ? [describeSpend(loop.spend)] : []],
    ['Branch', branch ? [`${branch}, from ${baseBranch ?? 'a commit'} in ${path}`] : []],
    ['Folder', [dir]],
    ['Warnings', workspace.warnings],
    ['Dashboard', [shown.url]],
  ];
  const filled = rows
    .filter(([, lines]) => lines.length > 0)
    .map(([label, lines]): [string, string] => [label, lines.map(plainLine).join('\n')]);
  if (lastReply) filled.push(['Agent said', plainText(keepEnds(lastReply.trim(), REPLY_ENDS))]);
  return columns(filled);
}
