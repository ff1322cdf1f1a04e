import { shorten, type Outcome } from '#events';
import { blocked } from '../../automation/loops/block.js';
import { blockOnUnaccepted } from '../../automation/loops/restart.js';
import type { Context, Reaction } from '../../engine/decision.js';
import type { Recorded } from '../../engine/projector.js';
import type { State } from '../../engine/state.js';
import { taskCreated } from '../../proof/tasks/create.js';
import { isLoopsExchange, isProvenPush, lastOperationOf } from '../git/projection.js';
import { FAULTS_IN_FOLDER } from '../git/proven.js';
import { pullQueued } from './act.js';
import { feedbackIds, feedbackOf } from './feedback.js';
import { isOpen } from './projection.js';
import { pullTask, replyTo } from './prompts.js';
import { sendBack } from './publish.js';

const NOT_SHARED: Partial<Record<string, string>> = {
  uncommitted_changes:
    'The workspace has uncommitted changes, which would be pushed with the agent’s work. Move them away and resume, or resume to have them pushed.',
  unpushed_commits:
    'The branch has commits that are not in the pull request, and would be pushed with the agent’s work. Move them away and resume, or resume to have them pushed.',
};

function pushingLoop(state: State, workspaceId: string) {
  const loop = state.get('loops', workspaceId);
  return loop?.enabled && loop.pullRequest && !loop.block ? loop : undefined;
}

function afterFailure({ data }: Recorded<'OperationFailed'>, state: State, context: Context): Outcome[] {
  const { workspaceId, operationId, code, detail, files } = data;
  const { action } = state.must('operations', operationId);
  if (!isLoopsExchange(action) || !pushingLoop(state, workspaceId)) return [];
  const block = (why: string) => [blocked(workspaceId, 'pull_request', shorten(why, 3000))];
  if (action.kind === 'update') {
    if (code === 'merge_conflict') return [taskCreated(workspaceId, pullTask(files), 0, context)];
    return block(NOT_SHARED[code] ?? `What others have pushed could not be pulled. ${detail} Then resume.`);
  }
  if (code === 'remote_ahead') return [pullQueued(state, workspaceId, true, context)];
  if (FAULTS_IN_FOLDER.includes(code)) return sendBack(state, workspaceId, [detail, ...files].join('\n'));
  const what =
    action.kind === 'push' ? 'The work could not be pushed.' : 'The pull request could not be opened.';
  return block(`${what} ${detail} Resume to try again.`);
}

/** Only what passed the checks answers feedback. */
function afterPush({ data }: Recorded<'BranchPushed' | 'PullRequestOpened'>, state: State): Outcome[] {
  const { workspaceId, operationId, commit } = data;
  if (commit === undefined || !isProvenPush(state.must('operations', operationId).action)) return [];
  const { proof } = state.must('workspaces', workspaceId);
  return feedbackOf(state, workspaceId).flatMap((row): Outcome[] => {
    const task =
      row.round?.stage === 'working' && row.round.taskId ? state.get('tasks', row.round.taskId) : undefined;
    if (task?.status !== 'done') return [];
    const changed = commit !== row.round?.head;
    const reply = row.kind === 'thread' ? replyTo(task, changed ? commit : null, proof) : null;
    return [{ type: 'FeedbackPushed', data: { ...feedbackIds(row), changed, reply } }];
  });
}

export const followPullRequests: Reaction = {
  OperationFailed: afterFailure,
  BranchPushed: afterPush,
  PullRequestOpened: afterPush,

  /** What others have pushed may change protected files, which the checks find before an agent is told to undo it. */
  BranchUpdated: ({ data: { workspaceId, operationId, commits } }, state) =>
    commits > 0 &&
    isLoopsExchange(state.must('operations', operationId).action) &&
    pushingLoop(state, workspaceId)
      ? [{ type: 'ChecksQueued', data: { workspaceId, baseline: false } }]
      : [],
  ChecksFinished({ data: { workspaceId } }, state) {
    const { turn } = pushingLoop(state, workspaceId) ?? {};
    const last = turn ? lastOperationOf(state, workspaceId) : undefined;
    const hasJustPulled =
      turn &&
      last?.action.kind === 'update' &&
      last.status === 'done' &&
      last.position > state.must('turns', turn.id).position;
    return hasJustPulled ? blockOnUnaccepted(state, workspaceId) : [];
  },

  PullRequestChanged({ data }, state) {
    const detail = `The pull request was ${data.state} while work went on. Resume to put that work in a new one, or stop the loop.`;
    const hasEnded = !isOpen(data) && isOpen({ state: data.was });
    return hasEnded && pushingLoop(state, data.workspaceId)
      ? [blocked(data.workspaceId, 'pull_request', detail)]
      : [];
  },
  TaskDeleted: ({ data: { workspaceId, taskId } }, state) =>
    (state.get('pullRequests', workspaceId) ? feedbackOf(state, workspaceId) : [])
      .filter(({ round }) => round?.stage === 'working' && round.taskId === taskId)
      .map((row) => ({ type: 'FeedbackDismissed', data: feedbackIds(row) })),
};
