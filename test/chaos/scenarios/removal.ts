import { existsSync } from 'node:fs';
import { expect } from 'vitest';
import { writeFiles } from '../../support/sandbox.js';
import { patiently } from '../clients.js';
import { expectCommitsKept, expectFilesIn } from '../judges/files.js';
import { turnThatCreates, type Scenario } from './scenario.js';

/** A worktree with committed work, uncommitted work and an edit of the owner's is purged, restored and deleted. */
export const removal: Scenario = async (job) => {
  job.useGit();
  await job.open({ setup: 'sleep 0.3', teardown: 'sleep 0.3' });
  await turnThatCreates(job, 'uncommitted', job.creating('committed'), job.committing('Add committed'));
  // No turn's checkpoint has it.
  writeFiles(job.dir, { edited: job.token });

  await job.operate('/purge');
  await job.reaches({ status: 'purged' });
  expect(existsSync(job.dir), 'a purged worktree is left').toBe(false);
  await job.clients.post(`${job.path}/restore`);
  await job.reaches({ status: 'ready' });
  expectFilesIn(job, job.dir, ['edited']);

  await job.clients.delete(`${job.path}?confirm=${encodeURIComponent(job.branch)}`);
  await patiently(async () => expect(await job.clients.find(job.path)).toBeUndefined());
  return async () => {
    expect(existsSync(job.dir), 'a deleted worktree is left').toBe(false);
    expectCommitsKept(job);
    const events = await job.reprise.api.events({ workspaceId: job.id });
    expect(JSON.stringify(events), 'a deleted workspace’s text is in the log').not.toContain(job.token);
  };
};
