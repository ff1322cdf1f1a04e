import { z } from 'zod';
import type { Dialect } from './dialect.js';
import type { ForgeCheck } from '#events';

/** A check run has a name and a conclusion, which is empty while it runs; an older commit status has a context and a state. */
const check = z
  .object({ name: z.string(), context: z.string(), conclusion: z.string(), state: z.string() })
  .partial();

const answer = z.object({
  title: z.string(),
  state: z.enum(['OPEN', 'CLOSED', 'MERGED']),
  isDraft: z.boolean(),
  statusCheckRollup: z.array(check).nullable(),
});

const STATES = { OPEN: 'open', CLOSED: 'closed', MERGED: 'merged' } as const;

export function statusOf(result = ''): ForgeCheck['status'] {
  if (['', 'PENDING', 'EXPECTED', 'STALE'].includes(result)) return 'pending';
  if (['SKIPPED', 'NEUTRAL'].includes(result)) return 'skipped';
  return result === 'SUCCESS' ? 'passed' : 'failed';
}

export const stateOf = (state: keyof typeof STATES, isDraft: boolean) =>
  state === 'OPEN' && isDraft ? 'draft' : STATES[state];

export const gh: Dialect = {
  name: 'the GitHub CLI, `gh` (https://cli.github.com)',
  hostVariable: 'GH_HOST',
  locate: {
    args: ['repo', 'view', '--json=url'],
    read: (given) => z.object({ url: z.string() }).parse(given).url,
  },
  create: ({ title, body, draft, head, source, base }) => ({
    args: [
      'pr',
      'create',
      `--title=${title}`,
      '--body-file=-',
      // `--head` names a branch of the target repository. Without it, gh finds the fork that was pushed to.
      ...(source ? [] : [`--head=${head}`]),
      ...(base ? [`--base=${base}`] : []),
      ...(draft ? ['--draft'] : []),
    ],
    input: body,
  }),
  address: /https?:\/\/\S+\/pull\/(\d+)/,
  complaint: (stderr) => stderr.trim(),
  existing: async (complaint) => /already exists:\s+(\S+)/.exec(complaint)?.[1],
  view: ({ url }) => ['pr', 'view', url, `--json=${Object.keys(answer.shape).join()}`],
  read(given) {
    const { title, state, isDraft, statusCheckRollup } = answer.parse(given);
    return {
      title,
      state: stateOf(state, isDraft),
      checks: (statusCheckRollup ?? []).map((each) => ({
        name: each.name ?? each.context ?? '',
        status: statusOf(each.conclusion ?? each.state),
      })),
    };
  },
};
