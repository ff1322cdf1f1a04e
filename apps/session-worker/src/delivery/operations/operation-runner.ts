import { join } from 'node:path';
import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import {
  baselineTreeOf,
  isLoopsExchange,
  operationCut,
  operationIds,
  type OperationRow,
  type State,
  type WorkRow,
  type WorkspaceRow,
} from '#domain';
import { Refused, shorten, type ForgeProgram, type Outcome } from '#events';
import { Installation, messageOf } from '#platform';
import { AgentPool } from '../../core/agents/agent-pool.js';
import { Checkpoints, listable, treeOf } from '../../core/checkpoints/checkpoints.js';
import { Host } from '../../core/hosts/host.js';
import type { ProcessScope } from '../../core/processes/process-scope.js';
import { Processes } from '../../core/processes/processes.js';
import { Branch } from '../../core/repositories/branch.js';
import type { Run, Runner } from '../../core/work/runner.js';
import { commit } from '../git/commit.js';
import type { Delivery } from '../git/delivery.js';
import { mergeLocally } from '../git/local-merge.js';
import { push } from '../git/remote.js';
import { catchUp, commitLeftover, NO_HOOKS, provenTip, pushUnattended } from '../git/unattended.js';
import { pull, updateFromBase } from '../git/update.js';
import { Program } from '../forges/program.js';
import { forgeOf, mergeOnForge, openPullRequest } from '../pull-requests/open.js';
import { Remover } from '../removal/remover.js';
import { Rewinder } from '../rewind/rewinder.js';
import { conclude } from './conclude.js';
import { settle } from './settle.js';
import { Sandboxes } from '../../core/sandbox/sandboxes.js';
import { commitToLand } from '../landing/queue-branch.js';

/** Hooks may run a whole test suite. */
const END_WITHIN_MS = 15 * 60_000;
/** A start and a shutdown wait for this. */
const SETTLE_WITHIN_MS = 45_000;

const withFiles = z.object({ files: z.array(z.string()) });

function failed(operation: OperationRow, error: unknown): Outcome {
  const { code, facts } = error instanceof Refused ? error : { code: 'git_failed', facts: {} };
  const files = withFiles.safeParse(facts).data?.files ?? [];
  return {
    type: 'OperationFailed',
    data: { ...operationIds(operation), code, detail: shorten(messageOf(error), 5000), files },
  };
}

/** Carries out what the owner asked of a workspace's files and branch. */
@Injectable()
export class OperationRunner implements Runner {
  constructor(
    private readonly installation: Installation,
    private readonly host: Host,
    private readonly processes: Processes,
    private readonly agents: AgentPool,
    private readonly checkpoints: Checkpoints,
    private readonly sandboxes: Sandboxes,
    private readonly remover: Remover,
    private readonly rewinder: Rewinder,
  ) {}

  load(state: State, { id, workspaceId }: WorkRow): Run {
    const [operation, workspace] = [state.must('operations', id), state.must('workspaces', workspaceId)];
    return (signal) => this.run(operation, workspace, signal);
  }

  async salvage({ id, workspaceId }: WorkRow): Promise<Outcome[]> {
    const [operation, workspace] = await this.host.read(
      (state) => [state.must('operations', id), state.must('workspaces', workspaceId)] as const,
    );
    if (!operation.move) return [];
    const outcome = await this.settled(id, workspace, operationCut(operation));
    return [...(await this.checkpointAfter(operation, workspace)), outcome];
  }

  private async run(operation: OperationRow, workspace: WorkspaceRow, shutdown: AbortSignal): Promise<void> {
    const signal = AbortSignal.any([shutdown, AbortSignal.timeout(END_WITHIN_MS)]);
    const outcome = await this.processes
      .within(workspace.id, signal, async (scope) => {
        const performed = await this.perform(scope, operation, workspace, signal);
        const { move } = await this.host.read((state) => state.must('operations', operation.id));
        return move ? conclude(scope, workspace, move.from, performed) : performed;
      })
      .catch((error: unknown) =>
        this.settled(
          operation.id,
          workspace,
          signal.aborted ? operationCut(operation, !shutdown.aborted) : failed(operation, error),
        ),
      );
    await this.host.record(...(await this.checkpointAfter(operation, workspace)), outcome);
  }

  /** The ending as git tells it, or as it was given if git has no say or cannot be asked. */
  private async settled(id: string, workspace: WorkspaceRow, ending: Outcome): Promise<Outcome> {
    const { move, ...operation } = await this.host.read((state) => state.must('operations', id));
    if (!move || ending.type !== 'OperationFailed') return ending;
    return this.processes
      .within(workspace.id, SETTLE_WITHIN_MS, (scope) =>
        settle({ scope, scratch: this.scratchOf(id) }, { ...operation, move }, workspace, ending.data),
      )
      .catch(() => ending);
  }

