import { Injectable } from '@nestjs/common';
import { EventFeed } from '#bus';
import { accept, noteProblem, type PullRequestRow } from '#domain';
import { isOutcome, Refused, shorten, type ForgeProblem, type OutcomeType } from '#events';
import { Installation, messageOf, Routine } from '#platform';
import { Host } from '../../core/hosts/host.js';
import { Processes } from '../../core/processes/processes.js';
import { readAddress } from '../forges/address.js';
import type { Pauses } from '../forges/api.js';
import { connect } from '../forges/connect.js';
import { ForgeFailure } from '../forges/failure.js';
import { Program } from '../forges/program.js';
import { follow, knownOf } from './follow.js';
import type { Summary } from '../forges/forge.js';
import type { Known, Looking } from './look.js';

/** With no news, the wait doubles up to this many times `forgePollSeconds`. */
const SLOWEST = 10;
/** Pull requests in one call. */
const BATCH = 50;
/** A forge that cannot be reached needs the owner only after so many tries in a row. */
const PATIENCE = 10;
/** For the git commands of a look. Each call of the forge has a limit of its own. */
const LOOK_WITHIN_MS = 30 * 60_000;

/** After these, the forge has news soon, or Reprise has something to tell it. */
const PROMPT_A_LOOK: OutcomeType[] = [
  'WorkspaceCreated',
  'WorkspaceUnarchived',
  'PullRequestOpened',
  'BranchPushed',
  'PullRequestMergeAccepted',
  'PullRequestActingChosen',
];

/** When one repository is next asked. A restart forgets it, and asks at once. */
interface Pace {
  dueAt: number;
  quietLooks: number;
  look?: Promise<void>;
}

const repositoryOf = ({ program, url }: PullRequestRow) => {
  const { host, path } = readAddress(url);
  return `${program} ${host} ${path}`;
};

function problemOf(error: unknown, failures: number): ForgeProblem {
  const detail = shorten(messageOf(error), 3000);
  const { reason: code, more } =
    error instanceof ForgeFailure
      ? error
      : new ForgeFailure(error instanceof Refused ? 'refused' : 'unreachable', detail);
  const needsOwner = code === 'unreachable' ? failures >= PATIENCE : code !== 'rate_limited';
  return { code, detail, retryAt: more.retryAt ?? null, needsOwner };
}

/** Follows this host's open pull requests. Each repository has its own pace, so one that hangs holds up no other. */
@Injectable()
export class PullRequestWatch {
  private readonly routine: Routine;
  private readonly shutdown = new AbortController();
  private readonly paces = new Map<string, Pace>();
  private readonly pauses: Pauses = new Map();
  /** By workspace: its summary's stamp when its threads were last read. */
  private readonly stamps = new Map<string, string>();
  /** By workspace: how many looks in a row have failed. */
  private readonly failures = new Map<string, number>();
  private readonly prompted = new Set<string>();

  constructor(
    private readonly installation: Installation,
    private readonly feed: EventFeed,
    private readonly host: Host,
    private readonly processes: Processes,
  ) {
    this.routine = new Routine(PullRequestWatch.name, Math.min(this.pollMs, 3000), () => this.lookWhereDue());
  }

  start(): void {
    this.feed.listen((events) => {
      const prompting = events.filter((event) => isOutcome(event) && PROMPT_A_LOOK.includes(event.type));
      for (const { subject } of prompting) this.prompted.add(subject);
      if (prompting.length > 0) this.routine.wake();
    });
    this.routine.start();
  }

  async stop(): Promise<void> {
    this.shutdown.abort();
    await this.routine.stop();
    await Promise.all([...this.paces.values()].flatMap(({ look }) => look ?? []));
  }

  /** For the owner, also of one that is closed, since it may have been opened again. */
  async lookNow(workspaceId: string): Promise<void> {
    const pullRequest = await this.host.read((state) => state.get('pullRequests', workspaceId));
    if (!pullRequest) throw new Refused('pull_request_not_found');
    const pace = this.paceOf(pullRequest);
    while (pace.look) await pace.look;
    this.stamps.delete(workspaceId);
    await this.begin(pace, [pullRequest]);
    // The repository's other pull requests were not looked at.
    pace.dueAt = Math.min(pace.dueAt, performance.now() + this.pollMs);
  }

