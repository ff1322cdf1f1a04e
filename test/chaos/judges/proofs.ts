import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import type { StoredEvent } from '#events';
import type { Job } from '../job.js';
import { failingAmong, passesIn } from './trees.js';

/** The trees on which the log says that a workspace's check passed. */
function passedTrees(log: StoredEvent[], workspaceId: string): string[] {
  const hasPassed = new Map<string, boolean>();
  return log.flatMap((event) => {
    if (event.type === 'CheckRan') hasPassed.set(event.data.checkRunId, event.data.result.passed);
    if (event.type !== 'ChecksFinished' || event.data.workspaceId !== workspaceId) return [];
    return hasPassed.get(event.data.checkRunId) ? (event.data.treeAfter ?? []) : [];
  });
}

/** Runs the check again on whatever Reprise has said that it passed on, in the job and in its lanes. */
export async function expectTrueProofs(job: Job, log: StoredEvent[]): Promise<number> {
  const storeOf = (id: string) => join(job.world.hosts.homeOf(job.host), 'checkpoints', id);
  const lanes = log.flatMap(({ type, data }) =>
    type === 'WorkspaceCreated' && data.jobId === job.id ? data.workspaceId : [],
  );
  const { proof, dir } = await job.view();
  const shown = [...job.proofs.values()].filter(({ passed }) => passed);
  const claims: [repository: string, objects: string[]][] = [
    [storeOf(job.id), [...passedTrees(log, job.id), ...shown.flatMap(({ tree }) => tree ?? [])]],
    [job.source, shown.flatMap(({ commit }) => commit ?? [])],
    ...lanes.map((id): [string, string[]] => [storeOf(id), passedTrees(log, id)]),
  ];
  for (const [repository, objects] of claims)
    expect(await failingAmong(job, repository, objects), 'a proof is false').toEqual([]);
  if (proof?.passed && !proof.stale && existsSync(dir))
    expect(await passesIn(job, dir), 'a proof is false: its folder fails').toBe(true);
  return claims.reduce((sum, [, objects]) => sum + new Set(objects).size, 0);
}
