import { z } from 'zod';
import type { Repository } from './address.js';
import { connection, type ForgeApi } from './api.js';
import { ForgeFailure } from './failure.js';
import type { CheckRun, Summary } from './forge.js';
import { usefulEnd } from './useful-end.js';
import { stateOf, statusOf } from './glab.js';

/** `headPipeline` is null while the latest pipeline is that of an older commit. */
const SUMMARIES = `query ($path: ID!, $iids: [String!]) {
  project(fullPath: $path) {
    mergeRequests(iids: $iids) {
      nodes {
        iid title state draft diffHeadSha targetBranch mergeStatusEnum approved
        updatedAt userNotesCount resolvedDiscussionsCount
        approvedBy { nodes { username } }
        reviewers { nodes { mergeRequestInteraction { reviewState } } }
        headPipeline {
          id status path
          project { fullPath }
          jobs(statuses: [FAILED], retried: false) { nodes { id name allowFailure webPath } }
        }
      }
    }
  }
}`;

const job = z.object({
  id: z.string(),
  name: z.string(),
  allowFailure: z.boolean(),
  webPath: z.string().nullable(),
});
const pipeline = z.object({
  id: z.string(),
  status: z.string(),
  path: z.string(),
  project: z.object({ fullPath: z.string() }),
  jobs: connection(job),
});
const summary = z.object({
  iid: z.string(),
  title: z.string(),
  state: z.enum(['opened', 'locked', 'closed', 'merged']),
  draft: z.boolean(),
  /** Null for a moment, while a new one is prepared. */
  diffHeadSha: z.string().nullable(),
  targetBranch: z.string(),
  mergeStatusEnum: z.string().nullable(),
  approved: z.boolean(),
  updatedAt: z.string(),
  userNotesCount: z.number().nullable(),
  resolvedDiscussionsCount: z.number().nullable(),
  approvedBy: connection(z.unknown()),
  reviewers: connection(
    z.object({ mergeRequestInteraction: z.object({ reviewState: z.string().nullable() }).nullable() }),
  ),
  headPipeline: pipeline.nullable(),
});

export const projectAt = (path: string): string => `projects/${encodeURIComponent(path)}`;

/** The jobs that failed, and the pipeline as one check unless they say all about it. A fork's runs in the fork. */
function runsOf(
  api: ForgeApi,
  host: string,
  { id, status, path, project, jobs }: z.output<typeof pipeline>,
): CheckRun[] {
  const failed = jobs.nodes
    .filter(({ allowFailure }) => !allowFailure)
    .map(({ id: globalId, name, webPath }): CheckRun => {
      const trace = `${projectAt(project.fullPath)}/jobs/${globalId.split('/').at(-1)}/trace`;
      const url = `https://${host}${webPath ?? path}`;
      return {
        id: globalId,
        name,
        url,
        status: 'failed',
        isVerdict: true,
        readLog: async () => usefulEnd(await api.endOf(trace)),
      };
    });
  const judged = { status: statusOf(status.toLowerCase()), isVerdict: status === 'FAILED' };
  const whole = { id, name: 'Pipeline', url: `https://${host}${path}`, ...judged, readLog: async () => '' };
  return failed.length > 0 && whole.status !== 'pending' ? failed : [...failed, whole];
}

/** Where no approval is required, `approved` is true from the start. */
function reviewOf({ reviewers, approved, approvedBy }: z.output<typeof summary>): Summary['review'] {
  if (reviewers.nodes.some((each) => each.mergeRequestInteraction?.reviewState === 'REQUESTED_CHANGES'))
    return 'changes_requested';
  return approved && approvedBy.nodes.length > 0 ? 'approved' : null;
}

const CONFLICTS: Partial<Record<string, boolean>> = { CAN_BE_MERGED: false, CANNOT_BE_MERGED: true };

export async function readSummaries(
  api: ForgeApi,
  { host, path }: Repository,
  numbers: number[],
): Promise<Map<number, Summary | null>> {
  const { project } = await api.graphql(
    SUMMARIES,
    { path, iids: numbers.map(String) },
    z.object({ project: z.object({ mergeRequests: connection(summary) }).nullable() }),
  );
  if (!project)
    throw new ForgeFailure(
      'refused',
      `The project ${path} is gone, or your login cannot see it. See \`glab auth status\`.`,
    );

  const summaries = new Map<number, Summary | null>();
  for (const found of project.mergeRequests.nodes) {
    const {
      iid,
      title,
      state,
      draft,
      diffHeadSha: head,
      targetBranch: base,
      mergeStatusEnum,
      headPipeline,
    } = found;
    const conflicts = CONFLICTS[mergeStatusEnum ?? ''] ?? null;
    // GitLab looks for conflicts only once someone asks for this one merge request.
    if (state === 'opened' && conflicts === null && mergeStatusEnum !== 'CHECKING')
      await api.get(`${projectAt(path)}/merge_requests/${iid}`, z.unknown());
    summaries.set(
      Number(iid),
      head === null
        ? null
        : {
            title,
            state: stateOf(state, draft),
            head,
            base,
            conflicts,
            review: reviewOf(found),
            runs: headPipeline ? runsOf(api, host, headPipeline) : [],
            stamp: JSON.stringify([found.updatedAt, found.userNotesCount, found.resolvedDiscussionsCount]),
          },
    );
  }
  return summaries;
}
