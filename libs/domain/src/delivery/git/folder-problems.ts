import type { FolderProblem, OperationAction } from '#events';
import type { WorkspaceRow } from '../../core/workspaces/projection.js';
import { refuse, type Refusal } from '../../engine/decision.js';

/** A purge of a worktree that is gone keeps its last checkpoint. One that has only moved holds more than that. */
const POSSIBLE_DESPITE: Record<FolderProblem['code'], OperationAction['kind'][]> = {
  folder_taken: [],
  folder_missing: ['purge', 'delete'],
  home_moved: ['delete'],
  repository_missing: ['delete'],
};

/** It is not kept waiting, since it would act later on files that the owner has not seen. */
export const refuseForFolder = (
  { folderProblem }: WorkspaceRow,
  { kind }: OperationAction,
): Refusal | undefined =>
  folderProblem && !POSSIBLE_DESPITE[folderProblem.code].includes(kind)
    ? refuse(folderProblem.code, folderProblem.detail)
    : undefined;
