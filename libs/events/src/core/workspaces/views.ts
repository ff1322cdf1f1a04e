import { z } from 'zod';
import { name, path, time, title } from '../../engine/fields.js';
import { agentSettings } from '../agents/settings.js';
import { toolKind } from '../agents/tools.js';
import { usage } from '../agents/usage.js';
import { landingView } from './landing.js';
import { checking, proof, unacceptedChanges } from './proof.js';
import { pullRequestLink } from './pull-request-link.js';
import { recipe } from './recipe.js';
import { repositoryFileView } from './repository-file.js';
import { hostSandbox } from './sandbox.js';
import { deliveryStage } from './stage.js';

export const isolation = z.enum(['worktree', 'none']);

export const survivor = z.object({ pid: z.int(), command: z.string() });
export type Survivor = z.infer<typeof survivor>;

const removalChoice = z.enum(['archive', 'unarchive', 'restore', 'purge', 'delete']);
export type RemovalChoice = z.infer<typeof removalChoice>;

/** A rule of Reprise's own threw. No turn, check or setup starts in the workspace until it is retried. */
export const workspaceFault = z.object({
  during: z.enum(['admission', 'observation', 'recovery', 'loop', 'schedule']),
  error: z.string(),
  time,
});
export type WorkspaceFault = z.infer<typeof workspaceFault>;

/** Why the host cannot use a workspace's folder. No work starts there until the cause is gone. */
export const folderProblem = z.object({
  code: z.enum(['folder_taken', 'folder_missing', 'home_moved', 'repository_missing']),
  detail: z.string(),
});
export type FolderProblem = z.infer<typeof folderProblem>;

export const workspaceView = z.object({
  id: z.string(),
  name: z.string(),
  /** The repository, or with no worktree, the folder that the owner named. */
  path: z.string(),
  /** The folder that the owner named, from the repository's root. Null if that was the root. */
  subfolder: z.string().nullable(),
  /** Where agents work: the worktree, or that folder itself. */
  dir: z.string(),
  isolation,
  branch: z.string().nullable(),
  baseBranch: z.string().nullable(),
  host: z.string(),
  /** The first of its ten ports on that host. Null until the host has found them, and once it is purged. */
  port: z.int().nullable(),
  status: z.enum(['preparing', 'ready', 'failed', 'unavailable', 'archived', 'purged']),
  failure: z.object({ error: z.string(), output: z.string() }).nullable(),
  fault: workspaceFault.nullable(),
  folderProblem: folderProblem.nullable(),
  warnings: z.array(z.string()),
  settings: agentSettings,
  ...recipe.required().shape,
  /** Null until a check has run. */
  proof: proof.nullable(),
  /** Set while checks run or wait to. */
  checking: checking.nullable(),
  unaccepted: unacceptedChanges.nullable(),
  /** Kinds of tool that the owner answered with `always`. */
  grants: z.array(toolKind),
  /** Processes that could not be killed. They block the workspace until dismissed. */
  survivors: z.array(survivor),
  currentSessionId: z.string().nullable(),
  /** The session that a review would report to: the current one, reviews aside. */
  authorSessionId: z.string().nullable(),
  /** Set for a sub-agent's workspace. */
  rootSessionId: z.string().nullable(),
  /** Set for a lane: the workspace whose job it works for. Lists leave lanes out. */
  jobId: z.string().nullable(),
  /** Its latest landing. */
  landing: landingView.nullable(),
  /** Its latest commit, push, rewind or the like. */
  lastOperationId: z.string().nullable(),
  canUndoRewind: z.boolean(),
  /** The last rewind was undone, so the next undo redoes it. */
  undoWouldRedo: z.boolean(),
  /** Why the latest checkpoint could not be saved. */
  checkpointError: z.string().nullable(),
  /** The ways to put it away or bring it back. */
  removalChoices: z.array(removalChoice),
  pullRequest: pullRequestLink.nullable(),
  /** Whether failed checks, review comments and conflicts of its pull request start an agent by themselves. */
  actsOnPullRequest: z.boolean(),
  stage: deliveryStage.nullable(),
  /** Of all its sessions. */
  usage,
  createdAt: time,
});
export type WorkspaceView = z.infer<typeof workspaceView>;

/** Where a workspace is now. */
export const workspacePlace = workspaceView
  .pick({ path: true, dir: true })
  .extend({ workspaceId: z.string() });
export type WorkspacePlace = z.infer<typeof workspacePlace>;

/** What a host found where the owner said that a workspace has gone. Others may have moved with it. */
export const foundPlaces = z.object({ places: z.array(workspacePlace), problem: z.string().nullable() });
export type FoundPlaces = z.infer<typeof foundPlaces>;

export const folderQuery = z.object({
  path,
  host: name.optional(),
  baseBranch: title.optional(),
  isolation: isolation.optional(),
});
export type FolderQuery = z.infer<typeof folderQuery>;

/** What a host sees at a path. */
export const folderView = z.object({
  /** Absolute, with symlinks resolved. */
  path: z.string(),
  /** Why no workspace can be made here, naming the field at fault. */
  problem: z.string().nullable(),
  repository: z
    .object({
      root: z.string(),
      /** Null on a detached HEAD. */
      branch: z.string().nullable(),
      /** Null before the first commit. */
      baseCommit: z.string().nullable(),
      hasUncommittedChanges: z.boolean(),
      /** The folder, from the root. Null for the root itself. */
      subfolder: z.string().nullable(),
      /** Set if the base's upstream, as last fetched, has commits that the base lacks. */
      behind: z.object({ upstream: z.string(), commits: z.int() }).nullable(),
      /** Commits of the base that its upstream lacks. A pull request from here would have them. */
      unpushed: z.int(),
      /** Branches, here or on a remote, that may be in the way of a new one. */
      takenBranches: z.array(z.string()),
    })
    .nullable(),
  /** Its reprise.json, if it has one. */
  file: repositoryFileView.nullable(),
  /** What an approved reprise.json says, else the last workspace's choices here, else guesses from its files. */
  suggested: recipe,
  sandbox: hostSandbox,
});
export type FolderView = z.infer<typeof folderView>;
