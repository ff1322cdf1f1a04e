import type { BaseMove, BaseNews, Obstacle, Outcome, OutcomeData } from '#events';
import { writerIn } from '../../core/workspaces/folder.js';
import type { WorkspaceRow } from '../../core/workspaces/projection.js';
import { accept, type Decision } from '../../engine/decision.js';
import type { State } from '../../engine/state.js';
import type { CheckRunRow } from '../../proof/checks/projection.js';
import { membersOf, type LandingRow } from './projection.js';

const MAX_ROUNDS = 3;

export interface Member {
  workspace: WorkspaceRow;
  commit: string;
  squash: boolean;
  /** The run that has checked this very commit's files in the workspace, if one has. */
  proven: CheckRunRow | undefined;
}

/** All that a host needs to try some branches together. */
export interface Batch {
  id: string;
  lead: WorkspaceRow;
  members: Member[];
}

export function batchOf(state: State, id: string, leadId: string): Batch {
  const members = state.each(
    membersOf(state, id),
    ({ id: workspaceId, position, commit, squash }): Member[] => {
      const workspace = state.must('workspaces', workspaceId);
      const { proof } = workspace;
      const run = proof ? state.must('checkRuns', proof.checkRunId) : undefined;
      // A later run may be of later work.
      const speaksForIt =
        run && (run.commit === commit || (proof?.stale === false && run.position < position));
      return commit === null ? [] : [{ workspace, commit, squash, proven: speaksForIt ? run : undefined }];
    },
  );
  return { id, lead: state.must('workspaces', leadId), members: members.flat() };
}

export const obstacle = (detail: string, more: Partial<Obstacle> = {}): Obstacle => ({
  detail,
  files: [],
  output: '',
  ...more,
});

export const landingFailed = (workspaceId: string, why: Obstacle): Outcome => ({
  type: 'LandingFailed',
  data: { workspaceId, ...why },
});

export const withdrawn = ({ id, batchId }: LandingRow): Outcome => ({
  type: 'LandingWithdrawn',
  data: { workspaceId: id, batchId: batchId ?? undefined },
});

/** Back to its agent, unless that has had its rounds. */
export function setBack(state: State, workspaceId: string, why: Obstacle, base?: BaseNews): Outcome {
  const landing = state.get('landings', workspaceId);
  const isSpent =
    landing && landing.status !== 'landed' && landing.status !== 'failed' && landing.rounds >= MAX_ROUNDS;
  return isSpent
    ? landingFailed(workspaceId, {
        ...why,
        detail: `${why.detail} Its agent has had ${MAX_ROUNDS} rounds to fix this.`,
      })
    : { type: 'LandingSetBack', data: { workspaceId, ...why, base } };
}

/** How a try ended, for the branches that it is about. The batch's others keep their places. */
export type Verdict = { workspaceIds: string[] } & (
  | { kind: 'landed'; move: Omit<BaseMove, 'dir'> }
  /** With `base`, an agent can fix it. */
  | { kind: 'refused'; why: Obstacle; base?: BaseNews }
);

function outcomeOf(state: State, { id: workspaceId, into }: LandingRow, verdict: Verdict): Outcome {
  if (verdict.kind === 'landed')
    return { type: 'BranchLanded', data: { workspaceId, into, ...verdict.move } };
  const { length } = verdict.workspaceIds;
  // Only a branch that has failed alone is known to be the culprit.
  if (length > 1)
    return { type: 'LandingRequeued', data: { workspaceId, batchLimit: Math.ceil(length / 2) } };
  return verdict.base
    ? setBack(state, workspaceId, verdict.why, verdict.base)
    : landingFailed(workspaceId, verdict.why);
}

const stillIn = (state: State, batchId: string, workspaceIds: string[]) =>
  membersOf(state, batchId).filter(({ id }) => workspaceIds.includes(id));

export const endOfBatch = (
  state: State,
  { id: batchId, lead }: Batch,
  verdict: Verdict | undefined,
): Outcome[] => [
  ...(verdict
    ? stillIn(state, batchId, verdict.workspaceIds).map((landing) => outcomeOf(state, landing, verdict))
    : []),
  { type: 'LandingBatchEnded', data: { workspaceId: lead.id, batchId } },
];

export type Hold = Omit<OutcomeData<'LandingHeld'>, 'workspaceId'>;

/** Says once why a batch that has passed must wait. */
export const holdBatch = (state: State, batchId: string, workspaceIds: string[], why: Hold): Outcome[] =>
  stillIn(state, batchId, workspaceIds)
    .filter(({ detail, files }) => detail !== why.detail || files.join() !== why.files.join())
    .map(({ id }) => ({ type: 'LandingHeld', data: { workspaceId: id, ...why } }));

/** Answers whether the base may move now, later, or never to this commit. From then on no branch of the move can be withdrawn. */
export function planMove(
  state: State,
  { id, lead }: Batch,
  workspaceIds: string[],
  move: BaseMove,
): Decision<'now' | 'later' | 'never'> {
  const members = stillIn(state, id, workspaceIds);
  if (members.length < workspaceIds.length) return accept([], () => 'never');
  const writer = move.dir === null ? undefined : writerIn(state, { host: lead.host, dir: move.dir });
  if (writer) {
    const detail = `It has passed, and waits for the folder that has ${lead.baseBranch} checked out. ${writer}`;
    return accept(
      holdBatch(state, id, workspaceIds, { detail, files: [], needsOwner: false }),
      () => 'later',
    );
  }
  return accept(
    members.map((landing) => ({ type: 'LandingMovePlanned', data: { workspaceId: landing.id, ...move } })),
    () => 'now',
  );
}
