import {
  isOutcome,
  shorten,
  type CheckResult,
  type LoopPurpose,
  type LoopView,
  type Outcome,
  type OutcomeData,
  type StoredEvent,
} from '#events';
import { glimpseOf, howToAnswer } from '../needs/describe-need.js';
import type { Need } from '../needs/needs.js';
import type { HomeOption } from '../terminal/home-option.js';
import { isInteractive, plainLine } from '../terminal/terminal.js';
import { describeCheck, describeCleanStep, describeFailedStart, tailOf } from './check-news.js';
import { describeLandingStep, describeLaneStep } from './landing-news.js';
import type { News } from './news.js';
import { describePullRequestStep } from './pull-request-news.js';

const RATCHET = 'A check that has yet to pass counts only at finalization.';

const PURPOSES: Record<LoopPurpose, string> = {
  grooming: 'grooming',
  work: 'execution',
  diagnostic: 'diagnosis',
  intake: 'new instructions',
  finalization: 'finalization',
  review: 'final review',
};

/** Puts one workspace's events into words. It must be given them all, in order. */
export class Narrator {
  private readonly titles = new Map<string, string>();
  /** Each note's first line. */
  private readonly notes = new Map<string, string>();
  private readonly said: Set<string>;
  private finalizationId: string | undefined;
  /** Of the latest run, while their output has not been shown. */
  private failedChecks: CheckResult[] = [];
  private lastWait = '';

  constructor(
    private readonly url: string,
    readonly workspaceId: string,
    shownWarnings: string[] = [],
    private readonly options: HomeOption = {},
  ) {
    this.said = new Set(shownWarnings);
  }

  get link(): string {
    return `${this.url}/workspaces/${this.workspaceId}`;
  }

  tell(event: StoredEvent): News | undefined {
    if (!isOutcome(event)) return undefined;
    return (
      this.ofTasks(event) ??
      this.ofChecks(event) ??
      this.ofNotes(event) ??
      this.ofLoop(event) ??
      describeLandingStep(event) ??
      describePullRequestStep(event)
    );
  }

  /** Waits are worked out from the state and have no event. Questions and approvals have theirs. */
  tellWait({ state, reason, detail, retryAt }: LoopView): News | undefined {
    const until = retryAt ? ` until ${new Date(retryAt).toLocaleString()}` : '';
    const wait =
      state === 'waiting' && reason !== 'approval' && reason !== 'landing'
        ? `Waiting${until} (${reason}): ${detail}`
        : '';
    const isNew = wait !== '' && wait !== this.lastWait;
    this.lastWait = wait;
    return isNew ? [wait] : undefined;
  }

  private titleOf({ taskId }: { taskId: string | null }): string {
    return this.titles.get(taskId ?? '') ?? '';
  }

  /** Those of the lines that have not been said yet. */
  private once(...lines: string[]): string[] {
    const fresh = [...new Set(lines)].filter((line) => !this.said.has(line));
    for (const line of fresh) this.said.add(line);
    return fresh;
  }

  /** On a terminal it is asked in place. */
  private whereToAnswer(kind: Need['kind'], id: string, link: string): string[] {
    const { workspaceId, options } = this;
    return isInteractive()
      ? []
      : [`Answer at ${link}`, `Or: ${howToAnswer({ kind, id, workspaceId }, options)}`];
  }

  private warn(warnings: string[] = []): string[] {
    return this.once(...warnings).map((warning) => `Warning: ${warning}`);
  }

  private ofWarnings(warnings: string[] | undefined): News | undefined {
    const [first, ...others] = this.warn(warnings);
    return first === undefined ? undefined : [`  ${first}`, ...others];
  }

  private ofTasks({ type, data }: Outcome): News | undefined {
    if (type === 'TaskCreated' && data.role === 'finalization') this.finalizationId = data.taskId;
    if (type === 'TaskCreated' || type === 'TaskRenamed') {
      const change = type === 'TaskCreated' ? 'added' : `“${this.titleOf(data)}” renamed`;
      this.titles.set(data.taskId, data.title);
      return [`  Task ${change}: ${data.title}`];
    }
    if (type === 'LaneStepped') return this.ofLane(data);
    if (type === 'TaskDeleted') return [`  Task deleted: ${this.titleOf(data)}`];
    if (type === 'TaskStarted') return [`  Task started: ${this.titleOf(data)}`];
    if (type === 'TaskPutBack') return [`  Task put back: ${this.titleOf(data)}`];
    if (type === 'TaskClaimed') return [`  Claimed as done: ${this.titleOf(data)}`];
    if (type === 'TaskCompleted') return this.ofCompletion(data);
    // A landing and a lane say for themselves why a task is open again.
    const isNews = type === 'TaskReopened' && data.cause !== 'stuck' && data.cause !== 'not_landed';
    return isNews ? this.ofReopening(data) : undefined;
  }

  private ofLane(data: OutcomeData<'LaneStepped'>): News | undefined {
    const news = describeLaneStep(data, this.titleOf(data));
    const asks = data.lane.stage === 'working' && /^(Approval needed|Question):/.test(data.lane.detail ?? '');
    return news && asks && !isInteractive() ? [...news, `Answer at ${this.link}`] : news;
  }

