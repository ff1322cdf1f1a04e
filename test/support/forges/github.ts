import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildSchema, graphql } from 'graphql';
import { connection, page, route, updatedAt, withLabels } from './rest.js';

const HOST = 'github.test';
const CONCLUSIONS = { passed: 'SUCCESS', failed: 'FAILURE', cancelled: 'CANCELLED', pending: null };

let published;
/** GitHub's own, so a query that it would refuse is refused here. */
function schema() {
  const file = new URL('../../../node_modules/@octokit/graphql-schema/schema.graphql', import.meta.url);
  return (published ??= buildSchema(readFileSync(file, 'utf8'), { assumeValid: true }));
}

const urlOf = ({ project, number }) => `${project.url}/pull/${number}`;

function commitNode({ project, runs }, oid) {
  const nodes = runs
    .filter(({ head }) => head === oid)
    .map(({ id, name, result }) => ({
      __typename: 'CheckRun',
      databaseId: id,
      name,
      status: result === 'pending' ? 'IN_PROGRESS' : 'COMPLETED',
      conclusion: CONCLUSIONS[result],
      detailsUrl: `${project.url}/actions/runs/1/job/${id}`,
      checkSuite: { workflowRun: { event: 'pull_request', workflow: { name: 'CI' } } },
    }));
  return {
    __typename: 'Commit',
    oid,
    statusCheckRollup: nodes.length > 0 ? { contexts: connection(nodes) } : null,
  };
}

const lineThreads = ({ threads }) => threads.filter(({ path }) => path !== null);

const pullRequestNode = (pr) => ({
  id: `PR_${pr.number}`,
  number: pr.number,
  url: urlOf(pr),
  title: pr.title,
  isDraft: pr.isDraft,
  state: pr.state.toUpperCase(),
  headRefName: pr.branch,
  baseRefName: pr.base,
  isCrossRepository: false,
  headRepositoryOwner: { __typename: 'Organization', id: 'O_1', login: 'acme' },
  headRefOid: () => pr.head,
  mergeable: () => (pr.conflicts ? 'CONFLICTING' : 'MERGEABLE'),
  reviewDecision: null,
  updatedAt: updatedAt(pr),
  reviews: connection(pr.threads.flatMap(({ comments }) => comments)),
  latestOpinionatedReviews: connection(pr.review ? [{ state: pr.review.toUpperCase() }] : []),
  reviewThreads: connection(
    lineThreads(pr).map(({ resolved, comments }) => ({
      isResolved: resolved,
      comments: connection(comments.map(({ id }) => ({ id: `PRRC_${id}` }))),
    })),
  ),
  commits: (range) => connection([{ commit: commitNode(pr, pr.head) }])(range),
});

function notFound(what) {
  throw Object.assign(new Error(`Could not resolve to a ${what}.`), { type: 'NOT_FOUND' });
}

const repositoryNode = (project) => ({
  id: `R_${project.id}`,
  databaseId: project.id,
  name: `app${project.id}`,
  url: project.url,
  parent: null,
  hasIssuesEnabled: true,
  hasWikiEnabled: false,
  viewerPermission: 'ADMIN',
  isPrivate: false,
  mergeCommitAllowed: true,
  rebaseMergeAllowed: true,
  squashMergeAllowed: true,
  owner: { __typename: 'Organization', id: 'O_1', login: 'acme' },
  sshUrl: `git@${HOST}:${project.path}.git`,
  defaultBranchRef: { name: 'main' },
  object: ({ oid }) =>
    commitNode(
      project.pullRequests.find(({ head }) => head === oid),
      oid,
    ),
  pullRequest: ({ number }) => pullRequestNode(project.pullRequest(number) ?? notFound('PullRequest')),
  pullRequests: ({ headRefName, states, ...range }) =>
    connection(
      project.pullRequests
        .filter(
          ({ branch, state }) => branch === headRefName && (states?.includes(state.toUpperCase()) ?? true),
        )
        .map(pullRequestNode),
    )(range),
});

async function query({ query: source, variables: variableValues }, project) {
  const rootValue = {
    viewer: { login: 'owner' },
    repository: () => repositoryNode(project ?? notFound('Repository')),
    createPullRequest: ({ input: { title, body, draft, headRefName: branch, baseRefName: base } }) => ({
      pullRequest: pullRequestNode(project.open({ title, body, isDraft: draft, branch, base })),
    }),
  };
  const { data, errors } = await graphql({ schema: schema(), source, variableValues, rootValue });
  return [
    200,
    { data, errors: errors?.map(({ message, originalError }) => ({ message, type: originalError?.type })) },
  ];
}

