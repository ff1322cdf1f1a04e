import type { Outcome, RequestData, TaskView } from '#events';
import { accept, refuse, type Deciders, type Decision, type Refusal } from '../../engine/decision.js';
import type { State } from '../../engine/state.js';
import { changeTask, isProtectedFrom } from './change.js';
import { claimTask } from './claim.js';
import { createListedTasks, createTask } from './create.js';
import type { TaskRow } from './projection.js';
import { taskIds } from './reopen.js';
import { taskViewOf } from './views.js';

type Address = Pick<RequestData<'TaskMarkedDone'>, 'workspaceId' | 'branch' | 'taskId' | 'taskKey'>;

function withTask(
  state: State,
  { branch, taskId, taskKey, ...address }: Address,
  decide: (task: TaskRow) => Outcome[] | Refusal,
): Decision<TaskView> {
  const [workspace, ...others] =
    address.workspaceId === undefined
      ? state.find('workspaces', { branch, archived: false })
      : [state.must('workspaces', address.workspaceId)];
  if (!workspace) return refuse('workspace_not_found', `No workspace is on the branch ${branch}.`);
  if (others.length > 0) return refuse('branch_ambiguous');
  const task =
    taskId === undefined
      ? state.find('tasks', { workspaceId: workspace.id, key: taskKey })[0]
      : state.get('tasks', taskId);
  if (task?.workspaceId !== workspace.id) return refuse('task_not_found');
  if (workspace.archived) return refuse('workspace_archived');
  const outcomes = decide(task);
  return Array.isArray(outcomes)
    ? accept(outcomes, (after) => taskViewOf(after.get('tasks', task.id) ?? task))
    : outcomes;
}

export const taskDeciders: Deciders = {
  TaskRequested: (state, { workspaceId, ...task }, context) => createTask(state, workspaceId, task, context),
  TaskListRequested: (state, { workspaceId, text }, context) =>
    createListedTasks(state, workspaceId, text, context),
  TaskChangeRequested: (state, request, { actor }) =>
    withTask(state, request, (task) => changeTask(state, task, request, actor)),
  TaskMarkedDone: (state, request) => withTask(state, request, (task) => claimTask(state, task, request)),
  TaskDeletionRequested: (state, request, { actor }) =>
    withTask(state, request, (task) =>
      isProtectedFrom(actor, state, task)
        ? refuse('task_protected')
        : [{ type: 'TaskDeleted', data: { ...taskIds(task), role: task.role } }],
    ),
};
