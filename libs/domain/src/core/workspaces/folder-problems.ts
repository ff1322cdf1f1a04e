import type { FolderProblem, Outcome } from '#events';
import { acceptSteps, type Decision } from '../../engine/decision.js';
import type { State } from '../../engine/state.js';
import { isolated } from './faults.js';
import type { WorkspaceRow } from './projection.js';

/** What a host saw of a workspace's folder holds while this stays the same. Each setup and operation changes it. */
export function folderStamp(workspace: WorkspaceRow): string {
  const { id, path, dir, archived, hasWorktree, preparation, lastOperationId } = workspace;
  return JSON.stringify([id, path, dir, archived, hasWorktree, preparation === 'due', lastOperationId]);
}

/** Those whose folders a host keeps for itself, or waits for. */
export function workspacesToWatch(state: State, host: string): WorkspaceRow[] {
  const all = [
    ...state.find('workspaces', { host, archived: false }),
    ...state.find('workspaces', { host, hasFolderProblem: true }),
    ...state.each(
      state.find('work', { host }),
      ({ workspaceId }) => state.get('workspaces', workspaceId) ?? [],
    ),
  ];
  return [...new Map(all.flat().map((workspace) => [workspace.id, workspace])).values()];
}

export interface FolderSighting {
  /** As it was when the host looked. */
  workspace: WorkspaceRow;
  problem: FolderProblem | null;
}

export const isNews = ({ workspace, problem }: FolderSighting): boolean =>
  workspace.folderProblem?.detail !== problem?.detail;

function noteFolder(state: State, { workspace: seen, problem }: FolderSighting): Outcome[] {
  const workspace = state.get('workspaces', seen.id);
  if (!workspace || folderStamp(workspace) !== folderStamp(seen) || !isNews({ workspace, problem }))
    return [];
  const of = { workspaceId: workspace.id };
  return [
    problem
      ? { type: 'FolderProblemFound', data: { ...of, ...problem } }
      : { type: 'FolderProblemCleared', data: of },
  ];
}

export const noteFolders = (sightings: FolderSighting[]): Decision =>
  acceptSteps(
    sightings.map((sighting) =>
      isolated({ workspaceId: sighting.workspace.id, during: 'observation' }, (state) =>
        noteFolder(state, sighting),
      ),
    ),
  );
