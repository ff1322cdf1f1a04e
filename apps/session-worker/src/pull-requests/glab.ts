import { z } from 'zod';
import type { Dialect } from './dialect.js';

const answer = z.object({
  title: z.string(),
  state: z.enum(['opened', 'locked', 'closed', 'merged']),
  draft: z.boolean().optional(),
  head_pipeline: z.object({ status: z.string() }).nullish(),
});

function statusOf(pipeline: string) {
  if (pipeline === 'success') return 'passed';
  if (pipeline === 'failed' || pipeline === 'canceled') return 'failed';
  return pipeline === 'skipped' ? 'skipped' : 'pending';
}

export const glab: Dialect = {
  name: 'the GitLab CLI, `glab` (https://gitlab.com/gitlab-org/cli)',
  create: ({ title, body, draft, head, base }) => ({
    args: [
      'mr',
      'create',
      `--title=${title}`,
      // A description of just "-" would open an editor.
      `--description=${body}\n`,
      `--source-branch=${head}`,
      ...(base ? [`--target-branch=${base}`] : []),
      ...(draft ? ['--draft'] : []),
      '--yes',
    ],
  }),
  address: /https?:\/\/\S+\/merge_requests\/(\d+)/,
  view: ({ number }) => ['mr', 'view', String(number), '--output=json'],
  read(given) {
    const { title, state, draft, head_pipeline: pipeline } = answer.parse(given);
    return {
      title,
      state: state === 'closed' || state === 'merged' ? state : draft ? 'draft' : 'open',
      checks: pipeline ? [{ name: 'Pipeline', status: statusOf(pipeline.status) }] : [],
    };
  },
};
