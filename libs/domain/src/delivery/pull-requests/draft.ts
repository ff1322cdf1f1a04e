import { LIMITS, shorten, type PullRequestDraft } from '#events';
import { planOf } from '../../automation/plans/projection.js';
import { titleOf } from '../../core/sessions/title.js';
import type { State } from '../../engine/state.js';
import { tasksOf, type TaskRow } from '../../proof/tasks/projection.js';

const EVIDENCE = { checked: ' (checked by Reprise)', reported: ' (reported, not checked)' };

const oneLine = (text: string) => text.replace(/\s+/g, ' ');

/** GitLab carries out a line such as `/merge` in a description, unless it is indented. */
const withoutQuickActions = (text: string) => text.replace(/^\//gm, ' /');

const taskLine = ({ status, title, evidence }: TaskRow) =>
  `- [${status === 'done' ? 'x' : ' '}] ${oneLine(title)}${evidence ? EVIDENCE[evidence] : ''}`;

/** The checks behind the task that was done last, or failing that, what its claimant said. */
function evidenceOf(state: State, tasks: TaskRow[]): string[] {
  const last = tasks.filter(({ status }) => status === 'done').sort((a, b) => b.doneAt - a.doneAt)[0];
  const results = last?.checkRunId ? state.must('checkRuns', last.checkRunId).results : [];
  if (results.length > 0)
    return results.map(
      ({ name, passed }) => `- ${oneLine(name)}: ${passed ? 'passed' : 'failed'}, run by Reprise`,
    );
  return last?.verification ? [`Reported by the agent: ${shorten(last.verification.summary, 2000)}`] : [];
}

export function pullRequestDraftOf(state: State, workspaceId: string): PullRequestDraft {
  const { name, authorSessionId } = state.must('workspaces', workspaceId);
  const author = authorSessionId === null ? undefined : state.must('sessions', authorSessionId);
  const asked = author?.kind === 'chat' ? (planOf(state, author)?.goal ?? titleOf(author)) : name;
  const tasks = tasksOf(state, workspaceId);
  const parts = Object.entries({
    Goal: shorten(state.get('loops', workspaceId)?.goal ?? asked, 10_000),
    Tasks: shorten(
      tasks
        .filter(({ role }) => role === 'work')
        .map(taskLine)
        .join('\n'),
      12_000,
    ),
    Evidence: evidenceOf(state, tasks).join('\n'),
  });
  const body = parts.flatMap(([heading, text]) => (text ? `## ${heading}\n\n${text}` : [])).join('\n\n');
  return { title: oneLine(name), body: shorten(withoutQuickActions(body), LIMITS.pullRequestBody) };
}
