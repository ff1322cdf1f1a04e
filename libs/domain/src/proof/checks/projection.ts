import type { CheckRunView, OutcomeData } from '#events';
import { workBegun, workEnded } from '../../core/work/projection.js';
import type { WorkspaceRow } from '../../core/workspaces/projection.js';
import { put, update, type Projector } from '../../engine/projector.js';

/** Where a workspace's checks stand. */
export interface VerifierRow {
  id: string;
  position: number;
  host: string;
  changedTests: string[];
  due: boolean;
  baselineDue: boolean;
  runningId: string | null;
  /** The files before and after the baseline run. */
  baseline: { tree: string | null; treeAfter: string | null } | null;
  /** The ratchet: commands that have passed since the baseline. */
  passed: string[];
}

export interface CheckRunRow
  extends CheckRunView, Pick<OutcomeData<'ChecksFinished'>, 'treeAfter' | 'tip' | 'protectedChanges'> {
  position: number;
  workspaceId: string;
}

declare module '../../engine/tables.js' {
  interface Rows {
    verifiers: VerifierRow;
    checkRuns: CheckRunRow;
  }
}

const holdFolder = ({ id: workspaceId, host, dir }: WorkspaceRow, id: string, position: number) =>
  workBegun({
    kind: 'checks',
    id,
    position,
    workspaceId,
    host,
    dirs: [dir],
    description: 'The checks are running.',
  });

export const checkProjector: Projector = {
  WorkspaceCreated: ({ position, data }) =>
    put('verifiers', {
      id: data.workspaceId,
      position,
      host: data.host,
      changedTests: [],
      due: false,
      baselineDue: false,
      runningId: null,
      baseline: null,
      passed: [],
    }),

  CheckpointSaved: ({ data: { workspaceId, changedTests } }, state) =>
    update(state, 'verifiers', workspaceId, { changedTests }),

  ChecksQueued: ({ data }, state) =>
    update(state, 'verifiers', data.workspaceId, ({ baselineDue }) => ({
      due: true,
      baselineDue: baselineDue || data.baseline,
    })),

  ChecksStarted: ({ position, time, data: { workspaceId, checkRunId: id, baseline } }, state) => [
    ...holdFolder(state.must('workspaces', workspaceId), id, position),
    ...update(state, 'verifiers', workspaceId, { due: false, baselineDue: false, runningId: id }),
    ...put('checkRuns', {
      id,
      position,
      workspaceId,
      baseline,
      status: 'running',
      results: [],
      tree: null,
      treeAfter: null,
      tip: null,
      protectedChanges: null,
      startedAt: time,
    }),
  ],

  CheckRan: ({ data }, state) =>
    update(state, 'checkRuns', data.checkRunId, ({ results }) => ({ results: [...results, data.result] })),

  ChecksCut: ({ data: { workspaceId, checkRunId } }, state) => [
    ...workEnded(checkRunId),
    ...update(state, 'checkRuns', checkRunId, { status: 'cut' }),
    ...update(state, 'verifiers', workspaceId, ({ baselineDue }) => ({
      due: true,
      baselineDue: baselineDue || state.must('checkRuns', checkRunId).baseline,
      runningId: null,
    })),
  ],

  ChecksFinished({ data: { workspaceId, checkRunId, ...found } }, state) {
    const run = state.must('checkRuns', checkRunId);
    const passedNow = run.results.filter(({ passed }) => passed).map(({ command }) => command);
    const anew = {
      baseline: { tree: found.tree, treeAfter: found.treeAfter },
      passed: passedNow,
      changedTests: [],
    };
    return [
      ...workEnded(checkRunId),
      ...put('checkRuns', { ...run, ...found, status: 'finished' }),
      ...update(state, 'verifiers', workspaceId, ({ passed }) => ({
        runningId: null,
        ...(run.baseline ? anew : { passed: [...new Set([...passed, ...passedNow])] }),
      })),
    ];
  },
};
