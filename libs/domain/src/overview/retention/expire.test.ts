import { expect, it } from 'vitest';
import { Job } from '../../testing/job.js';
import { expireCheckpoints } from './expire.js';

it('gives up no tree that a diff, a baseline, evidence or a restore needs', () => {
  const job = new Job(['unit']);
  const { workspaceId } = job;
  job.checkpoint('baseline');
  job.given({ type: 'ChecksQueued', data: { workspaceId, baseline: true } });
  job.runChecks();
  job.checkpoint('evidence');
  job.claim(job.add('Work'));
  job.runChecks();
  const of = { workspaceId, operationId: job.do('WorkspacePurgeRequested').id };
  job.admit();
  job.given(
    { type: 'FilesSecured', data: { ...of, tree: 'purged', tip: 'c' } },
    { type: 'WorkspacePurged', data: { ...of, warning: null } },
  );
  job.checkpoint('spare');
  job.checkpoint('last');

  const trees = ['t0', 'baseline', 'evidence', 'purged', 'spare', 'last'];
  expect(job.observe((state) => expireCheckpoints(state, workspaceId, trees)).result).toEqual(['spare']);
});
