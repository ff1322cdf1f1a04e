import type { OperationAction } from '#events';
import { refuse, type Context, type Deciders } from '../../engine/decision.js';
import type { State } from '../../engine/state.js';
import { tellAgent } from '../../automation/instructions/tell-agent.js';
import { conflictPrompt } from './prompts.js';
import { queueOperation } from './queue.js';

function withBase(state: State, workspaceId: string, action: OperationAction, context: Context) {
  const { isolation, baseBranch } = state.must('workspaces', workspaceId);
  if (isolation === 'none') return refuse('not_a_worktree');
  return baseBranch === null ? refuse('base_missing') : queueOperation(state, workspaceId, action, context);
}

export const gitDeciders: Deciders = {
  CommitRequested: (state, { workspaceId, message }, context) =>
    queueOperation(state, workspaceId, { kind: 'commit', message }, context),
  PushRequested: (state, { workspaceId }, context) =>
    queueOperation(state, workspaceId, { kind: 'push' }, context),
  BranchUpdateRequested: (state, { workspaceId }, context) =>
    withBase(state, workspaceId, { kind: 'update' }, context),
  LocalMergeRequested: (state, { workspaceId }, context) =>
    withBase(state, workspaceId, { kind: 'merge' }, context),

  ConflictHandoverRequested(state, { workspaceId }, context) {
    const { baseBranch, lastOperationId } = state.must('workspaces', workspaceId);
    if (baseBranch === null) return refuse('base_missing');
    const last = lastOperationId === null ? undefined : state.must('operations', lastOperationId);
    return tellAgent(
      state,
      workspaceId,
      conflictPrompt(baseBranch, last?.code === 'merge_conflict' ? last.files : []),
      [],
      context,
    );
  },
};
