import type { OperationAction } from '#events';
import { refuse, type Context, type Deciders } from '../../engine/decision.js';
import type { State } from '../../engine/state.js';
import { tellAgent } from '../../automation/instructions/tell-agent.js';
import { conflictPrompt, pullConflictPrompt } from './prompts.js';
import { queueOperation } from './queue.js';
import { lastOperationOf } from './projection.js';

export function withBase(state: State, workspaceId: string, action: OperationAction, context: Context) {
  const { isolation, baseBranch } = state.must('workspaces', workspaceId);
  if (isolation === 'none') return refuse('not_a_worktree');
  return baseBranch === null ? refuse('base_missing') : queueOperation(state, workspaceId, action, context);
}

export const gitDeciders: Deciders = {
  CommitRequested: (state, { workspaceId, ...commit }, context) =>
    queueOperation(state, workspaceId, { kind: 'commit', ...commit }, context),
  PushRequested: (state, { workspaceId }, context) =>
    queueOperation(state, workspaceId, { kind: 'push' }, context),
  BranchUpdateRequested: (state, { workspaceId, from }, context) =>
    from === 'remote'
      ? queueOperation(state, workspaceId, { kind: 'update', from }, context)
      : withBase(state, workspaceId, { kind: 'update' }, context),
  LocalMergeRequested: (state, { workspaceId }, context) =>
    withBase(state, workspaceId, { kind: 'merge' }, context),

  ConflictHandoverRequested(state, { workspaceId, chatId }, context) {
    const { baseBranch } = state.must('workspaces', workspaceId);
    const last = lastOperationOf(state, workspaceId);
    const files = last?.code === 'merge_conflict' ? last.files : [];
    const tell = (prompt: string) => tellAgent(state, workspaceId, prompt, [], context, chatId);
    if (last?.code === 'merge_conflict' && last.action.kind === 'update' && last.action.from === 'remote')
      return tell(pullConflictPrompt(files));
    return baseBranch === null ? refuse('base_missing') : tell(conflictPrompt(baseBranch, files));
  },
};
