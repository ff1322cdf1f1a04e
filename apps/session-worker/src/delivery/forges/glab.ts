import { z } from 'zod';
import type { Dialect } from './dialect.js';
import type { ForgeCheck } from '#events';

const answer = z.object({
  title: z.string(),
  state: z.enum(['opened', 'locked', 'closed', 'merged']),
  draft: z.boolean().optional(),
  head_pipeline: z.object({ status: z.string() }).nullish(),
});

const located = z.object({ web_url: z.string() });

const viewOf = (number: number | string) => ['mr', 'view', String(number), '--output=json'];

export function statusOf(pipeline: string): ForgeCheck['status'] {
  if (pipeline === 'success') return 'passed';
  if (pipeline === 'failed' || pipeline === 'canceled') return 'failed';
  return pipeline === 'skipped' ? 'skipped' : 'pending';
}

export const stateOf = (state: z.output<typeof answer>['state'], draft = false) =>
  state === 'closed' || state === 'merged' ? state : draft ? 'draft' : 'open';

export const glab: Dialect = {
  name: 'the GitLab CLI, `glab` (https://gitlab.com/gitlab-org/cli)',
  hostVariable: 'GITLAB_HOST',
  locate: { args: ['repo', 'view', '--output=json'], read: (given) => located.parse(given).web_url },
  create: ({ title, body, draft, head, source, base }) => ({
    args: [
      'mr',
      'create',
      `--title=${title}`,
      // A description of just "-" would open an editor.
      `--description=${body}\n`,
      `--source-branch=${head}`,
      // Left to itself, glab takes any fork among the remotes for the source.
      ...(source ? [`--head=${source}`] : []),
      ...(base ? [`--target-branch=${base}`] : []),
      ...(draft ? ['--draft'] : []),
      '--yes',
    ],
  }),
  address: /https?:\/\/\S+\/merge_requests\/(\d+)/,
  complaint(stderr) {
    // The cause is padded and wrapped under a heading, after advice that only suits a terminal.
    const cause = stderr
      .replace(/^.*?^ *ERROR *$/ms, '')
      .replace(/\s+/g, ' ')
      .trim();
    return cause.includes('401 Unauthorized') ? `${cause} Run \`glab auth login\`.` : cause;
  },
  async existing(complaint, ask) {
    const number = /already exists for this source branch: !(\d+)/.exec(complaint)?.[1];
    return number && located.parse(await ask(viewOf(number))).web_url;
  },
  // A number alone would be looked up in whichever project the remotes suggest today.
  view: ({ number, url }) => [...viewOf(number), `--repo=${url.replace(/(\/-)?\/merge_requests\/\d+$/, '')}`],
  read(given) {
    const { title, state, draft, head_pipeline: pipeline } = answer.parse(given);
    return {
      title,
      state: stateOf(state, draft),
      checks: pipeline ? [{ name: 'Pipeline', status: statusOf(pipeline.status) }] : [],
    };
  },
};
