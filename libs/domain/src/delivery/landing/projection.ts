import type { BaseMove, LandingView } from '#events';
import { workBegun, workEnded } from '../../core/work/projection.js';
import { patched, put, remove, update, type Patch, type Projector } from '../../engine/projector.js';
import type { State } from '../../engine/state.js';

export interface LandingRow extends LandingView {
  /** The workspace's. */
  id: string;
  /** Its place in the queue. */
  position: number;
  host: string;
  batchId: string | null;
  batchLimit: number | null;
  /** It has passed, and waits for a folder. */
  isHeld: boolean;
  move: (BaseMove & { plannedAt: string }) | null;
  /** The chat that fixes it, and whether that is done. */
  mending: { sessionId: string; isDone: boolean } | null;
}

declare module '../../engine/tables.js' {
  interface Rows {
    landings: LandingRow;
  }
}

export const isInQueue = (landing: LandingRow | undefined): boolean =>
  landing?.status === 'queued' || landing?.status === 'checking';

export const membersOf = (state: State, batchId: string): LandingRow[] => state.find('landings', { batchId });

function viewOf(row: LandingRow): LandingView {
  const { id: _, position, host, batchId, batchLimit, isHeld, move, mending, ...view } = row;
  return isHeld ? { ...view, status: 'queued' } : view;
}

const save = (state: State, row: LandingRow) => [
  ...put('landings', row),
  ...update(state, 'workspaces', row.id, { landing: viewOf(row) }),
];

const CLEAR = { needsOwner: false, isHeld: false, detail: null, files: [], output: '' };
const OUT_OF_BATCH = { ...CLEAR, batchId: null, move: null, mending: null };

interface Event {
  position: number;
  time: string;
  data: { workspaceId: string };
}

const change = (state: State, { time: at, data }: Event, patch: Patch<LandingRow>) =>
  save(state, { ...patched(state.must('landings', data.workspaceId), patch), at });

/** A try at landing begins, or ends before it was queued. Only one that is being fixed keeps its rounds. */
function anew(state: State, { position, time: at, data: { workspaceId: id } }: Event): LandingRow {
  const { host, baseBranch } = state.must('workspaces', id);
  const last = state.get('landings', id);
  const goesOn = last && last.status !== 'landed' && last.status !== 'failed';
  const { rounds = 0, squash = false, commit = null } = goesOn ? last : {};
  const queue = { host, into: baseBranch ?? '', batchLimit: null };
  return {
    ...OUT_OF_BATCH,
    ...queue,
    id,
    position,
    at,
    status: 'queued',
    landed: null,
    rounds,
    squash,
    commit,
  };
}

export const landingProjector: Projector = {
  LandingQueued: (event, state) =>
    save(state, { ...anew(state, event), commit: event.data.commit, squash: event.data.squash }),

  LandingStarted(event, state) {
    const { workspaceId, batchId: id, leads } = event.data;
    const { host } = state.must('landings', workspaceId);
    const work = {
      id,
      position: event.position,
      workspaceId,
      host,
      description: 'A branch is landing here.',
    };
    return [
      ...change(state, event, { status: 'checking', batchId: id }),
      // It holds a folder only while it moves the branch that is checked out there.
      ...(leads ? workBegun({ ...work, kind: 'landing', dirs: [] }) : []),
    ];
  },
  LandingHeld(event, state) {
    const { workspaceId: _, ...why } = event.data;
    return change(state, event, { ...why, isHeld: true });
  },
  LandingMovePlanned(event, state) {
    const { workspaceId, ...move } = event.data;
    const work = state.find('work', { workspaceId }).find(({ kind }) => kind === 'landing');
    return [
      ...change(state, event, { ...CLEAR, move: { ...move, plannedAt: event.time } }),
      ...(work && move.dir !== null ? put('work', { ...work, dirs: [move.dir] }) : []),
    ];
  },
  LandingBatchEnded: ({ data }) => workEnded(data.batchId),

  BranchLanded(event, state) {
    const { from, to, detail } = event.data;
    return change(state, event, { ...OUT_OF_BATCH, status: 'landed', landed: { from, to }, detail });
  },
  LandingRequeued: (event, state) =>
    change(state, event, ({ batchLimit }) => ({
      ...OUT_OF_BATCH,
      status: 'queued',
      batchLimit: event.data.batchLimit ?? batchLimit,
    })),

  LandingSetBack(event, state) {
    const { workspaceId, base, ...obstacle } = event.data;
    const row = anew(state, event);
    return [
      ...save(state, { ...row, ...obstacle, status: 'fixing', rounds: row.rounds + 1 }),
      // What the agent's merge of this commit brings is not its own work.
      ...(base ? update(state, 'standards', workspaceId, { baseTips: [base.commit] }) : []),
    ];
  },
  LandingHandedOver: (event, state) =>
    change(state, event, { mending: { sessionId: event.data.sessionId, isDone: false } }),
  LandingMended: (event, state) =>
    change(state, event, ({ mending }) => ({ mending: mending && { ...mending, isDone: true } })),
  LandingFailed(event, state) {
    const { workspaceId: _, ...obstacle } = event.data;
    return save(state, { ...anew(state, event), ...obstacle, status: 'failed', needsOwner: true });
  },
  LandingWithdrawn: ({ data: { workspaceId } }, state) => [
    ...remove('landings', workspaceId),
    ...update(state, 'workspaces', workspaceId, { landing: null }),
  ],
};
