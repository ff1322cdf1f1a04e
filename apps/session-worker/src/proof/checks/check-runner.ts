import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable, Logger } from '@nestjs/common';
import {
  checksCut,
  finishChecks,
  type CheckRunRow,
  type State,
  type VerifierRow,
  type WorkRow,
  type WorkspaceRow,
} from '#domain';
import { DEFAULT_CHECK_TIMEOUT_SECONDS, type Check, type CheckResult } from '#events';
import { messageOf } from '#platform';
import { AgentPool } from '../../core/agents/agent-pool.js';
import { Checkpoints, listable, type Checkpoint } from '../../core/checkpoints/checkpoints.js';
import { Host, NotRecorded } from '../../core/hosts/host.js';
import { Processes } from '../../core/processes/processes.js';
import { runCommand } from '../../core/processes/run-command.js';
import { Git } from '../../core/repositories/git.js';
import type { Run, Runner } from '../../core/work/runner.js';
import { protectedChanges } from './protected-changes.js';

const PAUSE_AFTER_FAULT_MS = 10_000;

interface LoadedRun {
  run: CheckRunRow;
  workspace: WorkspaceRow;
  verifier: VerifierRow;
}

const treeOf = ({ data }: Checkpoint) => ('tree' in data ? data.tree : null);

/** Runs the owner's checks, and reports only what it saw. The rules judge it. */
@Injectable()
export class CheckRunner implements Runner {
  constructor(
    private readonly host: Host,
    private readonly processes: Processes,
    private readonly agents: AgentPool,
    private readonly checkpoints: Checkpoints,
  ) {}

  load(state: State, { id, workspaceId }: WorkRow): Run {
    const work = {
      run: state.must('checkRuns', id),
      workspace: state.must('workspaces', workspaceId),
      verifier: state.must('verifiers', workspaceId),
    };
    return (signal) => this.run(work, signal);
  }

  private async run(work: LoadedRun, signal: AbortSignal): Promise<void> {
    try {
      await this.runAll(work, signal);
    } catch (error) {
      // Running the checks again would only bring the rules the same results.
      if (error instanceof NotRecorded) throw error;
      // A fault that lasts must not have the checks run again and again without a pause, or a word.
      if (!signal.aborted) {
        new Logger(CheckRunner.name).warn(`The checks will run again: ${messageOf(error)}`);
        await sleep(PAUSE_AFTER_FAULT_MS, undefined, { signal }).catch(() => undefined);
      }
      await this.host.record(checksCut(work.run));
    }
  }

  private async runAll(work: LoadedRun, signal: AbortSignal): Promise<void> {
    const { run, workspace, verifier } = work;
    const of = { workspaceId: workspace.id, checkRunId: run.id };
    const baseTree = run.baseline ? null : verifier.baseline?.treeAfter;
    await this.agents.vacate(workspace.dir);
    const tip = await this.processes.within(workspace.id, signal, (scope) =>
      new Git(scope, workspace.dir).tipOf(workspace.branch),
    );
    const before = await this.checkpoints.save(workspace, { baseTree });
    for (const check of workspace.recipe.checks) {
      await this.host.record({
        type: 'CheckRan',
        data: { ...of, result: await this.runOne(workspace, check, signal) },
      });
    }
    const after =
      workspace.recipe.checks.length > 0 ? await this.checkpoints.save(workspace, { baseTree }) : before;
    const [tree, treeAfter] = [treeOf(before), treeOf(after)];
    const finished = {
      ...of,
      tip,
      tree,
      treeAfter,
      protectedChanges: await this.compareProtected(work, tree, treeAfter),
    };
    signal.throwIfAborted();
    await this.host.observe((state) => finishChecks(state, finished, after));
  }

  private runOne(
    { id, dir }: WorkspaceRow,
    { name, command, timeoutSeconds = DEFAULT_CHECK_TIMEOUT_SECONDS }: Check,
    signal: AbortSignal,
  ): Promise<CheckResult> {
    return this.processes.within(id, signal, async (scope) => {
      const startedAt = performance.now();
      let timedOut = false;
      const timer = setTimeout(() => {
        timedOut = true;
        void scope.close();
      }, timeoutSeconds * 1000);
      const { code, description, output } = await runCommand(scope, command, dir, () => clearTimeout(timer));
      signal.throwIfAborted();
      // A check may catch the signal at its time-out and exit with 0.
      const exitCode = timedOut ? null : code;
      const durationMs = Math.round(performance.now() - startedAt);
      return {
        name,
        command,
        passed: exitCode === 0,
        exitCode,
        timedOut,
        durationMs,
        output: output || (code === null ? `It ${description}.` : ''),
      };
    });
  }

  private async compareProtected(
    { run, workspace, verifier: { baseline } }: LoadedRun,
    tree: string | null,
    treeAfter: string | null,
  ): Promise<string[] | null> {
    const patterns = workspace.recipe.protectedPaths;
    if (patterns.length === 0 || run.baseline || !baseline) return [];
    if (!baseline.tree || !baseline.treeAfter || !tree || !treeAfter) return null;
    const base = { tree: baseline.tree, treeAfter: baseline.treeAfter };
    return this.checkpoints
      .read(workspace, (store) => protectedChanges(store, patterns, base, [tree, treeAfter]))
      .then(listable, () => null);
  }
}
