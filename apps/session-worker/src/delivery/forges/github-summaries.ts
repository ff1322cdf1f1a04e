import { z } from 'zod';
import { allNodes, connection, type ForgeApi } from './api.js';
import { ForgeFailure } from './failure.js';
import type { CheckRun, Summary } from './forge.js';
import { usefulEnd } from './useful-end.js';
import { stateOf, statusOf } from './gh.js';

const CONTEXTS = `
  pageInfo { hasNextPage endCursor }
  nodes {
    ... on CheckRun { databaseId name conclusion detailsUrl checkSuite { workflowRun { event workflow { name } } } }
    ... on StatusContext { id context state targetUrl description }
  }`;

const SUMMARY = `fragment summary on PullRequest {
  title state isDraft headRefOid baseRefName mergeable reviewDecision updatedAt
  reviews { totalCount }
  latestOpinionatedReviews(first: 100, writersOnly: true) { nodes { state } }
  reviewThreads(last: 100) { totalCount nodes { isResolved } }
  commits(last: 1) { nodes { commit { oid statusCheckRollup { contexts(first: 100) { ${CONTEXTS} } } } } }
}`;

const MORE_CONTEXTS = `query ($owner: String!, $name: String!, $oid: GitObjectID!, $after: String!) {
  repository(owner: $owner, name: $name) {
    object(oid: $oid) { ... on Commit { statusCheckRollup { contexts(first: 100, after: $after) { ${CONTEXTS} } } } }
  }
}`;

const workflowRun = z.object({ event: z.string(), workflow: z.object({ name: z.string() }) });
const context = z.union([
  z.object({
    databaseId: z.number(),
    name: z.string(),
    conclusion: z.string().nullable(),
    detailsUrl: z.string().nullable(),
    checkSuite: z.object({ workflowRun: workflowRun.nullable() }),
  }),
  z.object({
    id: z.string(),
    context: z.string(),
    state: z.string(),
    targetUrl: z.string().nullable(),
    description: z.string().nullable(),
  }),
]);
const rollup = z.object({ contexts: connection(context) });

const summary = z.object({
  title: z.string(),
  state: z.enum(['OPEN', 'CLOSED', 'MERGED']),
  isDraft: z.boolean(),
  headRefOid: z.string(),
  baseRefName: z.string(),
  mergeable: z.string(),
  reviewDecision: z.string().nullable(),
  updatedAt: z.string(),
  reviews: z.unknown(),
  latestOpinionatedReviews: connection(z.object({ state: z.string() })),
  reviewThreads: z.unknown(),
  commits: connection(
    z.object({ commit: z.object({ oid: z.string(), statusCheckRollup: rollup.nullable() }) }),
  ),
});

const checkOutput = z.object({ output: z.record(z.string(), z.unknown()) });

/** The others are of a run that was cancelled, or that awaits an approval. */
const VERDICTS = ['FAILURE', 'ERROR', 'TIMED_OUT', 'STARTUP_FAILURE'];

/** Without a rule that requires a review, GitHub gives no decision. */
function reviewOf({ reviewDecision, latestOpinionatedReviews }: z.output<typeof summary>): Summary['review'] {
  const said = reviewDecision ? [reviewDecision] : latestOpinionatedReviews.nodes.map(({ state }) => state);
  return said.includes('CHANGES_REQUESTED')
    ? 'changes_requested'
    : said.includes('APPROVED')
      ? 'approved'
      : null;
}

function runOf(api: ForgeApi, path: string, each: z.output<typeof context>): CheckRun & { event: string } {
  const judged = (result: string | null) =>
    ({ status: statusOf(result ?? ''), isVerdict: VERDICTS.includes(result ?? '') }) as const;
  if ('context' in each) {
    const { id, context: name, state, targetUrl: url, description } = each;
    return { id, name, url, event: '', ...judged(state), readLog: async () => description ?? '' };
  }
  const { databaseId: id, name, conclusion, detailsUrl: url, checkSuite } = each;
  const { workflow, event = '' } = checkSuite.workflowRun ?? {};
  async function readLog() {
    // A job of GitHub Actions has its check run's id. Other apps write a report.
    if (workflow) return usefulEnd(await api.endOf(`repos/${path}/actions/jobs/${id}/logs`));
    const { output } = await api.get(`repos/${path}/check-runs/${id}`, checkOutput);
    return usefulEnd(
      [output.title, output.summary, output.text].filter((part) => typeof part === 'string').join('\n\n'),
    );
  }
  return {
    id: String(id),
    name: workflow ? `${workflow.name} / ${name}` : name,
    url,
    event,
    ...judged(conclusion),
    readLog,
  };
}

/** A rerun has a higher id. One workflow may also run for the push and for the pull request, and both must pass. */
function latestOf(runs: (CheckRun & { event: string })[]): CheckRun[] {
  const oldestFirst = runs.toSorted((a, b) => Number(a.id) - Number(b.id) || 0);
  return [...new Map(oldestFirst.map((run) => [`${run.name}\n${run.event}`, run])).values()];
}

export async function readSummaries(
  api: ForgeApi,
  path: string,
  numbers: number[],
): Promise<Map<number, Summary>> {
  const [owner, name] = path.split('/');
  const fields = numbers.map((number) => `n${number}: pullRequest(number: ${number}) { ...summary }`);
  const { repository } = await api.graphql(
    `query ($owner: String!, $name: String!) { repository(owner: $owner, name: $name) { ${fields.join(' ')} } } ${SUMMARY}`,
    { owner, name },
    z.object({ repository: z.record(z.string(), summary.nullable()).nullable() }),
  );
  if (!repository)
    throw new ForgeFailure(
      'refused',
      `The repository ${path} is gone, or your login cannot see it. See \`gh auth status\`.`,
    );

  const summaries = new Map<number, Summary>();
  for (const number of numbers) {
    const found = repository[`n${number}`];
    if (!found) continue;
    const { title, state, isDraft, headRefOid: oid, baseRefName: base, mergeable } = found;
    const first = found.commits.nodes.find(({ commit }) => commit.oid === oid)?.commit.statusCheckRollup
      ?.contexts;
    const contexts = await allNodes(first ?? { nodes: [] }, async (after) => {
      const shape = z.object({ repository: z.object({ object: z.object({ statusCheckRollup: rollup }) }) });
      return (await api.graphql(MORE_CONTEXTS, { owner, name, oid, after }, shape)).repository.object
        .statusCheckRollup.contexts;
    });
    summaries.set(number, {
      title,
      state: stateOf(state, isDraft),
      head: oid,
      base,
      review: reviewOf(found),
      conflicts: mergeable === 'UNKNOWN' ? null : mergeable === 'CONFLICTING',
      runs: latestOf(contexts.map((each) => runOf(api, path, each))),
      stamp: JSON.stringify([found.updatedAt, found.reviews, found.reviewThreads]),
    });
  }
  return summaries;
}
