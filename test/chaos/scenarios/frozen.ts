import { expect } from 'vitest';
import type { Manifest } from '../../releases/home/frozen-home.js';
import { git } from '../../support/git.js';
import { writeFiles } from '../../support/sandbox.js';
import { isDone, type Scenario } from './scenario.js';

/** Finishes the loop, the plan and the review that a release left under way, and then puts away all that it left. */
export const finishing =
  (manifest: Manifest, left: { workspaces: string[]; parked: string[] }): Scenario =>
  async (job) => {
    const { clients, reprise } = job;
    job.adopt(await clients.get(`/workspaces/${manifest.loopWorkspaceId}`));
    writeFiles(job.dir, { go: '' });
    await clients.post(`/sessions/${manifest.planSessionId}/plan-action`, { action: 'go' });
    await job.completes();
    await job.until(manifest.planSessionId, ({ planStatus }) => planStatus === 'completed');
    await job.until(manifest.reviewSessionId, isDone);
    await job.until(manifest.authorSessionId, isDone);
    for (const id of left.workspaces) await clients.post(`/workspaces/${id}/archive`);
    for (const id of left.parked) await clients.delete(`/parked-requests/${id}`);
    return async () => {
      const { items } = await clients.get(`${job.path}/tasks`);
      expect(items.map(({ status }) => status)).toEqual(['done', 'done', 'done']);
      expect(git(job.dir, 'status', '--short'), 'a file was lost').toContain('?? first.txt');
      const reports = reprise.journal
        .of('prompt')
        .filter(({ text }) => text.includes(manifest.reviewSessionId));
      expect(
        reports.filter(({ text }) => text.startsWith('A review by')).length,
        'a report was doubled',
      ).toBeLessThan(2);
      expect(job.wasRetyped || reports.length > 0, 'a report was lost').toBe(true);
    };
  };