  private get pollMs(): number {
    return this.installation.config.forgePollSeconds * 1000;
  }

  private paceOf(pullRequest: PullRequestRow): Pace {
    const pace = this.paces.get(repositoryOf(pullRequest)) ?? { dueAt: 0, quietLooks: 0 };
    this.paces.set(repositoryOf(pullRequest), pace);
    return pace;
  }

  private async lookWhereDue(): Promise<void> {
    const earlier = [...this.prompted];
    const followed = await this.host.read((state) =>
      state.find('pullRequests', { host: this.host.name, isFollowed: true }),
    );
    const groups = new Map<Pace, PullRequestRow[]>();
    for (const each of followed)
      groups.set(this.paceOf(each), [...(groups.get(this.paceOf(each)) ?? []), each]);
    for (const id of earlier) if (!followed.some((each) => each.id === id)) this.prompted.delete(id);

    for (const [pace, all] of groups) {
      if (pace.look) continue;
      const isPrompted = all.some(({ id }) => this.prompted.has(id));
      const limitedUntil = Math.max(...all.map(({ problem }) => Date.parse(problem?.retryAt ?? '') || 0));
      const isDue = isPrompted || pace.dueAt <= performance.now();
      if (isDue && limitedUntil <= Date.now()) void this.begin(pace, all);
    }
  }

  private begin(pace: Pace, all: PullRequestRow[]): Promise<void> {
    if (all.filter(({ id }) => this.prompted.delete(id)).length > 0) pace.quietLooks = -1;
    return (pace.look = this.look(all)
      .catch((error: unknown) => this.note(all, error))
      // Nothing can be recorded while the worker shuts down.
      .catch(() => false)
      .then((hasNews) => {
        pace.quietLooks = hasNews ? 0 : pace.quietLooks + 1;
        pace.dueAt = performance.now() + this.pollMs * Math.min(2 ** pace.quietLooks, SLOWEST);
        pace.look = undefined;
        if (this.prompted.size > 0) this.routine.wake();
      }));
  }

  private async note(all: PullRequestRow[], error: unknown): Promise<void> {
    this.shutdown.signal.throwIfAborted();
    for (const { id } of all) {
      const failures = (this.failures.get(id) ?? 0) + 1;
      this.failures.set(id, failures);
      await this.host.observe((state) => accept(noteProblem(state, id, problemOf(error, failures))));
    }
  }

  /** What goes wrong with one pull request holds up no other. */
  private async followOne(
    looking: Looking,
    known: Known,
    summary: Summary | null | undefined,
  ): Promise<boolean> {
    const { id, url } = known.pullRequest;
    if (summary === null) return true;
    try {
      if (!summary)
        throw new ForgeFailure(
          'refused',
          `The forge does not show ${url}. If it was deleted, archive the workspace.`,
        );
      const stamp = url + summary.stamp;
      const hasNews = await follow(this.host, looking, known, summary, this.stamps.get(id) !== stamp);
      this.stamps.set(id, stamp);
      this.failures.delete(id);
      return hasNews;
    } catch (error) {
      await this.note([known.pullRequest], error);
      return false;
    }
  }

  private look(all: PullRequestRow[]): Promise<boolean> {
    const { forgeTimeoutSeconds, reviewBots } = this.installation.config;
    const signal = AbortSignal.any([this.shutdown.signal, AbortSignal.timeout(LOOK_WITHIN_MS)]);
    return this.processes.within(null, signal, async (scope) => {
      let hasNews = false;
      for (let at = 0, first; (first = all[at]); at += BATCH) {
        const forge = connect(
          new Program(scope, first.program, forgeTimeoutSeconds),
          readAddress(first.url),
          this.pauses,
        );
        const batch = await this.host.read((state) =>
          state.each(all.slice(at, at + BATCH), ({ id }) => knownOf(state, id) ?? []).flat(),
        );
        const summaries = await forge.summaries([
          ...new Set(batch.map(({ pullRequest }) => pullRequest.number)),
        ]);
        for (const known of batch) {
          const summary = summaries.get(known.pullRequest.number);
          hasNews = (await this.followOne({ scope, forge, reviewBots }, known, summary)) || hasNews;
        }
      }
      return hasNews;
    });
  }
}
