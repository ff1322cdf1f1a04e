import { failedOutputs } from '../../proof/checks/verdict.js';
import { standingInstructions } from '../instructions/projection.js';
import { section } from '../../engine/prompt-section.js';
import type { State } from '../../engine/state.js';
import { tasksOf, type TaskRow } from '../../proof/tasks/projection.js';
import type { LoopRow } from '../loop-state/projection.js';

/** What a fresh session must be told, as parts of a prompt. */
export interface Briefing {
  /** The goal, criteria, checks and the owner's standing words. */
  job: string;
  /** Empty when there is no task. */
  task: string;
  /** Where there is no git, asking for a commit would only confuse. */
  hasBranch: boolean;
}

const bullets = (lines: string[]) => lines.map((line) => `- ${line}`).join('\n');

function lastFailure(state: State, { failure, checkRunId, verification }: TaskRow): string {
  const outputs = failedOutputs(state, checkRunId);
  const reported = verification ? [`An earlier session reported: ${verification.summary}`] : [];
  return [
    ...(failure === null
      ? []
      : [`Reprise checked the last claim and reopened the task. ${failure}`, ...outputs]),
    ...reported,
  ].join('\n\n');
}

function describeTask(state: State, loop: LoopRow, task: TaskRow): string {
  const lastSession =
    loop.turn?.taskId === task.id
      ? `\nThe last attempt was session ${loop.turn.sessionId}. It may have left work behind.`
      : '';
  return [
    section('task', `id: ${task.id}\ntitle: ${task.title}\n${task.description}${lastSession}`, 120_000),
    section('last_failure', lastFailure(state, task), 40_000),
  ].join('');
}

/** The goal and all that stands beside it. With a task, also the answers that are for that task. */
export function describeJob(state: State, workspaceId: string, task?: TaskRow): string {
  const { recipe } = state.must('workspaces', workspaceId);
  const loop = state.get('loops', workspaceId);
  const criteria = tasksOf(state, workspaceId).filter(({ isAcceptanceCriterion }) => isAcceptanceCriterion);
  const answers = state
    .find('questions', { workspaceId, state: 'answered' })
    .filter(
      ({ inLoop, taskId, position }) =>
        inLoop && (taskId === null ? position > (loop?.position ?? 0) : taskId === task?.id),
    );
  return [
    section('goal', loop?.goal ?? '', 110_000),
    section('acceptance_criteria', bullets(criteria.map(({ title }) => title)), 20_000),
    section('owner_checks', bullets(recipe.checks.map(({ name, command }) => `${name}: ${command}`)), 10_000),
    section('protected_paths', bullets(recipe.protectedPaths), 5000),
    section('owner_instructions', bullets(standingInstructions(state, workspaceId, 'delivered')), 60_000),
    section(
      'owner_answers',
      answers.map(({ question, answer }) => `Q: ${question}\nA: ${answer}`).join('\n\n'),
      60_000,
    ),
  ].join('');
}

export function briefingOf(state: State, loop: LoopRow, task: TaskRow | undefined): Briefing {
  const hasBranch = state.must('workspaces', loop.id).branch !== null;
  return {
    job: describeJob(state, loop.id, task),
    task: task ? describeTask(state, loop, task) : '',
    hasBranch,
  };
}
