import type {
  DeliveryStage,
  FolderProblem,
  OutcomeData,
  PullRequestLink,
  Survivor,
  ToolKind,
  Usage,
  WorkspaceFault,
  WorkspaceView,
} from '#events';
import { put, update, type Patch, type Projector } from '../../engine/projector.js';
import type { State } from '../../engine/state.js';
import { isWriter, sumUsage } from '../sessions/projection.js';
import { workBegun, workEnded } from '../work/projection.js';

export interface WorkspaceRow extends Omit<
  OutcomeData<'WorkspaceCreated'>,
  'workspaceId' | 'rootSessionId' | 'jobId' | 'subfolder' | 'existingBranch' | 'pullRequest'
> {
  id: string;
  position: number;
  subfolder: string | null;
  port: number | null;
  /** So that these workspaces can be looked up. */
  hasPorts: boolean;
  /** The position at which its sandbox was last chosen. */
  sandboxAt: number;
  preparation: 'due' | 'running' | 'done' | 'failed';
  preparationAttempt: number;
  hasWorktree: boolean;
  failure: WorkspaceView['failure'];
  fault: WorkspaceFault | null;
  /** So that these workspaces can be looked up. */
  hasFault: boolean;
  folderProblem: FolderProblem | null;
  /** So that these workspaces can be looked up. */
  hasFolderProblem: boolean;
  /** A purged workspace is archived too. */
  archived: boolean;
  purged: boolean;
  /** What its last purge saved, from which its worktree is made again. */
  saved: { tree: string | null; tip: string | null } | null;
  lastOperationId: string | null;
  lastRewind: {
    position: number;
    fromTree: string;
    toTree: string;
    /** From when it begins until it ends, or until work goes on from what an interrupted one left. */
    isUnderWay: boolean;
    wasUndo: boolean;
  } | null;
  checkpointError: string | null;
  existingBranch: NonNullable<OutcomeData<'WorkspaceCreated'>['existingBranch']> | null;
  pullRequest: PullRequestLink | null;
  actsOnPullRequest: boolean;
  stage: DeliveryStage | null;
  /** What is true of these files, apart from a landing or a pull request that is under way. */
  milestone: { stage: 'ready_to_land' | 'merged'; tree: string | null } | null;
  proof: WorkspaceView['proof'];
  checking: WorkspaceView['checking'];
  unaccepted: WorkspaceView['unaccepted'];
  /** Warnings that hold only until the rules are next looked at. */
  ruleWarnings: string[];
  grants: ToolKind[];
  survivors: Survivor[];
  /** So that these workspaces can be looked up. */
  hasSurvivors: boolean;
  /** Its path looks like a part of another workspace's worktree. This only narrows the search for those. */
  mayBeNested: boolean;
  currentSessionId: string | null;
  authorSessionId: string | null;
  rootSessionId: string | null;
  jobId: string | null;
  landing: WorkspaceView['landing'];
  sessionCount: number;
  usage: Usage;
  createdAt: string;
}

declare module '../../engine/tables.js' {
  interface Rows {
    workspaces: WorkspaceRow;
  }
}

export const BEING_SET_UP = 'The workspace is being set up.';

/** A worktree's folder ends in the first eight digits of its workspace's id. */
const THROUGH_WORKTREE = /-[0-9a-f]{8}(\/|$)/;

const USABLE = { folderProblem: null, hasFolderProblem: false };

export const NO_PORTS = { port: null, hasPorts: false };

const change = (state: State, { workspaceId }: { workspaceId: string }, patch: Patch<WorkspaceRow>) =>
  update(state, 'workspaces', workspaceId, patch);

const endSetup = (state: State, of: { workspaceId: string }, patch: Patch<WorkspaceRow>) => [
  ...change(state, of, patch),
  ...workEnded(of.workspaceId),
];

