import { buildSchema, graphql } from 'graphql';
import { connection, page, route, updatedAt, withLabels } from './rest.js';

const HOST = 'gitlab.test';
const USERS = ['owner', 'maintainer', 'reader', 'stranger', 'review-bot'];
const LEVELS = { admin: 50, write: 30, read: 20 };

/** The part of GitLab's schema that Reprise uses. */
const SCHEMA = buildSchema(`
  enum CiJobStatus { FAILED }
  type CiJob { id: ID, name: String, allowFailure: Boolean!, webPath: String }
  type CiJobConnection { nodes: [CiJob] }
  type Pipeline { id: ID!, status: String!, path: String, project: Project, jobs(statuses: [CiJobStatus!], retried: Boolean): CiJobConnection }
  type Interaction { reviewState: String }
  type User { username: String!, mergeRequestInteraction: Interaction }
  type UserConnection { nodes: [User] }
  type MergeRequest {
    iid: String!, title: String!, state: String!, draft: Boolean!, diffHeadSha: String, targetBranch: String!
    mergeStatusEnum: String, approved: Boolean!, updatedAt: String!, userNotesCount: Int, resolvedDiscussionsCount: Int
    approvedBy: UserConnection, reviewers: UserConnection, headPipeline: Pipeline
  }
  type MergeRequestConnection { nodes: [MergeRequest] }
  type Project { fullPath: ID!, mergeRequests(iids: [String!]): MergeRequestConnection }
  type Query { project(fullPath: ID!): Project }
`);

const urlOf = ({ project, number }) => `${project.url}/-/merge_requests/${number}`;
const issueUrl = (project, { number }) => `${project.url}/-/issues/${number}`;
const user = (username) => ({ id: USERS.indexOf(username) + 1, username });
const stateOf = ({ state }) => (state === 'open' ? 'opened' : state);

function pipelineNode({ project, runs, head }) {
  const latest = [...new Map(runs.filter((run) => run.head === head).map((run) => [run.name, run])).values()];
  const statuses = { pending: 'RUNNING', failed: 'FAILED', cancelled: 'CANCELED', passed: 'SUCCESS' };
  const [, status] =
    Object.entries(statuses).find(([result]) => latest.some((run) => run.result === result)) ?? [];
  const jobs = latest
    .filter(({ result }) => result === 'failed')
    .map(({ id, name }) => ({
      id: `gid://gitlab/Ci::Build/${id}`,
      name,
      allowFailure: false,
      webPath: `/${project.path}/-/jobs/${id}`,
    }));
  const id = runs.find((run) => run.head === head)?.id;
  const place = { path: `/${project.path}/-/pipelines/${id}`, project: { fullPath: project.path } };
  return status && { id: `gid://gitlab/Ci::Pipeline/${id}`, status, ...place, jobs: connection(jobs) };
}

const mergeRequestNode = (pr) => ({
  iid: pr.number,
  title: pr.title,
  state: stateOf(pr),
  draft: pr.isDraft,
  diffHeadSha: pr.head,
  targetBranch: pr.base,
  mergeStatusEnum: pr.conflicts ? 'CANNOT_BE_MERGED' : 'CAN_BE_MERGED',
  approved: true,
  updatedAt: updatedAt(pr),
  userNotesCount: pr.threads.flatMap(({ comments }) => comments).length,
  resolvedDiscussionsCount: pr.threads.filter(({ resolved }) => resolved).length,
  approvedBy: connection(pr.review === 'approved' ? [user('maintainer')] : []),
  reviewers: connection([
    {
      mergeRequestInteraction: {
        reviewState: pr.review === 'changes_requested' ? 'REQUESTED_CHANGES' : 'UNREVIEWED',
      },
    },
  ]),
  headPipeline: pipelineNode(pr),
});

async function query({ query: source, variables: variableValues }, project) {
  const mergeRequests = ({ iids }) => ({
    nodes: iids.flatMap((iid) => project.pullRequest(iid) ?? []).map(mergeRequestNode),
  });
  return [
    200,
    await graphql({
      schema: SCHEMA,
      source,
      variableValues,
      rootValue: { project: project && { mergeRequests } },
    }),
  ];
}

const noteOf = ({ id, author, text }) => ({ id, body: text, author: user(author), system: false });

