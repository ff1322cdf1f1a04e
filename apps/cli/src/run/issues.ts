import { LIMITS, shorten, type IssueView } from '#events';
import type { Api } from '../running/api.js';
import { plainLine } from '../terminal/terminal.js';
import { WrongUse } from '../terminal/wrong-use.js';
import { nameFrom, type Job } from './job.js';
import type { RunOptions } from './options.js';

async function readIssues(api: Api, path: string, { issue = [], label }: RunOptions): Promise<IssueView[]> {
  const labelled = label
    ? (await api.call('GET /forge/issues', { query: { path, label: label.join() } })).items
    : [];
  if (label && labelled.length === 0)
    throw new WrongUse(plainLine(`--label: no open issue has ${label.join(' and ')}.`));
  const references = [...issue, ...labelled.map(({ url }) => url)];
  if (references.length > LIMITS.issues) throw new WrongUse(`--issue: a job has at most ${LIMITS.issues}.`);
  const issues = new Map<string, IssueView>();
  for (const reference of references) {
    const found = await api.call('GET /forge/issue', { query: { path, issue: reference } });
    issues.set(found.url, found);
    if (!found.isOpen) console.error(plainLine(`Warning: ${found.url} is closed.`));
  }
  return [...issues.values()];
}

/** One `--issue` becomes the goal, after any that was given. More than one, or a label's, become a task each. */
export async function withIssues(api: Api, job: Job, options: RunOptions): Promise<Job> {
  const issues = await readIssues(api, job.workspace.path, options);
  const [first, second] = issues;
  if (!first) return job;
  const { goal } = job.loop;
  const isGoal = !second && !options.label;
  const subject = isGoal
    ? first.title
    : options.label
      ? `Issues labelled ${options.label.join(', ')}`
      : `Issues ${issues.map(({ number }) => number).join(', ')}`;
  const name = (options.name ?? goal ?? options.tasks) === undefined ? nameFrom(subject) : job.workspace.name;
  const workspace = { ...job.workspace, name };
  if (!isGoal) return { ...job, workspace, issues };
  const { number, url, prompt } = first;
  const joined = goal === undefined ? prompt : `${goal}\n\n${prompt}`;
  if (joined.length > LIMITS.text)
    throw new WrongUse('The goal and the issue are too long together. Shorten the goal.');
  return { ...job, workspace, loop: { ...job.loop, goal: joined, issues: [{ number, url }] } };
}

export const taskOf = ({ number, title, prompt }: IssueView) =>
  ({
    title: shorten(plainLine(`Issue ${number}: ${title}`), LIMITS.title),
    description: prompt,
    role: 'work',
  }) as const;
