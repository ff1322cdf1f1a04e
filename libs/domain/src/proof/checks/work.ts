import { isReservedBy, type WorkKind } from '../../core/work/kind.js';
import { whatBlocksTurns } from '../../core/workspaces/folder.js';
import { isWorkspaceArchived } from '../../core/workspaces/work.js';
import { checksCut } from './observe.js';

export const checksWork: WorkKind = {
  due: (state, host) =>
    state.find('verifiers', { host, due: true }).map(({ id }) => ({ id, workspaceId: id })),

  admit(state, workspaceId, admission) {
    const workspace = state.must('workspaces', workspaceId);
    if (whatBlocksTurns(state, workspace) || isReservedBy(admission, workspace.dir)) return [];
    const baseline = state.must('verifiers', workspaceId).baselineDue;
    return [{ type: 'ChecksStarted', data: { workspaceId, checkRunId: admission.newId(), baseline } }];
  },

  isCalledOff: isWorkspaceArchived,
  cut: (_, work, { lastSeenAt }) => checksCut(work, lastSeenAt),
};