  /** The next turn's diff begins from here. A hook may have changed files too. */
  private async checkpointAfter({ action }: OperationRow, workspace: WorkspaceRow): Promise<Outcome[]> {
    // Whether its proof still holds must be known of a branch that the owner lands.
    const isOwnersLanding = action.kind === 'land' && !action.proven;
    if (!['commit', 'update', 'rewind'].includes(action.kind) && !isOwnersLanding) return [];
    const checkpoint = await this.checkpoints.save(workspace, { baseTree: await this.baseTreeOf(workspace) });
    return checkpoint.type === 'CheckpointSaved' ? [checkpoint] : [];
  }

  private scratchOf(operationId: string): string {
    return join(this.installation.settings.home, 'merges', operationId);
  }

  private baseTreeOf({ id }: WorkspaceRow) {
    return this.host.read((state) => baselineTreeOf(state, id));
  }

  private async perform(
    scope: ProcessScope,
    operation: OperationRow,
    workspace: WorkspaceRow,
    signal: AbortSignal,
  ): Promise<Outcome> {
    const { action, dirs } = operation;
    const of = operationIds(operation);
    const programOf = (name: ForgeProgram) =>
      new Program(scope, name, this.installation.config.forgeTimeoutSeconds);
    for (const dir of dirs) await this.agents.vacate(dir);
    if (action.kind === 'purge' || action.kind === 'delete') {
      await this.agents.closeWarm(({ workspaceId }) => workspaceId === workspace.id);
      return action.kind === 'purge'
        ? this.remover.purge(scope, operation, workspace, action.force, signal)
        : this.remover.delete(scope, workspace, action.deleteBranch, signal);
    }
    if (action.kind === 'rewind') return this.rewinder.rewind(operation, workspace, action);
    if (action.kind === 'forgeMerge') {
      await mergeOnForge(programOf, workspace.pullRequest, action);
      return { type: 'PullRequestMergeAccepted', data: of };
    }

    const branch = await Branch.open(scope, workspace);
    const hooks = await this.sandboxes.hooksOf(scope, workspace).changed();
    if (hooks.length > 0) throw new Refused('hooks_changed', undefined, { files: listable(hooks) });
    const delivery: Delivery = {
      scope,
      scratch: this.scratchOf(operation.id),
      settings: isLoopsExchange(action) ? NO_HOOKS : [],
      plan: (move) => this.host.record({ type: 'BranchMovePlanned', data: { ...of, ...move } }),
      noteBase: (commits) => this.host.record({ type: 'BaseRead', data: { ...of, commits } }),
    };
    const treeNow = async () => treeOf(await this.checkpoints.save(workspace));
    async function pushAs({ proven }: { proven?: { tree: string | null } }) {
      if (!proven) return push(branch);
      await commitLeftover(delivery, branch, operation.move);
      return pushUnattended(branch, await provenTip(branch, proven.tree, treeNow));
    }
    switch (action.kind) {
      case 'commit':
        return { type: 'ChangesCommitted', data: { ...of, commit: await commit(delivery, branch, action) } };
      case 'sweep':
        return {
          type: 'LeftoverCommitted',
          data: { ...of, commit: await commitLeftover(delivery, branch, operation.move) },
        };
      case 'catchUp':
        return {
          type: 'BranchUpdated',
          data: { ...of, commits: await catchUp(delivery, branch), warning: null },
        };
      case 'push':
        return { type: 'BranchPushed', data: { ...of, ...(await pushAs(action)) } };
      case 'update': {
        const update =
          action.from === 'remote'
            ? pull(delivery, branch, action.automatic)
            : updateFromBase(delivery, branch);
        return { type: 'BranchUpdated', data: { ...of, ...(await update) } };
      }
      case 'merge':
        return { type: 'BranchMerged', data: { ...of, ...(await mergeLocally(delivery, branch)) } };
      case 'land': {
        const tip = await commitToLand(delivery, branch, { ...operation, action }, treeNow);
        return { type: 'LandingQueued', data: { ...of, commit: tip, squash: action.squash } };
      }
      case 'pullRequest': {
        const program = programOf(await forgeOf(branch));
        const { remote, commit: pushed } = await pushAs(action);
        const link = await openPullRequest(program, branch, remote, action);
        return { type: 'PullRequestOpened', data: { ...of, ...link, commit: pushed } };
      }
    }
  }
}
