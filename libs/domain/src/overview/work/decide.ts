import { acceptWithWorkspace } from '../../core/workspaces/decide.js';
import { refuse, type Deciders } from '../../engine/decision.js';
import { recoverWorkspace } from './recover.js';

export const retryDeciders: Deciders = {
  /** It retries what holds the workspace up: a fault of Reprise's own, or else its setup. */
  WorkspaceRetryRequested(state, data) {
    const { id, archived, preparation, fault } = state.must('workspaces', data.workspaceId);
    if (fault) return acceptWithWorkspace(id, recoverWorkspace(state, id, fault));
    if (archived) return refuse('workspace_archived');
    if (preparation !== 'failed') return refuse('workspace_not_failed');
    return acceptWithWorkspace(id, [{ type: 'PreparationRequeued', data }]);
  },
};
