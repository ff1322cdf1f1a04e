import {
  isBehind,
  isKnownFailure,
  isOpen,
  type FeedbackRow,
  type PullRequestRow,
  type ForgeSighting,
  type WorkspaceRow,
} from '#domain';
import { keepEnds, LIMITS, shorten } from '#events';
import { messageOf } from '#platform';
import type { ProcessScope } from '../../core/processes/process-scope.js';
import { Git } from '../../core/repositories/git.js';
import { readAddress } from '../forges/address.js';
import { ForgeFailure } from '../forges/failure.js';
import type { Author, CheckRun, Forge, Summary, Thread } from '../forges/forge.js';
import { fetchBranch } from '../git/remote.js';
import { remoteAt } from './remotes.js';
import { markerIn, withoutMarker } from './reply-marker.js';
import { unmergedWork } from './unmerged-work.js';

/** A matrix fails many times for one cause, and each task costs an iteration. */
const MAX_FAILURES = 10;
/** Of one event. Those that failed or still run are kept. */
const MAX_CHECKS = 200;
const WORST_FIRST = ['failed', 'pending', 'passed', 'skipped'];

/** What is stored of a pull request, so that only what is new is asked for. */
export interface Known {
  pullRequest: PullRequestRow;
  workspace: WorkspaceRow;
  feedback: FeedbackRow[];
}

export interface Looking {
  scope: ProcessScope;
  forge: Forge;
  reviewBots: string[];
}

/** An address that a check names may be anything. */
const linkOf = (url: string | null) => (url && /^https?:\/\//.test(url) && url.length <= 1000 ? url : null);

/** One for each name, the worst if two share it. */
function checksOf(runs: CheckRun[]): CheckRun[] {
  const rank = ({ status, isVerdict }: CheckRun) => WORST_FIRST.indexOf(status) - Number(isVerdict);
  const sorted = runs
    .map((run) => ({ ...run, name: shorten(run.name, 200), url: linkOf(run.url) }))
    .sort((a, b) => rank(a) - rank(b) || a.name.localeCompare(b.name));
  return sorted
    .filter((run, at) => sorted.findIndex(({ name }) => name === run.name) === at)
    .slice(0, MAX_CHECKS);
}

/** A log that cannot be had must not hide the failure. A rate limit or a login is the whole look's problem. */
const logOf = (run: CheckRun) =>
  run.readLog().catch((error: unknown) => {
    if (error instanceof ForgeFailure && (error.reason === 'rate_limited' || error.reason === 'signed_out'))
      throw error;
    return `The log could not be read. ${messageOf(error)}`;
  });

async function newFailures(
  { feedback }: Known,
  head: string,
  checks: CheckRun[],
): Promise<ForgeSighting['failures']> {
  const failures: ForgeSighting['failures'] = [];
  for (const run of checks.filter(({ status }) => status === 'failed').slice(0, MAX_FAILURES)) {
    const { id: runId, name, url: link, isVerdict } = run;
    const row = feedback.find(({ kind, subject }) => kind === 'check' && subject === name);
    if (!isKnownFailure(row, head, runId))
      failures.push({ name, runId, link, isVerdict, log: isVerdict ? await logOf(run) : '' });
  }
  return failures;
}

async function newComments(
  { forge, reviewBots }: Looking,
  { feedback }: Known,
  all: Thread[],
): Promise<ForgeSighting['threads']> {
  const threads = all.filter(({ isResolved }) => !isResolved);
  const knownIds = new Set(feedback.flatMap(({ commentIds }) => commentIds));
  const access = new Map(reviewBots.map((name) => [name, true]));
  async function trusts(author: Author): Promise<boolean> {
    const isTrusted = access.get(author.name) ?? (await forge.canWrite(author));
    access.set(author.name, isTrusted);
    return isTrusted;
  }
  const comments = [];
  for (const { id: threadId, path, line, comments: written } of threads)
    for (const { id: commentId, author, text, url } of written.filter(({ id }) => !knownIds.has(id))) {
      const [isTrusted, taskId] = [await trusts(author), markerIn(text)];
      // Anyone can type a marker, and a stranger's must not make a thread look answered.
      const isOwn =
        taskId !== undefined &&
        (isTrusted ||
          feedback.some(({ subject, round }) => subject === threadId && round?.taskId === taskId));
      const said = {
        author: author.name,
        isTrusted,
        isOwn,
        text: keepEnds(withoutMarker(text), LIMITS.reviewComment / 2),
      };
      comments.push({ threadId, commentId, link: linkOf(url), path, line, ...said });
    }
  return { unresolvedIds: threads.map(({ id }) => id), comments };
}

/** Null if no remote is the pull request's repository. */
async function baseCommitOf(
  scope: ProcessScope,
  { workspace, pullRequest }: Known,
  base: string,
): Promise<string | null> {
  const git = new Git(scope, workspace.path);
  const remote = await remoteAt(git, readAddress(pullRequest.url).path);
  const ref = remote === undefined ? null : await fetchBranch(git, remote, base);
  return ref && git.run('rev-parse', ref);
}

/** Adds to a summary whatever is new behind it: logs, comments, the base's commit. */
export async function lookCloser(
  looking: Looking,
  known: Known,
  summary: Summary,
  readsThreads: boolean,
): Promise<ForgeSighting> {
  const { scope, forge } = looking;
  const { pullRequest, workspace } = known;
  const { runs, stamp: _, ...facts } = summary;
  const seen = { ...facts, at: new Date().toISOString() };
  const checks = checksOf(runs);
  const isCurrent = isOpen(seen) && !isBehind(pullRequest, seen);
  const isNewConflict =
    isCurrent && seen.conflicts && !(pullRequest.conflicts && pullRequest.head === seen.head);
  return {
    ...seen,
    url: pullRequest.url,
    checks: checks.map(({ name, status, url }) => ({ name, status, url })),
    failures: isCurrent ? await newFailures(known, seen.head, checks) : [],
    baseCommit: isNewConflict ? await baseCommitOf(scope, known, seen.base) : null,
    threads:
      isOpen(seen) && readsThreads
        ? await newComments(looking, known, await forge.threads(pullRequest.number))
        : undefined,
    inFolder: seen.state === 'merged' ? await unmergedWork(scope, workspace, pullRequest, seen.head) : null,
  };
}