  private ofCompletion(data: OutcomeData<'TaskCompleted'>): News {
    const isExcused =
      data.checkRunId !== null &&
      data.taskId !== this.finalizationId &&
      this.failedChecks.some(({ taskId }) => !taskId);
    return [
      `  Done (${data.evidence}): ${this.titleOf(data)}`,
      ...(data.why ? [data.why] : []),
      ...(isExcused ? this.once(RATCHET) : []),
    ];
  }

  private ofReopening(data: OutcomeData<'TaskReopened'>): News {
    const { cause, failure, taskId } = data;
    if (failure === null || cause === 'checks_stopped' || cause === 'lane_closed')
      return [`  Task reopened (${cause.replace('_', ' ')}): ${this.titleOf(data)}`];
    const bearsOnClaim = (result: CheckResult) =>
      cause === 'check_failed' &&
      (!result.taskId || result.taskId === taskId || taskId === this.finalizationId);
    const outputs = this.failedChecks
      .filter(bearsOnClaim)
      .flatMap(({ command, output }) => [`$ ${command}`, ...tailOf(output)]);
    this.failedChecks = this.failedChecks.filter((result) => !bearsOnClaim(result));
    return [`  Claim failed: ${this.titleOf(data)}`, failure, ...outputs];
  }

  private ofChecks({ type, data }: Outcome): News | undefined {
    if (type === 'ChecksStarted') this.failedChecks = [];
    if (type === 'ChecksCut') return ['  The checks were interrupted, and will run again.'];
    if (type === 'ChecksStopped') return ['  The checks were stopped, and prove nothing.'];
    if (type === 'ChangesAccepted') return ['  The owner accepted the changes to protected files or tests.'];
    if (type === 'CheckRan') {
      if (!data.result.passed) this.failedChecks.push(data.result);
      // A report that cannot be read would otherwise look like tests that fail.
      return [
        `  ${describeCheck(data.result)}`,
        ...this.once(...describeFailedStart(data.result)),
        ...this.warn(data.result.problem ? [data.result.problem] : []),
      ];
    }
    if (type === 'CleanCheckRan') {
      // This log may be kept where the agent can read it.
      if (!data.result.passed && data.result.kind !== 'heldOut') this.failedChecks.push(data.result);
      return [`  ${describeCleanStep(data.result)}`];
    }
    return type === 'ChecksFinished' ? this.ofWarnings(data.ruleWarnings) : undefined;
  }

  private ofNotes({ type, data }: Outcome): News | undefined {
    if (type === 'NoteDeleted') return [`  Note deleted: ${this.notes.get(data.noteId) ?? ''}`];
    if (type !== 'NoteAdded' && type !== 'NoteRewritten') return undefined;
    const [first = '', ...others] = data.text.split(/\r?\n/);
    this.notes.set(data.noteId, first);
    const by = data.author === 'owner' ? ' by the owner' : '';
    return [`  Note ${type === 'NoteAdded' ? 'added' : 'corrected'}${by}: ${first}`, ...others];
  }

  private ofLoop({ type, data }: Outcome): News | undefined {
    if (type === 'WorkspaceCreated') return this.ofWarnings(data.warnings);
    if (type === 'PreparationStarted') return ['Preparing the workspace'];
    if (type === 'PreparationFailed') return [`  ${data.error}`, ...tailOf(data.output)];
    if (type === 'WorkspacePrepared')
      return ['Ready. Taking the baseline', ...this.warn([...data.warnings, ...(data.ruleWarnings ?? [])])];
    if (type === 'LoopTurnQueued') {
      const task = data.taskId ? `: ${this.titleOf(data)}` : '';
      return [`Iteration ${data.iteration}, ${PURPOSES[data.purpose]}${task}`];
    }
    if (type === 'LoopTurnEnded' && data.lost) return ['  The turn was interrupted, and does not count.'];
    if (type === 'TurnEnded' && data.outcome === 'failed' && data.cause === 'context_full')
      return ['  The agent’s context filled up, so its session cannot go on.'];
    if (type === 'ApprovalAsked')
      return [
        `  Approval needed: ${data.action.title}`,
        ...(isInteractive() ? [] : glimpseOf(data.action)),
        ...this.whereToAnswer('approval', data.approvalId, `${this.url}/sessions/${data.sessionId}`),
      ];
    if (type === 'ApprovalAnswered') return [`  Approval answered: ${data.decision}`];
    if (type === 'QuestionAsked')
      return [
        `  Question${data.taskId ? ` about “${this.titleOf(data)}”` : ''}: ${data.question}`,
        ...data.options.map((option) => `- ${option}`),
        ...this.whereToAnswer('question', data.questionId, this.link),
      ];
    if (type === 'QuestionDropped') return ['  An open question was dropped.'];
    if (type === 'InstructionReceived') return [`  Instruction: ${shorten(data.content, 200)}`];
    if (type === 'QuestionAnswered') return [`  Answered: ${data.answer}`];
    return undefined;
  }
}

/** Lines are only ever appended, so a terminal and a CI log show the same. */
export function formatNews([headline, ...details]: News, time: Date): string {
  const clock = time.toTimeString().slice(0, 8);
  const indented = details.map((detail) => `${' '.repeat(clock.length)}      ${detail}`);
  return [`${clock}  ${headline}`, ...indented].map(plainLine).join('\n');
}