function answer({ call, url, body, project, access }) {
  const written = ({ id, author, text }) => ({
    id,
    user: { login: author },
    body: text,
    html_url: `${project.url}#r${id}`,
  });
  const issueOf = (each) => ({
    ...written({ ...each, id: each.number, text: each.body }),
    number: each.number,
    title: each.title,
    state: each.isOpen ? 'open' : 'closed',
    html_url: `${project.url}/issues/${each.number}`,
  });
  const issue = (number) => project.issues.find((each) => each.number === Number(number));
  const pr = (number) => project.pullRequest(number);
  const reviews = (number) => pr(number).threads.filter(({ path }) => path === null);
  const REPOSITORY = '/api/v3/repos/acme/app\\d+';
  return route(
    call,
    {
      'POST /api/graphql': () => query(body, project),
      'GET /api/v3/meta': () => [200, { installed_version: '3.18.0' }],
      [`GET ${REPOSITORY}/issues`]: () => page(withLabels(project, url).map(issueOf), url),
      [`GET ${REPOSITORY}/issues/*`]: (number) => issue(number) && [200, issueOf(issue(number))],
      [`GET ${REPOSITORY}/issues/*/comments`]: (number) =>
        page(
          (issue(number)?.comments ?? reviews(number).flatMap(({ comments }) => comments.slice(1))).map(
            written,
          ),
          url,
        ),
      [`POST ${REPOSITORY}/issues/*/comments`]: (number) => [
        201,
        pr(number).comment(
          'owner',
          body.body,
          reviews(number).find(({ id }) => body.body.includes(`-${id})`)),
        ),
      ],
      [`GET ${REPOSITORY}/pulls/*`]: (number) => {
        const end = (ref) => ({ ref, repo: { full_name: project.path } });
        const { state, branch, base } = pr(number) ?? {};
        return (
          state && [
            200,
            {
              html_url: urlOf(pr(number)),
              state: state === 'open' ? state : 'closed',
              head: end(branch),
              base: end(base),
            },
          ]
        );
      },
      [`GET ${REPOSITORY}/pulls/*/reviews`]: (number) =>
        page(
          reviews(number).map(({ comments, resolved }) => ({
            ...written(comments[0]),
            state: resolved ? 'DISMISSED' : 'CHANGES_REQUESTED',
          })),
          url,
        ),
      [`GET ${REPOSITORY}/pulls/*/comments`]: (number) =>
        page(
          lineThreads(pr(number)).flatMap(({ id, path, line, comments }) =>
            comments.map((each, at) => ({
              ...written(each),
              node_id: `PRRC_${each.id}`,
              pull_request_review_id: 1,
              path,
              line,
              original_line: line,
              ...(at > 0 && { in_reply_to_id: id }),
            })),
          ),
          url,
        ),
      [`POST ${REPOSITORY}/pulls/*/comments/*/replies`]: (number, threadId) => [
        201,
        pr(number).comment(
          'owner',
          body.body,
          pr(number).threads.find(({ id }) => id === Number(threadId)),
        ),
      ],
      [`PUT ${REPOSITORY}/pulls/*/merge`](number) {
        if (body.sha !== pr(number).head)
          return [409, { message: 'Head branch was modified. Review and try the merge again.' }];
        pr(number).merge();
        return [200, { merged: true }];
      },
      [`GET ${REPOSITORY}/collaborators/*/permission`]: (login) => [
        200,
        { permission: access[login] ?? 'none' },
      ],
      [`GET ${REPOSITORY}/actions/jobs/*/logs`]: (id) => [
        302,
        '',
        { location: `https://${HOST}/logs/app${project.id}/${id}` },
      ],
      'GET /logs/*/*'(_, id) {
        const { log } = project.pullRequests.flatMap(({ runs }) => runs).find((run) => run.id === Number(id));
        const lines = `${log}\n##[error]Process completed with exit code 1.\nPost job cleanup.\nCleaning up orphan processes`;
        return [200, lines.replace(/^/gm, '2027-01-01T00:00:00.0000000Z ')];
      },
    },
    { message: 'Not Found' },
  );
}

export const github = {
  name: 'GitHub',
  program: 'gh',
  host: HOST,
  checkName: (job) => `CI / ${job}`,
  issueUrl: (project, { number }) => `${project.url}/issues/${number}`,
  urlOf,
  listensOn: (folder) => ({ path: join(folder, 'socket') }),
  /** With a socket set, gh sends everything there. */
  login: (socket) => ({
    '.config/gh/config.yml': `version: "1"\nhttp_unix_socket: ${socket}\n`,
    '.config/gh/hosts.yml': `${HOST}:\n  user: owner\n  oauth_token: dummy\n  git_protocol: ssh\n`,
  }),
  signedOut: [401, { message: 'Bad credentials' }],
  rateLimited: (reset) => [
    200,
    { errors: [{ type: 'RATE_LIMITED', message: 'API rate limit exceeded for user ID 1.' }] },
    { 'x-ratelimit-limit': 5000, 'x-ratelimit-remaining': 0, 'x-ratelimit-reset': reset },
  ],
  answer,
};
