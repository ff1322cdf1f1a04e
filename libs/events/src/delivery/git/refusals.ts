export const gitRefusals = {
  not_a_repository: [409, 'The folder is not a git repository. Run `git init` there.'],
  operation_not_found: [404, 'This workspace has no such operation.'],
  operation_running: [409, 'Another git operation is under way in this workspace. Wait for it.'],
  operation_cut: [409, 'It was interrupted. Look at the files and the branch, then try again.'],
  git_failed: [409, 'Git refused. Fix the cause that it names, then try again.'],
  branch_not_checked_out: [409, 'The folder is not on its branch. Check the branch out again.'],
  nothing_to_commit: [409, 'Nothing has changed since the last commit.'],
  nothing_to_merge: [409, 'The base branch already has every commit of this one.'],
  uncommitted_changes: [409, 'The workspace has uncommitted changes. Commit them first.'],
  checkout_dirty: [409, 'Your checkout has uncommitted changes. Commit or stash them first.'],
  base_missing: [
    409,
    'The workspace has no base branch: it began on a detached HEAD, or the branch is gone. Merge by hand.',
  ],
  base_not_checked_out: [409, 'Your checkout is not on the base branch. Switch to it first.'],
  ignored_files_in_the_way: [409, 'The merge would overwrite these ignored files. Move them first.'],
  merge_conflict: [
    409,
    'The two branches conflict, so nothing was changed. Hand the conflict to the agent, or merge by hand.',
  ],
  hooks_changed: [
    409,
    'Git would run these files outside the sandbox, and they changed inside it. Read them, then accept them.',
  ],
  conflict_markers: [409, 'These files have conflict markers. Resolve them, or commit them as they are.'],
  branch_moved: [409, 'The branch changed while the merge was being made, so nothing was merged. Try again.'],
  remote_ahead: [
    409,
    'The remote has commits on this branch that the workspace lacks. Pull them, then push.',
  ],
  unpushed_commits: [409, 'The branch has commits that are not on the remote.'],
  remote_rewritten: [
    409,
    'Someone has rewritten the branch on the remote. Reset the workspace’s branch to it, or Pull to keep both histories.',
  ],
  remote_branch_missing: [409, 'The remote has no such branch, so there is nothing to pull. Push first.'],
  submodule_not_pushed: [
    409,
    'The branch records a commit of a submodule that no remote has. Push that first.',
  ],
  fast_forward_only: [
    409,
    'The branches have diverged, and your git allows only fast-forwards (`merge.ff` or the branch’s `mergeOptions`). Rebase by hand, or change that setting.',
  ],
  remote_missing: [409, 'The repository has no remote. Add one with `git remote add origin URL`.'],
} as const;
