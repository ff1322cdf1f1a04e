import {
  LIMITS,
  proofDetails,
  proofHeadline,
  shorten,
  withoutUntrusted,
  type Proof,
  type PullRequestDraft,
} from '#events';
import { planOf } from '../../automation/plans/projection.js';
import { titleOf } from '../../core/sessions/title.js';
import type { State } from '../../engine/state.js';
import { finalizationOf, tasksOf, type TaskRow } from '../../proof/tasks/projection.js';

const EVIDENCE = { checked: 'checked by Reprise', reported: 'reported, not checked' };

const oneLine = (text: string) => text.replace(/\s+/g, ' ');

/** GitLab carries out a line such as `/merge` in a description, unless it is indented. */
const withoutQuickActions = (text: string) => text.replace(/^\//gm, ' /');

/** An issue's title is a stranger's, and must mention nobody and close nothing in the owner's name. */
const defused = (text: string) => text.replace(/[@#]|:(?=\/\/)/g, '$&\u200b');

function taskLine({ status, title, evidence, why }: TaskRow, isStale: boolean): string {
  const said =
    evidence === 'checked' && isStale ? 'checked, on earlier files' : evidence && EVIDENCE[evidence];
  const note = said ? ` (${said}${why && !isStale ? `: ${oneLine(why)}` : ''})` : '';
  return `- [${status === 'done' ? 'x' : ' '}] ${oneLine(title)}${note}`;
}

const checkLine = ({ name, passed }: { name: string; passed: boolean }) =>
  `${name}: ${passed ? 'passed' : 'failed'}, run by Reprise`;

const bullet = (line: string) => `- ${oneLine(line)}`;

function proofLines(proof: Proof): string[] {
  const checks = proof.stale ? [] : proof.checks.map(checkLine);
  return [proofHeadline(proof), '', ...[...checks, ...proofDetails(proof)].map(bullet)];
}

const lastDone = (tasks: TaskRow[]) =>
  tasks.filter(({ status }) => status === 'done').sort((a, b) => b.doneAt - a.doneAt)[0];

/** With no proof: the checks behind the task that was done last, or failing that, what its claimant said. */
function claimLines(state: State, last: TaskRow | undefined, isStale: boolean): string[] {
  const results = last?.checkRunId ? state.must('checkRuns', last.checkRunId).results : [];
  if (results.length > 0)
    return results
      .filter(({ passed }) => !passed || !isStale)
      .map(checkLine)
      .map(bullet);
  return last?.verification ? [`Reported by the agent: ${shorten(last.verification.summary, 2000)}`] : [];
}

/** Both forges close an issue that a merged description names so. One whose work is not done is only referred to. */
function issueLines(state: State, workspaceId: string): string[] {
  return (state.get('loops', workspaceId)?.issues ?? []).map(({ url, taskId }) => {
    const task = taskId === undefined ? finalizationOf(state, workspaceId) : state.get('tasks', taskId);
    return bullet(`${task?.status === 'done' ? 'Closes' : 'See'} ${url}`);
  });
}

export function pullRequestDraftOf(state: State, workspaceId: string): PullRequestDraft {
  const { name, authorSessionId, proof } = state.must('workspaces', workspaceId);
  const author = authorSessionId === null ? undefined : state.must('sessions', authorSessionId);
  const asked = author?.kind === 'chat' ? (planOf(state, author)?.goal ?? titleOf(author)) : name;
  const tasks = tasksOf(state, workspaceId);
  const quoted = (text: string) => (state.get('loops', workspaceId)?.issues.length ? defused(text) : text);
  const last = lastDone(tasks);
  const isStale = proof ? proof.stale : last?.tree !== state.must('savedTrees', workspaceId).current;
  const parts = Object.entries({
    Issues: issueLines(state, workspaceId).join('\n'),
    // An issue's own text could mention people, and close other issues.
    Goal: shorten(withoutUntrusted(state.get('loops', workspaceId)?.goal ?? asked), 6000),
    Tasks: shorten(
      tasks
        .filter(({ role }) => role === 'work')
        .map((task) => quoted(taskLine(task, isStale)))
        .join('\n'),
      10_000,
    ),
    Evidence: (proof ? proofLines(proof) : claimLines(state, last, isStale)).join('\n').trim(),
  });
  const body = parts.flatMap(([heading, text]) => (text ? `## ${heading}\n\n${text}` : [])).join('\n\n');
  return {
    title: shorten(quoted(oneLine(name)), LIMITS.title),
    body: shorten(withoutQuickActions(body), LIMITS.pullRequestBody),
  };
}
