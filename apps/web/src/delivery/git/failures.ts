import type { OperationView } from '#events';

/** A failure is still shown long after, so it says what failed. */
export const FAILED: Record<OperationView['kind'], string> = {
  commit: 'The commit failed.',
  sweep: 'What was left could not be committed.',
  catchUp: 'The lane could not take in its job’s branch.',
  push: 'The push failed.',
  update: 'The update failed.',
  merge: 'The merge failed.',
  land: 'The branch was not queued to land.',
  pullRequest: 'The pull request was not opened.',
  forgeMerge: 'The pull request was not merged.',
  rewind: 'The rewind failed.',
  purge: 'The purge failed.',
  delete: 'The deletion failed.',
};