export const workspaceProjector: Projector = {
  WorkspaceCreated: ({
    position,
    time,
    data: {
      workspaceId,
      rootSessionId = null,
      jobId = null,
      subfolder = null,
      existingBranch = null,
      pullRequest = null,
      ...chosen
    },
  }) =>
    put('workspaces', {
      ...chosen,
      id: workspaceId,
      position,
      subfolder,
      ...NO_PORTS,
      sandboxAt: position,
      preparation: 'due',
      preparationAttempt: 0,
      hasWorktree: false,
      failure: null,
      fault: null,
      hasFault: false,
      ...USABLE,
      archived: false,
      purged: false,
      saved: null,
      lastOperationId: null,
      lastRewind: null,
      checkpointError: null,
      existingBranch,
      pullRequest,
      actsOnPullRequest: false,
      stage: null,
      milestone: null,
      proof: null,
      checking: null,
      unaccepted: null,
      ruleWarnings: [],
      grants: [],
      survivors: [],
      hasSurvivors: false,
      mayBeNested: THROUGH_WORKTREE.test(chosen.path),
      currentSessionId: null,
      authorSessionId: null,
      rootSessionId,
      jobId,
      landing: null,
      sessionCount: 0,
      usage: { tokens: 0, costUsd: 0 },
      createdAt: time,
    }),
  WorkspaceRenamed: ({ data }, state) => change(state, data, { name: data.name }),
  WorkspaceSettingsChosen: ({ data }, state) => change(state, data, { settings: data.settings }),
  WorkspaceRecipeChosen: ({ position, data }, state) =>
    change(state, data, ({ recipe, sandboxAt }) => ({
      recipe: { ...recipe, ...data.recipe },
      sandboxAt: data.recipe.sandbox === undefined ? sandboxAt : position,
    })),
  WorkspaceArchived: ({ data }, state) => change(state, data, { archived: true }),
  WorkspaceUnarchived: ({ data }, state) => change(state, data, { archived: false }),

  WorkspaceFaulted: ({ time, data: { during, error, ...data } }, state) =>
    change(state, data, ({ fault }) => ({ fault: fault ?? { during, error, time }, hasFault: true })),
  WorkspaceFaultCleared: ({ data }, state) => change(state, data, { fault: null, hasFault: false }),

  FolderProblemFound: ({ data: { code, detail, ...data } }, state) =>
    change(state, data, { folderProblem: { code, detail }, hasFolderProblem: true }),
  FolderProblemCleared: ({ data }, state) => change(state, data, USABLE),
  WorkspaceMoved: ({ data: { path, dir, ...data } }, state) =>
    change(state, data, { path, dir, mayBeNested: THROUGH_WORKTREE.test(path), ...USABLE }),

  PortsAssigned: ({ data }, state) => change(state, data, { port: data.port, hasPorts: true }),
  PortsReleased: ({ data }, state) => change(state, data, NO_PORTS),

  PreparationStarted({ position, data }, state) {
    const { id, host, dir, preparationAttempt } = state.must('workspaces', data.workspaceId);
    return [
      ...change(state, data, { preparation: 'running', preparationAttempt: preparationAttempt + 1 }),
      ...workBegun({
        kind: 'setup',
        id,
        position,
        workspaceId: id,
        host,
        dirs: [dir],
        description: BEING_SET_UP,
      }),
    ];
  },
  WorktreeCreated: ({ data }, state) =>
    change(state, data, ({ branch }) => ({ hasWorktree: true, branch: data.branch ?? branch })),
  BaseCommitFound: ({ data }, state) => change(state, data, { baseCommit: data.baseCommit }),
  WorkspacePrepared: ({ data }, state) =>
    endSetup(state, data, ({ warnings }) => ({
      preparation: 'done',
      warnings: [...warnings, ...data.warnings],
      ruleWarnings: data.ruleWarnings ?? [],
    })),
  PreparationFailed: ({ data }, state) =>
    endSetup(state, data, { preparation: 'failed', failure: { error: data.error, output: data.output } }),
  PreparationRequeued: ({ data }, state) => endSetup(state, data, { preparation: 'due', failure: null }),

  CheckpointFailed: ({ data }, state) => change(state, data, { checkpointError: data.error }),
  CheckpointSaved: ({ data }, state) =>
    state.must('workspaces', data.workspaceId).checkpointError === null
      ? []
      : change(state, data, { checkpointError: null }),

  ProcessesSurvived: ({ data }, state) =>
    change(state, data, ({ survivors }) => ({
      survivors: [...survivors, ...data.survivors],
      hasSurvivors: survivors.length + data.survivors.length > 0,
    })),
  SurvivorsDismissed: ({ data }, state) => change(state, data, { survivors: [], hasSurvivors: false }),

  UsageReported: ({ data }, state) => change(state, data, ({ usage }) => ({ usage: sumUsage(usage, data) })),
  SubagentOrphaned: ({ data }, state) => change(state, data, { rootSessionId: null }),
  ToolKindGranted: ({ data }, state) =>
    change(state, data, ({ grants }) => ({ grants: [...grants, data.kind] })),
  GrantRevoked: ({ data }, state) =>
    change(state, data, ({ grants }) => ({ grants: grants.filter((kind) => kind !== data.kind) })),

  SessionCreated: ({ data }, state) =>
    !isWriter(data)
      ? []
      : change(state, data, ({ currentSessionId, authorSessionId, sessionCount }) => ({
          authorSessionId: authorSessionId ?? (data.kind === 'review' ? null : data.sessionId),
          currentSessionId: currentSessionId ?? data.sessionId,
          sessionCount: sessionCount + 1,
        })),
  // One turn writes in a workspace at a time, so the last to start is also the last to end.
  TurnStarted({ data }, state) {
    const session = state.must('sessions', data.sessionId);
    const asAuthor = session.kind === 'review' ? {} : { authorSessionId: session.id };
    return isWriter(session) ? change(state, data, { currentSessionId: session.id, ...asAuthor }) : [];
  },
};
