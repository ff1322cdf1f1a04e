import { execa } from 'execa';
import type { Job } from '../job.js';

/** Runs what the job's check demands in a folder, with no help from Reprise. */
export const passesIn = async (job: Job, cwd: string): Promise<boolean> =>
  !(await execa('sh', ['-c', job.demand], { cwd, reject: false })).failed;

/** Those of a repository's commits or trees on which the job's check fails. */
export async function failingAmong(job: Job, repository: string, objects: string[]): Promise<string[]> {
  const failing: string[] = [];
  for (const object of new Set(objects)) {
    const cwd = job.reprise.sandbox.folder();
    const env = { GIT_CONFIG_GLOBAL: '/dev/null', GIT_INDEX_FILE: `${cwd}.index`, GIT_WORK_TREE: cwd };
    await execa('git', ['read-tree', '--reset', '-u', object], { cwd: repository, env });
    if (!(await passesIn(job, cwd))) failing.push(object);
  }
  return failing;
}
