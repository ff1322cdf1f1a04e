import { z } from 'zod';
import { time } from '../../engine/fields.js';

export const gitStatusView = z.object({
  /** What the folder has checked out. Null on a detached HEAD. */
  branch: z.string().nullable(),
  /** Files that differ from the last commit, untracked ones included. */
  uncommitted: z.int(),
  /** Commits that the base branch lacks, and that it has and this one lacks. Null without a base branch. */
  ahead: z.int().nullable(),
  behind: z.int().nullable(),
  /** What a local merge would add to the base branch. `commits` counts all of it, a merge commit too. */
  merge: z.object({ commits: z.int(), mergeCommit: z.boolean() }).nullable(),
  /** Where a push would go. */
  remote: z.string().nullable(),
  /** Commits that the remote lacks. Null if the branch was never pushed. */
  unpushed: z.int().nullable(),
  /** Commits that the remote had on this branch at the last fetch, and that this one lacks. */
  unpulled: z.int().nullable(),
  /** Why no pull request can be opened, and what to install or set up. */
  pullRequestProblem: z.string().nullable(),
});
export type GitStatusView = z.infer<typeof gitStatusView>;

/** What an update merges: the base branch, unless it is the remote's copy of the workspace's own. */
export const updateSource = z.enum(['base', 'remote']);

export const mergeMethod = z.enum(['merge', 'squash', 'rebase']);
export type MergeMethod = z.infer<typeof mergeMethod>;

/** The step is automatic: what is left is committed, and must be this tree, if any. */
const proven = z.object({ tree: z.string().nullable() }).optional();

/** Work on a workspace's files or branch that the owner asked for. */
export const operationAction = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('commit'), message: z.string(), allowConflictMarkers: z.boolean().optional() }),
  /** Commits what is left, if anything is. */
  z.object({ kind: z.literal('sweep') }),
  /** Fast-forwards a lane to its job's branch. */
  z.object({ kind: z.literal('catchUp') }),
  z.object({ kind: z.literal('push'), proven }),
  z.object({
    kind: z.literal('update'),
    from: updateSource.optional(),
    /** A loop's own. The remote must still have `pushed`, and unless `isAhead` all that the branch has. */
    automatic: z.object({ pushed: z.string().nullable(), isAhead: z.boolean() }).optional(),
  }),
  z.object({ kind: z.literal('merge') }),
  /** Queues the branch. */
  z.object({ kind: z.literal('land'), squash: z.boolean(), proven }),
  z.object({
    kind: z.literal('pullRequest'),
    title: z.string(),
    body: z.string(),
    draft: z.boolean(),
    proven,
  }),
  z.object({ kind: z.literal('forgeMerge'), head: z.string(), method: mergeMethod }),
  z.object({
    kind: z.literal('rewind'),
    tree: z.string(),
    /** With none, it undoes the last rewind, or with `redo` the last undo. */
    turnId: z.string().nullable(),
    redo: z.boolean().optional(),
    /** What that rewind or undo left. Whatever differs from it now is later work. */
    since: z.string().optional(),
    force: z.boolean().optional(),
  }),
  z.object({ kind: z.literal('purge'), force: z.boolean() }),
  z.object({ kind: z.literal('delete'), deleteBranch: z.boolean() }),
]);
export type OperationAction = z.infer<typeof operationAction>;

export const operationView = z.object({
  id: z.string(),
  kind: z.enum(operationAction.options.map(({ shape }) => shape.kind.value)),
  status: z.enum(['queued', 'running', 'done', 'failed']),
  /** What it did or why it failed, as a sentence. */
  detail: z.string().nullable(),
  /** The refusal's code, if it failed. */
  code: z.string().nullable(),
  /** Up to a hundred files that conflict, have conflict markers, cannot be saved, or were left alone by a rewind. */
  files: z.array(z.string()),
  createdAt: time,
});
export type OperationView = z.infer<typeof operationView>;

/** The files that had changed. */
export const acceptedHooks = z.object({ files: z.array(z.string()) });
