import { titleOf } from '../sessions/title.js';
import type { State } from '../state/state.js';
import type { WorkspaceRow } from '../workspaces/projection.js';

/**
 * A folder's archived workspaces pile up, and start nothing. So they are not read: those in which
 * something is still ending are found from that work.
 */
function workspacesUsing(state: State, host: string, dir: string): WorkspaceRow[] {
  const work = [
    ...state.find('sessions', { host, status: 'stopping' }),
    ...state.find('checkRuns', { status: 'running' }),
  ];
  const ending = [
    ...state.find('workspaces', { host, hasSurvivors: true }),
    ...state.find('workspaces', { host, preparation: 'running' }),
    ...state.each(work, ({ workspaceId }) => state.must('workspaces', workspaceId)),
  ];
  return [
    ...state.find('workspaces', { host, dir, archived: false }),
    ...ending.filter((workspace) => workspace.archived && workspace.host === host && workspace.dir === dir),
  ];
}

/** Who writes in this workspace's folder now, as a sentence. Workspaces without a worktree can share one. */
export function writerIn(
  state: State,
  { host, dir }: Pick<WorkspaceRow, 'host' | 'dir'>,
): string | undefined {
  if (state.find('operations', { host, status: 'running' }).some(({ dirs }) => dirs.includes(dir)))
    return 'A git operation is under way.';
  for (const workspace of workspacesUsing(state, host, dir)) {
    if (workspace.hasSurvivors) return 'Processes of earlier work could not be ended. Dismiss them to go on.';
    if (workspace.preparation === 'running') return 'The workspace is being set up.';
    if (state.must('verifiers', workspace.id).runningId !== null) return 'The checks are running.';
    const current =
      workspace.currentSessionId === null ? undefined : state.must('sessions', workspace.currentSessionId);
    if (current?.activeTurn) return `“${titleOf(current)}” is working in this folder.`;
  }
  return undefined;
}

export function whatBlocksTurns(state: State, workspace: WorkspaceRow, writes = true): string | undefined {
  if (workspace.archived) return 'The workspace is archived.';
  if (workspace.preparation === 'failed') return 'The workspace’s setup failed. Retry it.';
  return (
    (writes ? writerIn(state, workspace) : undefined) ??
    (workspace.preparation === 'done' ? undefined : 'The workspace is being set up.')
  );
}
