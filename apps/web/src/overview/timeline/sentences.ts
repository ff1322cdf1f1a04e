import {
  counted,
  type CheckResult,
  type OperationView,
  type OutcomeData,
  type OutcomeType,
  type StoredEvent,
  type TurnEnding,
} from '#events';
import { calendar } from '../../engine/controls/moment';
import { cronInWords } from '../../automation/schedules/cron-words';
import type { Tone } from '../../engine/theme/tone';
import { TOOL_KINDS } from '../../core/tool-calls/kinds';
import { toolTitle } from '../../core/tool-calls/title';
import { faultSentence } from '../../core/workspaces/fault';
import { FAILED } from '../../delivery/git/failures';

/** What an event names only by its id. */
interface Known {
  /** Of the workspace's sessions and tasks. */
  titles: Map<string, string>;
  operations: Map<string, OperationView['kind']>;
}
type Description = [text: string, tone?: Tone] | null;
type Describer<Type extends OutcomeType> = (
  data: OutcomeData<Type>,
  names: { session: string; task: string; operation?: OperationView['kind'] },
) => Description;

const DECISIONS = { allow: 'allowed', always: 'allowed for good', deny: 'denied' };

function ending(end: TurnEnding, session: string): Description {
  if (end.outcome === 'completed') return [`The agent finished its turn in ${session}.`];
  if (end.outcome === 'stopped') return [`The turn in ${session} was stopped.`];
  const how = end.outcome === 'failed' ? 'failed' : 'was interrupted';
  return [`The turn in ${session} ${how}. ${end.detail}`, 'danger'];
}

function checkEnding(
  what: string,
  { passed, timedOut, problem, flakyOutput, reusedFrom }: CheckResult,
): Description {
  if (!passed)
    return [`${what} ${timedOut ? 'ran out of time' : 'failed'}. ${problem ?? ''}`.trim(), 'danger'];
  if (flakyOutput !== undefined) return [`${what} is flaky: it passed only when it ran again.`, 'warning'];
  return [`${what} ${reusedFrom ? 'had already passed on the same files' : 'passed'}.`, 'success'];
}

/** Each check has its own line, so a run's end needs one only for what those do not tell. */
function losses({ protectedChanges, tests }: OutcomeData<'ChecksFinished'>): Description {
  const lost = tests ? tests.gone.count + tests.goneFromProtected.count + tests.nowSkipped.count : 0;
  const found = [
    protectedChanges?.length && `${counted(protectedChanges.length, 'protected file')} changed`,
    tests?.broken.count && `${counted(tests.broken.count, 'test')} broken`,
    lost && `${counted(lost, 'test')} gone or skipped`,
  ].filter(Boolean);
  return found.length > 0 ? [`The checks found ${found.join(', ')}.`, 'danger'] : null;
}

