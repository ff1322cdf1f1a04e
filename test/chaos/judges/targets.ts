import { expect } from 'vitest';
import { git } from '../../support/git.js';
import type { Job } from '../job.js';
import { failingAmong } from './trees.js';

const linesOf = (text: string) => text.split('\n').filter(Boolean);

/** By the reflog, which has every commit that the branch has ever pointed at. */
export async function expectAlwaysGreen(job: Job, branch: string, repository = job.source): Promise<void> {
  const tips = linesOf(git(repository, 'reflog', '--format=%H', `refs/heads/${branch}`));
  expect(tips, `${branch} has no reflog`).not.toEqual([]);
  expect(await failingAmong(job, repository, tips), 'the target pointed at a failing commit').toEqual([]);
  expect(git(repository, 'rev-list', ...tips, '--not', branch), 'the target lost a commit').toBe('');
}

/** The branch gained each of the agents' files once, and no agent was given a task that had landed. */
export function expectLandedOnce(job: Job, branch: string, repository = job.source): void {
  const options = ['--first-parent', '-m', '--no-renames', '--diff-filter=A', '--name-only', '--format='];
  const added = linesOf(git(repository, 'log', ...options, branch));
  const twice = added.filter((file, index) => added.indexOf(file) !== index);
  expect([...twice, ...job.records.read('repeats')], 'something landed twice').toEqual([]);
}