function answer({ call, url, body, project, access }) {
  const pr = (number) => project.pullRequest(number);
  const issue = (number) => project.issues.find((each) => each.number === Number(number));
  const issueOf = (each) => ({
    iid: each.number,
    title: each.title,
    description: each.body,
    author: user(each.author),
    state: each.isOpen ? 'opened' : 'closed',
    web_url: issueUrl(project, each),
  });
  const mergeRequestOf = (each) => ({
    id: each.number,
    iid: each.number,
    title: each.title,
    state: stateOf(each),
    draft: each.isDraft,
    web_url: urlOf(each),
    source_branch: each.branch,
    target_branch: each.base,
    project_id: project.id,
    source_project_id: project.id,
  });
  const PROJECT = '/api/v4/projects/[^/]+';
  return route(
    call,
    {
      'POST /api/graphql/?': () => query(body, project),
      [`GET ${PROJECT}`]: () =>
        project && [
          200,
          {
            id: project.id,
            path_with_namespace: project.path,
            web_url: project.url,
            default_branch: 'main',
            merge_requests_enabled: true,
            merge_requests_access_level: 'enabled',
            http_url_to_repo: `${project.url}.git`,
          },
        ],
      [`GET ${PROJECT}/issues`]: () => page(withLabels(project, url).map(issueOf), url),
      [`GET ${PROJECT}/issues/*`]: (number) => issue(number) && [200, issueOf(issue(number))],
      [`GET ${PROJECT}/issues/*/notes`]: (number) => page(issue(number).comments.map(noteOf), url),
      [`POST ${PROJECT}/merge_requests`]() {
        const { title, description, source_branch: branch, target_branch: base } = body;
        const opened = project.open({
          title,
          body: description,
          branch,
          base,
          isDraft: title.startsWith('Draft:'),
        });
        const other = project.pullRequests.findLast((each) => each.branch === branch);
        return opened
          ? [201, mergeRequestOf(opened)]
          : [
              409,
              {
                message: [
                  `Another open merge request already exists for this source branch: !${other.number}`,
                ],
              },
            ];
      },
      [`GET ${PROJECT}/merge_requests/*`]: (number) => pr(number) && [200, mergeRequestOf(pr(number))],
      [`GET ${PROJECT}/merge_requests/*/discussions`]: (number) =>
        page(
          pr(number).threads.map(({ id, path, line, resolved, comments }) => ({
            id: `d${id}`,
            notes: comments.map((each) => ({
              ...noteOf(each),
              resolvable: true,
              resolved,
              position: path && { new_path: path, new_line: line },
            })),
          })),
          url,
        ),
      [`POST ${PROJECT}/merge_requests/*/discussions/*/notes`]: (number, threadId) => [
        201,
        pr(number).comment(
          'owner',
          body.body,
          pr(number).threads.find(({ id }) => `d${id}` === threadId),
        ),
      ],
      [`PUT ${PROJECT}/merge_requests/*/merge`](number) {
        if (body.sha !== pr(number).head)
          return [409, { message: 'SHA does not match HEAD of source branch' }];
        pr(number).merge();
        return [200, mergeRequestOf(pr(number))];
      },
      [`GET ${PROJECT}/members/all/*`](id) {
        const level = LEVELS[access[USERS[id - 1]]];
        return level && [200, { access_level: level }];
      },
      [`GET ${PROJECT}/jobs/*/trace`](id) {
        const { log } = project.pullRequests.flatMap(({ runs }) => runs).find((run) => run.id === Number(id));
        const cleanUp =
          'section_start:1:cleanup_file_variables\r\x1b[0KCleaning up project directory\nsection_end:1:cleanup_file_variables\r\x1b[0K';
        return [200, `${log}\n${cleanUp}\x1b[31;1mERROR: Job failed: exit code 1\n\x1b[0;m`];
      },
    },
    { message: '404 Not found' },
  );
}

export const gitlab = {
  name: 'GitLab',
  program: 'glab',
  host: HOST,
  checkName: (job) => job,
  issueUrl,
  urlOf,
  listensOn: () => ({ host: '127.0.0.1', port: 0 }),
  /** It is the default host too, in place of gitlab.com. */
  login: ({ port }) => ({
    '.config/glab-cli/config.yml': `host: ${HOST}\ncheck_update: false\ntelemetry: false\nhosts:\n  ${HOST}:\n    token: dummy\n    api_host: 127.0.0.1:${port}\n    api_protocol: http\n`,
  }),
  signedOut: [401, { message: '401 Unauthorized' }],
  rateLimited: (reset) => [
    429,
    'Retry later\n',
    { 'ratelimit-limit': 2000, 'ratelimit-remaining': 0, 'ratelimit-reset': reset },
  ],
  answer,
};