/** An event that has no describer, such as a request or a step of bookkeeping, is left to the log. */
const DESCRIBERS: { [Type in OutcomeType]?: Describer<Type> } = {
  WorkspaceCreated: ({ branch }) => [
    `The workspace was created${branch ? ` on the branch \`${branch}\`` : ''}.`,
    'accent',
  ],
  WorkspaceRenamed: ({ name }) => [`The workspace was renamed “${name}”.`],
  WorkspaceSettingsChosen: () => ['The defaults for new sessions were changed.'],
  WorkspaceRecipeChosen: () => ['The workspace’s setup or checks were changed.'],
  WorkspacePrepared: () => ['The workspace became ready.'],
  ServiceStarted: ({ name, port }) => [`The service ${name} started, with port ${port}.`],
  ServiceStopped: ({ name }) => [`The service ${name} was stopped.`],
  ServiceExited: ({ name, detail, failed }) => [
    `The service ${name} ended. ${detail}`,
    failed ? 'danger' : undefined,
  ],
  PreparationFailed: ({ error }) => [`Setup failed. ${error}`, 'danger'],
  WorkspaceFaulted: (fault) => [`${faultSentence(fault)} ${fault.error}`, 'danger'],
  WorkspaceFaultCleared: () => ['The workspace went on after the internal error.', 'accent'],
  FolderProblemFound: ({ detail }) => [detail, 'danger'],
  FolderProblemCleared: () => ['The folder no longer holds the workspace up.'],
  WorkspaceMoved: ({ path, dir }) => [
    `The workspace is now in \`${dir}\`${path === dir ? '' : `, a worktree of \`${path}\``}.`,
    'accent',
  ],
  WorkspaceArchived: () => ['The workspace was archived.'],
  WorkspaceUnarchived: () => ['The workspace was brought back from the archive.'],
  WorkspacePurged: ({ warning }) =>
    warning
      ? [`The workspace was purged. ${warning}`, 'warning']
      : ['The workspace was purged: its files were saved, and its worktree removed.'],
  WorkspaceRestored: () => ['The workspace was restored from its checkpoint.', 'accent'],
  ProcessesSurvived: () => ['Some processes could not be ended.', 'danger'],

  SessionRenamed: ({ title }) => [`A session was renamed “${title}”.`],
  TurnStarted: (_, { session }) => [`The agent began a turn in ${session}.`],
  TurnEnded: (end, { session }) => ending(end, session),
  SessionAutoResumed: (_, { session }) => [`Reprise resumed ${session} by itself.`, 'accent'],
  AutoResumeGivenUp: (_, { session }) => [
    `Reprise gave up resuming ${session}, which kept being interrupted.`,
    'danger',
  ],
  ApprovalAsked: ({ action }) => [`The agent asked for permission: ${toolTitle(action.title)}`, 'warning'],
  ApprovalAnswered: ({ decision }, { session }) => [
    `The agent’s request in ${session} was ${DECISIONS[decision]}.`,
  ],
  ToolKindGranted: ({ kind }) => [`Agents may now ${TOOL_KINDS[kind].deed} without asking.`],
  GrantRevoked: ({ kind }) => [`Agents must ask again before they ${TOOL_KINDS[kind].deed}.`],
  QuestionAsked: ({ question, aboutSchedules }) => [
    `${aboutSchedules ? 'Reprise' : 'The agent'} asked: ${question}`,
    'warning',
  ],
  QuestionAnswered: ({ answer }) => [`A question was answered: ${answer}`],

  TaskCreated: ({ title, writtenByAgent }) => [
    writtenByAgent ? `The agent added the task “${title}”.` : `The task “${title}” was added.`,
  ],
  TaskRenamed: ({ title }) => [`A task was renamed “${title}”.`],
  TaskDeleted: (_, { task }) => [`${task} was deleted.`],
  TaskStarted: (_, { task }) => [`${task} was taken up.`],
  TaskClaimed: (_, { task }) => [`${task} was said to be done, and awaited its checks.`],
  TaskCompleted: ({ evidence, why }, { task }) => [
    `${task} was ${evidence === 'checked' ? 'done, and checked by Reprise' : 'reported done'}${why ? `: ${why}` : ''}.`,
    'success',
  ],
  TaskReopened: ({ failure }, { task }) =>
    failure ? [`${task} was reopened: its claim did not hold.`, 'danger'] : [`${task} was reopened.`],
  TaskCheckChosen: ({ check }, { task }) => [
    check === null
      ? `${task} no longer has a check of its own.`
      : `${task} was given its own check: ${check}`,
  ],
  ChecksQueued: ({ purpose }) => (purpose === 'manual' ? ['A run of the checks was asked for.'] : null),
  ChecksStarted: ({ baseline }) =>
    baseline ? ['Reprise began to record how things stood before the work.'] : null,
  CheckRan: ({ result }) => checkEnding(`The check “${result.name}”`, result),
  CleanCheckRan: ({ result }) => {
    const what = {
      setup: 'the setup',
      check: `the check “${result.name}”`,
      heldOut: `the held-out check “${result.name}”`,
    };
    const copy = `On a clean copy${result.withoutAdditions ? ' without the new protected files' : ''}`;
    return checkEnding(`${copy}, ${what[result.kind]}`, result);
  },
  ChecksFinished: losses,
  ChecksCut: () => ['The checks were interrupted, and had to run again.', 'warning'],
  ChecksStopping: () => ['The checks were stopped.'],
  ProofOutdated: () => ['The files were found changed, so the proof went out of date.', 'warning'],
  ChangesAccepted: () => ['The owner accepted the changes to protected files or tests.', 'warning'],
  CheckpointFailed: ({ error }) => [`A checkpoint could not be saved. ${error}`, 'danger'],
  CheckpointsExpired: () => ['Old checkpoints were removed, to stay within their limits.', 'quiet'],
  FilesRewound: ({ turnId, redo }) => [
    turnId ? 'The files were rewound to an earlier turn.' : `A rewind was ${redo ? 'redone' : 'undone'}.`,
    'warning',
  ],

  CommentsSent: ({ commentIds }) => [
    `The agent was sent ${counted(commentIds.length, 'comment')} on its changes.`,
  ],
  ChangesCommitted: ({ commit, left }) =>
    left
      ? [
          `Some changes were committed as \`${commit.slice(0, 7)}\`. Left uncommitted: ${left.join(', ')}`,
          'warning',
        ]
      : [`The changes were committed as \`${commit.slice(0, 7)}\`.`],
  BranchPushed: ({ remote, submodules }) => [
    `The branch was pushed to \`${remote}\`${submodules ? `, and ${counted(submodules.length, 'submodule')} with it` : ''}.`,
  ],
  BranchUpdated: ({ commits, warning, remote }) => [
    `The branch took in ${counted(commits, 'commit')} from ${remote ? `\`${remote}\`` : 'its base'}. ${warning ?? ''}`.trim(),
    warning ? 'warning' : 'quiet',
  ],
  LandingQueued: ({ commit }) => [`The commit \`${commit.slice(0, 7)}\` was queued to land.`],
  LandingSetBack: ({ detail }) => [`The branch went back to its agent. ${detail}`, 'warning'],
  LandingFailed: ({ detail }) => [`The branch could not land. ${detail}`, 'danger'],
  LandingWithdrawn: () => ['The landing was withdrawn.'],
  BranchLanded: ({ into, detail }) => [`The branch landed on \`${into}\`. ${detail}`, 'success'],
  BranchMerged: ({ into, commits, warning }) => [
    `The branch was merged into \`${into}\`${commits ? `, which gained ${counted(commits, 'commit')}` : ''}. ${warning ?? ''}`.trim(),
    warning ? 'warning' : 'success',
  ],
  PullRequestOpened: ({ number }) => [`Pull request #${number} was opened.`, 'accent'],
  PullRequestChanged: ({ state, was }) =>
    state === was ? null : [`The pull request is ${state}.`, state === 'merged' ? 'success' : 'quiet'],
  PullRequestCheckFailed: ({ name, head }) => [`CI failed on \`${head.slice(0, 7)}\`: ${name}.`, 'danger'],
  PullRequestConflictChanged: ({ conflicts }) =>
    conflicts ? ['The pull request conflicts with its base.', 'warning'] : null,
  PullRequestReviewChanged: ({ review }) =>
    review &&
    (review === 'approved'
      ? ['The pull request was approved.', 'success']
      : ['A reviewer asked for changes.', 'warning']),
  PullRequestCommented: ({ author, isOwn }) => (isOwn ? null : [`${author} commented on the pull request.`]),
  PullRequestProblemChanged: ({ problem }) => problem && [problem.detail, 'warning'],
  FeedbackAnswered: ({ error }) =>
    error ? [`A reply could not be sent. ${error}`, 'warning'] : ['A review comment was answered.'],
  OperationFailed: ({ detail }, { operation }) => [
    `${operation ? FAILED[operation] : 'An operation failed.'} ${detail}`,
    'danger',
  ],

  LoopEnabled: ({ goal, continues }) => [
    continues
      ? 'The loop was started again, on the same job.'
      : goal
        ? `The loop was started, with the goal: ${goal}`
        : 'The loop was started.',
    'accent',
  ],
  LoopLimitsChosen: () => ['The loop’s limits were changed.'],
  LoopFallbackChosen: ({ fallback }) => [
    fallback ? 'The loop was given a fallback agent.' : 'The loop’s fallback agent was removed.',
  ],
  LoopResumed: () => ['The loop was resumed.', 'accent'],
  GroomingFinished: () => ['The task list was settled, and work could begin.'],
  LoopRetryScheduled: () => ['The loop met a setback, and waited to try again.', 'warning'],
  LoopBlocked: ({ detail }) => [`The loop was blocked. ${detail}`, 'danger'],
  LoopStopped: () => ['The loop was stopped.'],
  LoopCompleted: ({ summary }) => [
    `The loop completed after ${counted(summary.iterations, 'iteration')}.`,
    'success',
  ],
  InstructionReceived: ({ content }) => [`The loop was given an instruction: ${content}`],
  InstructionCancelled: ({ withJob }) =>
    withJob ? ['An unsettled instruction to the last job was cancelled.', 'warning'] : null,
  InstructionRetired: ({ withJob }) => (withJob ? ['An instruction to the last job was retired.'] : null),
  NoteAdded: ({ text, author }) => [`The ${author} added a note: ${text}`],
  NoteRewritten: ({ text, author }) => [`The ${author} corrected a note: ${text}`],
  NoteDeleted: () => ['A note was deleted.'],

  ScheduleSet: ({ cron, dueAt, prompt, setBySessionId }) => {
    const what = cron ? 'cron' : 'wake-up';
    const when = cron
      ? `“${cronInWords(cron.expression) ?? cron.expression}” (${cron.timeZone})`
      : calendar.format(new Date(dueAt));
    return [`${setBySessionId ? `The agent set a ${what}` : `A ${what} was set`} for ${when}: ${prompt}`];
  },
  ScheduleFired: () => ['A schedule came due, and its message was sent.', 'accent'],
  ScheduleEnded: ({ reason }) => (reason === 'cancelled' ? ['A schedule was deleted.'] : null),

  PlanProposed: ({ stages, goal }) => [
    `The agent proposed a plan of ${counted(stages.length, 'stage')}: ${goal}`,
    'warning',
  ],
  PlanApproved: ({ action }) => [
    action === 'go' ? 'The plan’s next stage was approved.' : 'The rest of the plan was approved.',
  ],
  PlanStageCompleted: ({ stage }) => [`Stage ${stage + 1} of the plan was completed.`, 'success'],
  PlanStageFailed: ({ stage }) => [`Stage ${stage + 1} of the plan failed.`, 'danger'],
  PlanCompleted: () => ['The plan was completed.', 'success'],
  PlanCancelled: () => ['The plan was cancelled.'],

  ReviewOpened: ({ forLoop }) => [forLoop ? 'The final review began.' : 'A review began.', 'accent'],
  VerdictGiven: ({ verdict: { approved, findings } }) =>
    approved
      ? ['The reviewer approved the work.', 'success']
      : [`The reviewer asked for changes, with ${counted(findings.length, 'finding')}.`, 'warning'],
  FindingsAdded: () => ['The review’s findings became tasks.'],
  SubagentReturned: () => ['A sub-agent reported back.'],
};

