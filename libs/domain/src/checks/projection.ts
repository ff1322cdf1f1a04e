import type { CheckRunView, OutcomeData } from '#events';
import { put, update, type Projector } from '../state/projector.js';

/** Where a workspace's files and checks stand. */
export interface VerifierRow {
  id: string;
  position: number;
  host: string;
  firstTree: string | null;
  /** Of the last checkpoint, and null if that failed. */
  tree: string | null;
  lastSavedTree: string | null;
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

export const checkProjector: Projector = {
  WorkspaceCreated: ({ position, data }) =>
    put('verifiers', {
      id: data.workspaceId,
      position,
      host: data.host,
      firstTree: null,
      lastSavedTree: null,
      tree: null,
      changedTests: [],
      due: false,
      baselineDue: false,
      runningId: null,
      baseline: null,
      passed: [],
    }),

  CheckpointSaved: ({ data: { workspaceId, tree, changedTests } }, state) =>
    update(state, 'verifiers', workspaceId, ({ firstTree }) => ({
      firstTree: firstTree ?? tree,
      lastSavedTree: tree,
      tree,
      changedTests,
    })),
  CheckpointFailed: ({ data }, state) => update(state, 'verifiers', data.workspaceId, { tree: null }),

  ChecksQueued: ({ data }, state) =>
    update(state, 'verifiers', data.workspaceId, ({ baselineDue }) => ({
      due: true,
      baselineDue: baselineDue || data.baseline,
    })),

  ChecksStarted: ({ position, time, data: { workspaceId, checkRunId: id, baseline } }, state) => [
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
      ...put('checkRuns', { ...run, ...found, status: 'finished' }),
      ...update(state, 'verifiers', workspaceId, ({ passed }) => ({
        runningId: null,
        ...(run.baseline ? anew : { passed: [...new Set([...passed, ...passedNow])] }),
      })),
    ];
  },
};
