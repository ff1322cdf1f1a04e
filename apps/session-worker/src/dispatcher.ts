import { Injectable, Logger } from '@nestjs/common';
import { EventHints } from '#bus';
import {
  accept,
  activeTurns,
  admitWork,
  framingOf,
  isAgentReleased,
  resumeAutomatically,
  runningChecks,
  runningOperations,
  type State,
} from '#domain';
import { isOutcome, isTaskOutcome, type StoredEvent } from '#events';
import { Installation, messageOf, Routine } from '#platform';
import { AgentPool } from './agents/agent-pool.js';
import { Permissions } from './approvals/permissions.js';
import { CheckRunner } from './checks/check-runner.js';
import { OperationRunner } from './git/operation-runner.js';
import { Host } from './hosts/host.js';
import { TurnRunner } from './turns/turn-runner.js';
import { Preparer } from './workspaces/preparer.js';

/** Work that the stored state says is under way on this host. */
interface Job {
  key: string;
  isCalledOff: boolean;
  run(signal: AbortSignal): Promise<void>;
}

/** Each look takes the log's lock. Work that follows from a request or a task has an outcome of its own. */
const mayChangeWork = (event: StoredEvent): boolean =>
  isOutcome(event) && !isTaskOutcome(event) && event.type !== 'UsageReported';

/** Makes what runs on this host match the stored state. Nothing else starts or stops work. */
@Injectable()
export class Dispatcher {
  private readonly routine = new Routine(Dispatcher.name, 3000, () => this.reconcile());
  private readonly running = new Map<string, { controller: AbortController; done: Promise<void> }>();

  constructor(
    private readonly installation: Installation,
    private readonly hints: EventHints,
    private readonly host: Host,
    private readonly agents: AgentPool,
    private readonly permissions: Permissions,
    private readonly turns: TurnRunner,
    private readonly checks: CheckRunner,
    private readonly preparer: Preparer,
    private readonly operations: OperationRunner,
  ) {}

  start(): void {
    this.hints.listen(() => this.routine.wake(), mayChangeWork);
    this.routine.start();
  }

  async stop(): Promise<void> {
    await this.routine.stop();
    for (const { controller } of this.running.values()) controller.abort();
    await Promise.all([...this.running.values()].map(({ done }) => done));
  }

  private async reconcile(): Promise<void> {
    const { maxRunningTurns, coldStartConcurrency, autoResume, retryDelaysSeconds } =
      this.installation.config;
    if (autoResume)
      await this.host.observe((state, context) =>
        accept(resumeAutomatically(state, this.host.name, retryDelaysSeconds[0] ?? 0, context)),
      );
    const due = await this.host.observe((state, context) => {
      const capacity = {
        host: this.host.name,
        maxRunningTurns,
        coldStartConcurrency,
        warmSessionIds: this.agents.readySessionIds(),
      };
      return accept(admitWork(state, capacity, context), (after) => ({
        jobs: this.jobsIn(after),
        answered: after.each(this.permissions.awaitedIds(), (id) => after.get('approvals', id) ?? []).flat(),
        releasedIds: after
          .each(this.agents.warmSessionIds(), (id) => (isAgentReleased(after, id) ? id : []))
          .flat(),
      }));
    });
    this.keepRunning(due.jobs);
    for (const { id, decision } of due.answered) if (decision) this.permissions.deliver(id, decision);
    void this.agents.closeWarm(({ sessionId }) => due.releasedIds.includes(sessionId));
  }

  private jobsIn(state: State): Job[] {
    const host = this.host.name;
    const placeOf = ({ workspaceId }: { workspaceId: string }) => ({
      workspace: state.must('workspaces', workspaceId),
      verifier: state.must('verifiers', workspaceId),
    });
    const checks = state.each(runningChecks(state, host), (run): Job => {
      const work = { run, ...placeOf(run) };
      return {
        key: run.id,
        isCalledOff: work.workspace.archived,
        run: (signal) => this.checks.run(work, signal),
      };
    });
    const turns = state.each(activeTurns(state, host), (turn): Job => {
      const work = {
        turn,
        session: state.must('sessions', turn.sessionId),
        framing: framingOf(state, turn),
        ...placeOf(turn),
      };
      return {
        key: turn.id,
        isCalledOff: turn.ending !== null,
        run: (signal) => this.turns.run(work, signal),
      };
    });
    const preparations = state.find('workspaces', { host, preparation: 'running' }).map((workspace): Job => ({
      key: `${workspace.id}/${workspace.preparationAttempt}`,
      isCalledOff: workspace.archived,
      run: (signal) => this.preparer.prepare(workspace, signal),
    }));
    const operations = state.each(runningOperations(state, host), (operation): Job => {
      const workspace = state.must('workspaces', operation.workspaceId);
      return {
        key: `${operation.id}/${operation.attempt}`,
        isCalledOff: false,
        run: (signal) => this.operations.run(operation, workspace, signal),
      };
    });
    return [...turns, ...checks, ...preparations, ...operations];
  }

  private keepRunning(jobs: Job[]): void {
    // A job is forgotten only once the state no longer has it, so a late read cannot start it twice.
    const keys = new Set(jobs.map(({ key }) => key));
    for (const key of this.running.keys()) if (!keys.has(key)) this.running.delete(key);

    for (const job of jobs) {
      const controller = this.running.get(job.key)?.controller ?? new AbortController();
      if (job.isCalledOff) controller.abort();
      if (this.running.has(job.key)) continue;
      const done = job.run(controller.signal).catch((error: unknown) => {
        new Logger(Dispatcher.name).error(`The end of ${job.key} was not recorded: ${messageOf(error)}`);
      });
      this.running.set(job.key, { controller, done });
    }
  }
}