export interface Line {
  position: number;
  time: string;
  text: string;
  tone: Tone;
}

function lineOf(
  { type, data, position, time, erased }: StoredEvent,
  { titles, operations }: Known,
): Line | null {
  if (erased) return null;
  const session = 'sessionId' in data && titles.get(data.sessionId ?? '');
  const task = 'taskId' in data && titles.get(data.taskId ?? '');
  const names = {
    session: session ? `“${session}”` : 'a session',
    task: task ? `The task “${task}”` : 'A task',
    operation: 'operationId' in data ? operations.get(data.operationId) : undefined,
  };
  // TypeScript cannot see that an event's data belongs to its type's describer.
  const describe = DESCRIBERS[type as OutcomeType] as
    ((facts: unknown, known: typeof names) => Description) | undefined;
  const description = describe?.(data, names);
  return description ? { position, time, text: description[0], tone: description[1] ?? 'quiet' } : null;
}

/** The events come newest first. `named` are the workspace's sessions and tasks as they are now. */
export function linesOf(events: StoredEvent[], named: { id: string; title: string }[]): Line[] {
  const known: Known = { titles: new Map(), operations: new Map() };
  for (const { type, data, erased } of events.toReversed()) {
    if (erased) continue;
    // Only its events still know the title of a deleted task.
    if (type === 'TaskCreated' || type === 'TaskRenamed') known.titles.set(data.taskId, data.title);
    if (type === 'OperationQueued') known.operations.set(data.operationId, data.action.kind);
  }
  for (const { id, title } of named) known.titles.set(id, title);
  return events.flatMap((event) => lineOf(event, known) ?? []);
}
