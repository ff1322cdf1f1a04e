import { LIMITS, shorten } from '#events';
import { turnQueued } from '../../core/sessions/enqueue.js';
import { branchBeside } from '../../core/workspaces/branch-names.js';
import { slugOf } from '../../core/workspaces/create.js';
import { accept, refuse, type Deciders } from '../../engine/decision.js';
import { liveSubagentsOf } from '../returns/subagents.js';

export const crewDeciders: Deciders = {
  DelegationRequested(state, { sessionId: rootSessionId, title, prompt }, { newId }) {
    const root = state.must('sessions', rootSessionId);
    const from = state.must('workspaces', root.workspaceId);
    if (root.rootSessionId !== null || root.kind === 'review' || root.kind === 'side')
      return refuse('delegate_not_allowed');
    // A call that was on its way when the root was stopped must not outlive the Stop.
    if (!root.activeTurn || root.activeTurn.stopping) return refuse('turn_over');
    if (from.baseCommit === null) return refuse('delegate_needs_git');
    if (liveSubagentsOf(state, root).length >= LIMITS.subagents) return refuse('too_many_subagents');

    const [workspaceId, sessionId] = [newId(), newId()];
    const folder = `${slugOf(title)}-${workspaceId.slice(0, 8)}`;
    const { host, path, subfolder, recipe } = from;
    const { settings } = root;
    const place = {
      path,
      ...(subfolder !== null && { subfolder }),
      dir: `${state.must('hosts', host).worktreesDir}/${folder}`,
      branch: branchBeside(folder, from.branch),
      baseBranch: from.branch,
      baseCommit: null,
    };
    return accept(
      [
        {
          type: 'WorkspaceCreated',
          data: {
            workspaceId,
            name: title,
            host,
            isolation: 'worktree',
            settings,
            recipe,
            warnings: [],
            ...place,
            rootSessionId,
          },
        },
        {
          type: 'SessionCreated',
          data: { workspaceId, sessionId, kind: 'chat', mode: 'chat', title, settings, rootSessionId },
        },
        {
          type: 'ReturnPromised',
          data: { workspaceId, sessionId, kind: 'crew', toSessionId: root.id, toWorkspaceId: from.id },
        },
        turnQueued(
          { id: sessionId, workspaceId },
          { turnId: newId(), prompt, notice: `Delegated: ${shorten(prompt, 2000)}` },
        ),
      ],
      () => ({ sessionId, branch: place.branch }),
    );
  },
};
