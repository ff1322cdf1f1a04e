import type { BranchMove, OperationAction, OperationView, OutcomeData } from '#events';
import { workBegun, workEnded } from '../../core/work/projection.js';
import { put, update, type Projector } from '../../engine/projector.js';
import type { State } from '../../engine/state.js';

export interface OperationRow extends Omit<OperationView, 'kind'> {
  position: number;
  workspaceId: string;
  host: string;
  action: OperationAction;
  /** The folders that it writes in. */
  dirs: string[];
  /** Set once the files that it will change are saved. */
  secured: { tree: string | null; tip: string | null } | null;
  /** Set once it is about to move a branch. */
  move: (BranchMove & { plannedAt: string }) | null;
}

declare module '../../engine/tables.js' {
  interface Rows {
    operations: OperationRow;
  }
}

export const operationIds = ({ workspaceId, id }: OperationRow) => ({ workspaceId, operationId: id });

export function operationViewOf({
  id,
  action,
  status,
  detail,
  code,
  files,
  createdAt,
}: OperationRow): OperationView {
  return { id, kind: action.kind, status, detail, code, files, createdAt };
}

export const openOperations = (state: State, workspaceId: string): OperationRow[] =>
  state
    .each(['running', 'queued'] as const, (status) => state.find('operations', { workspaceId, status }))
    .flat();

/** One that a fault has left behind stands in no other's way. */
export const liveOperations = (state: State, workspaceId: string): OperationRow[] =>
  openOperations(state, workspaceId).filter(({ id }) => !state.get('work', id)?.abandoned);

/** Reprise pushes or pulls by itself, for a loop. */
export const isLoopsExchange = (action: OperationAction): boolean =>
  action.kind === 'update' ? action.automatic !== undefined : isProvenPush(action);

export const isProvenPush = (action: OperationAction): boolean =>
  (action.kind === 'push' || action.kind === 'pullRequest') && action.proven !== undefined;

export function lastOperationOf(state: State, workspaceId: string): OperationRow | undefined {
  const { lastOperationId } = state.must('workspaces', workspaceId);
  return lastOperationId === null ? undefined : state.must('operations', lastOperationId);
}

export function dirsWrittenBy(
  action: OperationAction,
  { dir, path }: { dir: string; path: string },
): string[] {
  if (['push', 'pullRequest', 'forgeMerge'].includes(action.kind) && !isProvenPush(action)) return [];
  return action.kind === 'merge' ? [dir, path] : [dir];
}

const end = (state: State, { operationId }: { operationId: string }, patch: Partial<OperationRow>) => [
  ...update(state, 'operations', operationId, patch),
  ...workEnded(operationId),
];

const done = (state: State, of: { operationId: string }, detail: string, files: string[] = []) =>
  end(state, of, { status: 'done', detail: detail.trim(), files });

function updateInWords({ commits, remote }: OutcomeData<'BranchUpdated'>): string {
  if (commits === 0) return 'Already up to date.';
  return remote === undefined ? 'Updated from the base branch.' : `Pulled from ${remote}.`;
}

function describeRewind({ turnId, redo, kept }: OutcomeData<'FilesRewound'>): string {
  const what = turnId !== null ? 'The files are rewound' : `The rewind is ${redo ? 'redone' : 'undone'}`;
  return kept.length === 0
    ? `${what}.`
    : `${what}, except for these files, which are ignored or could not be changed:`;
}

export const operationProjector: Projector = {
  OperationQueued({ position, time, data: { workspaceId, operationId: id, action } }, state) {
    const workspace = state.must('workspaces', workspaceId);
    const blank = { status: 'queued', secured: null, move: null, detail: null, code: null } as const;
    const place = { workspaceId, host: workspace.host, dirs: dirsWrittenBy(action, workspace) };
    return [
      ...put('operations', { ...blank, ...place, id, position, action, files: [], createdAt: time }),
      ...put('workspaces', { ...workspace, lastOperationId: id }),
    ];
  },
  OperationStarted({ position, data: { workspaceId, operationId: id } }, state) {
    const { host, dirs } = state.must('operations', id);
    const description = 'A git operation is under way.';
    return [
      ...update(state, 'operations', id, { status: 'running' }),
      ...workBegun({ kind: 'operation', id, position, workspaceId, host, dirs, description }),
    ];
  },
  OperationRequeued: ({ data }, state) => end(state, data, { status: 'queued' }),
  OperationFailed: ({ data: { code, detail, files, ...of } }, state) =>
    end(state, of, { status: 'failed', code, detail, files }),
  FilesSecured: ({ data: { workspaceId: _, operationId, ...secured } }, state) =>
    update(state, 'operations', operationId, { secured }),
  BaseRead: ({ data }, state) => update(state, 'standards', data.workspaceId, { baseTips: data.commits }),
  BranchMovePlanned: ({ time, data: { workspaceId: _, operationId, ...move } }, state) =>
    update(state, 'operations', operationId, { move: { ...move, plannedAt: time } }),
  ChangesCommitted: ({ data }, state) =>
    done(
      state,
      data,
      `Committed as ${data.commit.slice(0, 7)}. ${data.left ? 'These still have uncommitted changes:' : ''}`,
      data.left,
    ),
  BranchPushed: ({ data }, state) =>
    done(
      state,
      data,
      `Pushed to ${data.remote}. ${data.submodules ? 'These submodules were pushed to their own remotes:' : ''}`,
      data.submodules,
    ),
  BranchUpdated: ({ data }, state) => done(state, data, `${updateInWords(data)} ${data.warning ?? ''}`),
  BranchMerged: ({ data }, state) => done(state, data, `Merged into ${data.into}. ${data.warning ?? ''}`),
  LeftoverCommitted: ({ data }, state) =>
    done(
      state,
      data,
      data.commit ? `Committed as ${data.commit.slice(0, 7)}.` : 'Nothing was left to commit.',
    ),
  LandingQueued: ({ data }, state) => done(state, data, `Queued ${data.commit.slice(0, 7)} to land.`),
  PullRequestOpened: ({ data }, state) => done(state, data, `Opened ${data.url}`),
  PullRequestMergeAccepted: ({ data }, state) => done(state, data, 'The forge has accepted the merge.'),
  FilesRewound: ({ data }, state) => done(state, data, describeRewind(data), data.kept),
  WorkspacePurged: ({ data }, state) => done(state, data, `The worktree is removed. ${data.warning ?? ''}`),
};
