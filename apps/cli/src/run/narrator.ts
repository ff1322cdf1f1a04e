import { stripVTControlCharacters } from 'node:util';
import {
  isOutcome,
  type CheckResult,
  type LoopPurpose,
  type LoopView,
  type Outcome,
  type StoredEvent,
} from '#events';
import { duration, plainLine } from '../terminal/terminal.js';

const TAIL_LINES = 20;
const RATCHET = 'A check that has yet to pass counts only at finalization.';

const PURPOSES: Record<LoopPurpose, string> = {
  grooming: 'grooming',
  work: 'execution',
  diagnostic: 'diagnosis',
  intake: 'new instructions',
  finalization: 'finalization',
  review: 'final review',
};

/** A headline, and the lines that go under it. */
export type News = [headline: string, ...details: string[]];

const tailOf = (output: string) =>
  output.trim() === ''
    ? []
    : stripVTControlCharacters(output)
        .trimEnd()
        .split(/\r?\n/)
        .slice(-TAIL_LINES)
        .map((line) => `| ${line}`);

const verdictOf = ({ passed, timedOut }: CheckResult) =>
  passed ? 'passed' : timedOut ? 'timed out' : 'failed';

/** Puts one workspace's events into words. It must be given them all, in order. */
export class Narrator {
  private readonly titles = new Map<string, string>();
  private failedChecks: CheckResult[] = [];
  private lastWait = '';

  constructor(
    private readonly url: string,
    readonly workspaceId: string,
  ) {}

  get link(): string {
    return `${this.url}/workspaces/${this.workspaceId}`;
  }

  tell(event: StoredEvent): News | undefined {
    if (!isOutcome(event)) return undefined;
    return this.ofTasks(event) ?? this.ofChecks(event) ?? this.ofLoop(event);
  }

  /** Waits are worked out from the state and have no event. Questions and approvals have theirs. */
  tellWait({ state, reason, detail, retryAt }: LoopView): News | undefined {
    const until = retryAt ? ` until ${new Date(retryAt).toLocaleString()}` : '';
    const wait = state === 'waiting' && reason !== 'approval' ? `Waiting${until} (${reason}): ${detail}` : '';
    const isNew = wait !== '' && wait !== this.lastWait;
    this.lastWait = wait;
    return isNew ? [wait] : undefined;
  }

  private titleOf({ taskId }: { taskId: string | null }): string {
    return this.titles.get(taskId ?? '') ?? '';
  }

  private ofTasks({ type, data }: Outcome): News | undefined {
    if (type === 'TaskCreated' || type === 'TaskRenamed') {
      const change = type === 'TaskCreated' ? 'added' : `“${this.titleOf(data)}” renamed`;
      this.titles.set(data.taskId, data.title);
      return [`  Task ${change}: ${data.title}`];
    }
    if (type === 'TaskDeleted') return [`  Task deleted: ${this.titleOf(data)}`];
    if (type === 'TaskStarted') return [`  Task started: ${this.titleOf(data)}`];
    if (type === 'TaskPutBack') return [`  Task put back: ${this.titleOf(data)}`];
    if (type === 'TaskClaimed') return [`  Claimed as done: ${this.titleOf(data)}`];
    if (type === 'TaskCompleted') {
      const isExcused = data.checkRunId !== null && this.failedChecks.length > 0;
      return [`  Done (${data.evidence}): ${this.titleOf(data)}`, ...(isExcused ? [RATCHET] : [])];
    }
    if (type !== 'TaskReopened') return undefined;
    if (data.failure === null)
      return [`  Task reopened (${data.cause.replace('_', ' ')}): ${this.titleOf(data)}`];
    const failed = data.cause === 'check_failed' ? this.failedChecks : [];
    const outputs = failed.flatMap(({ command, output }) => [`$ ${command}`, ...tailOf(output)]);
    return [`  Claim failed: ${this.titleOf(data)}`, data.failure, ...outputs];
  }

  private ofChecks({ type, data }: Outcome): News | undefined {
    if (type === 'ChecksStarted') this.failedChecks = [];
    if (type === 'ChecksCut') return ['  The checks were cut short, and will run again.'];
    if (type !== 'CheckRan') return undefined;
    const { result } = data;
    if (!result.passed) this.failedChecks.push(result);
    return [`  Check ${verdictOf(result)} in ${duration(result.durationMs / 1000)}: ${result.name}`];
  }

  private ofLoop({ type, data }: Outcome): News | undefined {
    if (type === 'PreparationStarted') return ['Preparing the workspace'];
    if (type === 'PreparationFailed') return [`  ${data.error}`, ...tailOf(data.output)];
    if (type === 'WorkspacePrepared') return ['Ready. Taking the baseline', ...data.warnings];
    if (type === 'LoopTurnQueued') {
      const task = data.taskId ? `: ${this.titleOf(data)}` : '';
      return [`Iteration ${data.iteration}, ${PURPOSES[data.purpose]}${task}`];
    }
    if (type === 'LoopTurnEnded' && data.lost) return ['  The turn was cut short, and does not count.'];
    if (type === 'ApprovalAsked')
      return [`  Approval needed: ${data.action.title}`, `Answer at ${this.url}/sessions/${data.sessionId}`];
    if (type === 'ApprovalAnswered') return [`  Approval answered: ${data.decision}`];
    if (type === 'QuestionAsked')
      return [
        `  Question: ${data.question}`,
        ...data.options.map((option) => `- ${option}`),
        `Answer at ${this.link}`,
      ];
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
