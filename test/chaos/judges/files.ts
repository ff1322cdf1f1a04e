import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { git } from '../../support/git.js';
import type { Job } from '../job.js';

/** The folder holds each file that an agent noted, and each of the owner's, with the job's token. */
export function expectFilesIn(job: Job, folder: string, owners: string[] = []): void {
  const isThere = (path: string) => existsSync(path) && readFileSync(path, 'utf8').trim() === job.token;
  expect(
    [...job.records.read('files'), ...owners].filter((file) => !isThere(join(folder, file))),
    'a file was lost',
  ).toEqual([]);
}

/** The same of a branch. */
export function expectFilesOn(job: Job, branch: string, repository = job.source): void {
  const folder = job.reprise.sandbox.folder();
  git(folder, 'clone', '--quiet', '--branch', branch, repository, '.');
  expectFilesIn(job, folder);
}

/** Some branch of the owner's repository still leads to each commit that an agent noted. */
export function expectCommitsKept(job: Job): void {
  const kept = git(job.source, 'rev-list', '--branches');
  expect(
    job.records.read('commits').filter((commit) => !kept.includes(commit)),
    'a commit was lost',
  ).toEqual([]);
}
