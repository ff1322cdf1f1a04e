import {
  DEFAULT_HOST,
  type FolderView,
  type NewWorkspace,
  type StartingPoint,
  type WorkspaceView,
} from '#events';
import { accept, refuse, type Context, type Decision } from '../../engine/decision.js';
import type { State } from '../../engine/state.js';
import type { HostRow } from '../hosts/projection.js';
import { changeSettings, refuseUnknownAgent } from '../hosts/settings.js';
import { branchFor, collides } from './branch-names.js';
import { refuseRecipe } from './recipe.js';
import { overridden, takeFromFile } from './repository-file.js';
import { workspaceViewOf } from './views.js';

export function slugOf(name: string): string {
  const words = name.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? ['workspace'];
  return Array.from(words.join('-')).slice(0, 48).join('').replace(/-$/, '');
}

type Repository = NonNullable<FolderView['repository']>;

function freeBranch(state: State, name: string, { root, takenBranches }: Repository): string {
  for (let count = 1; ; count++) {
    const branch = branchFor(`${slugOf(name)}${count > 1 ? `-${count}` : ''}`, takenBranches);
    // A workspace that is still preparing has its name, but no branch in git yet.
    if (!collides(branch, takenBranches) && state.find('workspaces', { path: root, branch }).length === 0)
      return branch;
  }
}

function warningsAbout(
  { hasUncommittedChanges, subfolder, behind, branch }: Repository,
  baseBranch?: string,
): string[] {
  return [
    hasUncommittedChanges &&
      baseBranch === undefined &&
      'The checkout had uncommitted changes. They are not in this worktree.',
    subfolder !== null &&
      `The worktree holds the whole repository. The agent is told that the work is in ${subfolder}, but it starts at the root, as do the setup, the checks and all paths.`,
    behind !== null &&
      `${baseBranch ?? branch} was ${behind.commits} commit${behind.commits === 1 ? '' : 's'} behind ${behind.upstream}, and the worktree began from there. Update from base takes in what is missing.`,
  ].filter((warning) => warning !== false);
}

function inWorktree(
  state: State,
  request: NewWorkspace,
  repository: Repository,
  host: HostRow,
  workspaceId: string,
  start: Exclude<StartingPoint, { problem: string }> | undefined,
) {
  return {
    path: repository.root,
    ...(repository.subfolder !== null && { subfolder: repository.subfolder }),
    dir: `${host.worktreesDir}/${slugOf(request.name)}-${workspaceId.slice(0, 8)}`,
    branch: freeBranch(state, request.name, repository),
    baseBranch: request.baseBranch ?? repository.branch,
    baseCommit: repository.baseCommit,
    warnings: warningsAbout(repository, request.baseBranch),
    ...start,
  };
}

const inPlace = ({ path }: FolderView) => ({
  path,
  dir: path,
  branch: null,
  baseBranch: null,
  baseCommit: null,
  warnings: [],
});

/** `folder` is what the host saw at the path, or undefined if the host did not answer. `start` is of an existing branch. */
export function createWorkspace(
  state: State,
  request: NewWorkspace,
  folder: FolderView | undefined,
  { newId }: Context,
  start?: StartingPoint,
): Decision<WorkspaceView> {
  const host = state.get('hosts', request.host ?? DEFAULT_HOST);
  if (!host) return refuse('host_not_found');
  if (!folder) return refuse('host_offline');
  if (folder.problem) return refuse('invalid_request', folder.problem);
  if (start && 'problem' in start) return refuse('invalid_request', start.problem);
  const root = folder.repository?.root;
  const user = start && state.find('workspaces', { path: root, branch: start.branch, purged: false })[0];
  if (user) return refuse('invalid_request', `branch: the workspace “${user.name}” is on ${user.branch}.`);

  const { name, isolation = 'worktree', path: _, baseBranch, host: __, settings: chosen, ...rest } = request;
  const { fileDigest, branch, pullRequest, ...asked } = rest;
  const file = takeFromFile(state, host.id, folder.file);
  if (fileDigest !== undefined && fileDigest !== file.digest) return refuse('repository_file_changed');
  const given = overridden(file.recipe, asked);
  const { copyFiles = [], setup = null, checks = [], protectedPaths = [] } = given;
  // A file that only turns the sandbox on leaves its rules to config.json.
  const inFile = file.recipe.sandbox === true ? folder.sandbox.byDefault || true : file.recipe.sandbox;
  const sandbox = asked.sandbox ?? inFile ?? (folder.sandbox.byDefault || undefined);
  if (sandbox && folder.sandbox.problem)
    return refuse('invalid_request', `sandbox: ${folder.sandbox.problem}`);
  const repository = isolation === 'worktree' ? folder.repository : undefined;
  if (repository === null || repository?.baseCommit === null) {
    const lack = repository
      ? 'has no commit yet. Make one'
      : 'is not a git repository. Run `git init` and commit';
    return refuse(
      'invalid_request',
      `path: ${folder.path} ${lack}, or work in the folder itself with isolation "none".`,
    );
  }

  if ((branch ?? pullRequest) !== undefined) {
    if (!repository || (branch !== undefined && pullRequest !== undefined))
      return refuse('invalid_request', 'branch: give it or pullRequest, not both, and only for a worktree.');
    if (!start) return refuse('host_offline');
  }

  const defaults = { agent: host.defaultAgent, model: null, effort: null, permissionMode: 'ask' } as const;
  const settings = changeSettings(defaults, chosen);
  const workspaceId = newId();
  const place = repository
    ? inWorktree(state, request, repository, host, workspaceId, start)
    : inPlace(folder);
  const recipe = { ...given, copyFiles, setup, checks, protectedPaths, sandbox };
  const warnings = [...file.warnings, ...place.warnings];
  return (
    refuseUnknownAgent(host, settings) ??
    refuseRecipe(recipe, place.path) ??
    accept(
      [
        {
          type: 'WorkspaceCreated',
          data: { workspaceId, name, host: host.id, isolation, settings, recipe, ...place, warnings },
        },
      ],
      (after) => workspaceViewOf(after.must('workspaces', workspaceId)),
    )
  );
}
