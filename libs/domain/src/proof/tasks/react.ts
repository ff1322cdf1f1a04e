import type { Outcome } from '#events';
import type { Reaction } from '../../engine/decision.js';
import type { State } from '../../engine/state.js';
import type { CheckRunRow } from '../checks/projection.js';
import { checkFault, protectedFault } from '../checks/verdict.js';
import { finalizationOf, taskRulesOf, type TaskRow } from './projection.js';
import { finalizationReopened, reopened, taskIds } from './reopen.js';

function judge(state: State, task: TaskRow, run: CheckRunRow): Outcome {
  const commit = task.claim?.commit;
  if (commit && !run.tip?.startsWith(commit)) {
    return reopened(
      task,
      'stale',
      `The claim was for commit ${commit}, but the branch is at ${run.tip ?? 'no commit'}.`,
      run.id,
    );
  }
  const { isStrict } = taskRulesOf(state, task.workspaceId);
  const fault =
    (isStrict ? protectedFault(run) : undefined) ?? checkFault(state, run, task.role === 'finalization');
  if (fault) return reopened(task, fault.cause, fault.failure, run.id);
  // A run in which nothing passed let the claim through, but is no evidence for it.
  const evidence = run.results.some(({ passed }) => passed) ? 'checked' : 'reported';
  return {
    type: 'TaskCompleted',
    data: { ...taskIds(task), evidence, checkRunId: run.id, tree: run.treeAfter },
  };
}

export const judgeClaims: Reaction = {
  ChecksFinished({ data: { workspaceId, checkRunId } }, state) {
    const run = state.must('checkRuns', checkRunId);
    return state
      .find('tasks', { workspaceId, status: 'verifying' })
      .filter(({ claim }) => claim !== null && claim.position < run.position)
      .map((task) => judge(state, task, run));
  },
};

function afterWorkChanged(
  { data }: { data: { workspaceId: string; taskId: string } },
  state: State,
): Outcome[] {
  const isWork = state.must('taskLists', data.workspaceId).finalizationId !== data.taskId;
  return isWork ? finalizationReopened(state, data.workspaceId, 'tasks_changed') : [];
}

/** Finalization vouches for the whole job as it stood, so it falls when the job changes. */
export const reopenFinalization: Reaction = {
  TaskCreated: afterWorkChanged,
  TaskDeleted: afterWorkChanged,
  TaskRenamed: afterWorkChanged,
  TaskMoved: afterWorkChanged,
  TaskReopened: afterWorkChanged,
  CriterionFlagChanged: ({ data }, state) => finalizationReopened(state, data.workspaceId, 'tasks_changed'),
  WorkspaceRecipeChosen: ({ data: { workspaceId, recipe } }, state) =>
    (recipe.checks ?? recipe.protectedPaths) && taskRulesOf(state, workspaceId).isStrict
      ? finalizationReopened(state, workspaceId, 'checks_changed')
      : [],
  CheckpointFailed({ data: { workspaceId, turnId } }, state) {
    // A folder that can never be saved has no tree to lose, and must still be able to finish.
    const finalization = finalizationOf(state, workspaceId);
    const mayHaveChanged = turnId !== null && finalization?.status === 'done' && finalization.tree !== null;
    return mayHaveChanged && taskRulesOf(state, workspaceId).isStrict
      ? finalizationReopened(state, workspaceId, 'tree_changed')
      : [];
  },
  CheckpointSaved({ data: { workspaceId, tree } }, state) {
    const finalization = finalizationOf(state, workspaceId);
    const isOutdated = finalization?.status === 'done' && finalization.tree !== tree;
    return isOutdated && !taskRulesOf(state, workspaceId).isSignedOff
      ? finalizationReopened(state, workspaceId, 'tree_changed')
      : [];
  },
};
