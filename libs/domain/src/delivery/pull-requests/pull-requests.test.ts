import { expect, it } from 'vitest';
import { alertOf } from '../../overview/alerts/alerts.js';
import { Job } from '../../testing/job.js';
import { PullRequestJob } from '../../testing/pull-request.js';
import { pullRequestDraftOf } from './draft.js';
import { replyTo } from './prompts.js';

function opened(start) {
  const job = new PullRequestJob(start);
  expect(job.run().state).toBe('completed');
  job.look();
  return job;
}

function alertsAfter(job, step) {
  const from = job.events.length;
  step();
  return job.events.slice(from).flatMap((event) => job.read((state) => alertOf(state, event, false)) ?? []);
}

it('tells each change once, however often it is seen', () => {
  const job = opened({ act: false });
  job.failedRuns = { lint: '1' };
  job.comment('t1');

  expect(job.look({ conflicts: true, review: 'changes_requested' })).toEqual([
    'PullRequestChecksChanged',
    'PullRequestCheckFailed',
    'PullRequestConflictChanged',
    'PullRequestCommented',
    'PullRequestReviewChanged',
  ]);
  expect(job.look({ conflicts: true, review: 'changes_requested' })).toEqual([]);
  expect(job.status()).toMatchObject({ needsOwner: true, feedback: Array(3).fill({ status: 'open' }) });
});

it('works on one failure for three rounds, then needs the owner, whose press starts a fourth', () => {
  const job = opened();
  for (const run of ['1', '2', '3', '4']) {
    job.failedRuns = { lint: run };
    job.settle();
  }

  expect(job.dataOf('BranchPushed')).toHaveLength(3);
  expect(job.status()).toMatchObject({
    needsOwner: true,
    feedback: [{ status: 'open', rounds: 3, detail: 'It is still there after 3 rounds with the agent.' }],
  });
  job.do('FeedbackWorkRequested');
  job.run();
  expect(job.dataOf('BranchPushed')).toHaveLength(4);
});

it('counts its rounds toward the job’s limits, and keeps the job’s baseline', () => {
  const job = opened({ limits: { maxIterations: 3 } });
  job.failedRuns = { lint: '1' };

  expect(job.settle()).toMatchObject({ state: 'blocked', reason: 'limit', iteration: 3 });
  expect(job.dataOf('ChecksQueued').filter(({ baseline }) => baseline)).toHaveLength(1);
  expect(job.dataOf('BranchPushed')).toEqual([]);
});

it('pushes nothing that fails the workspace’s checks', () => {
  const job = opened();
  job.failing = ['unit'];
  job.comment('t1');

  expect(job.settle()).toMatchObject({ state: 'blocked', reason: 'stalled' });
  expect(job.dataOf('BranchPushed')).toEqual([]);
});

it('needs the owner when the agent changes nothing about a failure, and tells a thread so', () => {
  const job = opened();
  job.changesFiles = false;
  job.failedRuns = { lint: '1' };
  job.comment('t1');
  job.settle();
  job.settle();

  expect(job.dataOf('FeedbackTaken')).toHaveLength(2);
  expect(job.status()).toMatchObject({
    needsOwner: true,
    feedback: [
      { status: 'open', detail: expect.stringContaining('changed nothing') },
      { status: 'answering' },
    ],
  });
  expect(job.dataOf('FeedbackPushed')[1].reply).toBe(
    'Reprise changed nothing for this. The agent says: Ran them.',
  );
});

it('ignores what the forge says of the head that it has just replaced, but not for ever', () => {
  const job = opened();
  const { head } = job.seen;
  job.comment('t1');
  job.settle();

  job.failedRuns = { late: '1' };
  expect([...job.look({ head, conflicts: true }), ...job.look({ head, conflicts: true })]).toEqual([]);
  job.now += 10 * 60_000;
  expect(job.look({ head })).toContain('PullRequestCheckFailed');
});

it('waits for the other checks before it fixes one, but not for ever', () => {
  const job = opened();
  job.failedRuns = { lint: '1' };
  const checks = [
    { name: 'lint', status: 'failed', url: null },
    { name: 'deploy', status: 'pending', url: null },
  ];
  job.look({ checks });

  expect(job.look({ checks })).toEqual([]);
  job.now += 15 * 60_000;
  expect(job.look({ checks })).toContain('FeedbackTaken');
});

it('drops a task whose thread is resolved before an agent gets to it, and makes another if it is opened again', () => {
  const job = opened();
  job.comment('t1');
  job.look();
  job.look();
  expect(job.look({ threads: { unresolvedIds: [], comments: [] } })).toContain('TaskDeleted');
  expect(job.status().feedback).toEqual([]);
  job.look();
  expect(job.look()).toContain('FeedbackTaken');
});

it('holds a thread in which a stranger wrote for a press on it, even once a maintainer has answered', () => {
  const job = opened();
  job.comment('t1', false);
  job.comment('t1');
  job.settle();

  const [{ id, status }] = job.status().feedback;
  expect([status, job.try('FeedbackWorkRequested').code]).toEqual(['open', 'feedback_not_found']);
  job.do('FeedbackWorkRequested', { ids: [id] });
  expect(job.tasks().at(-1).description).toContain('a (not known to have write access) wrote');
});

it('holds feedback while the workspace has tasks of its own', () => {
  const job = opened();
  job.add('Not for this pull request');
  job.comment('t1');

  expect(job.settle().state).toBe('completed');
  expect(job.status().feedback).toMatchObject([
    { status: 'open', detail: expect.stringContaining('other open tasks') },
  ]);
});

it('starts nothing by itself once the owner has stopped it, and a press takes up the same task', () => {
  const job = opened();
  job.comment('t1');
  job.look();
  job.look();
  job.do('LoopStopRequested');
  job.comment('t2');

  expect(job.settle().state).toBe('stopped');
  job.do('FeedbackWorkRequested');
  expect(job.run().state).toBe('completed');
  expect(job.tasks().filter(({ title }) => title.startsWith('Comment'))).toHaveLength(2);
});

it.each([
  [['uncommitted_changes'], 'uncommitted changes, which would be pushed'],
  [[undefined, 'git_failed'], 'could not be pushed. No. Resume to try again.'],
])('blocks on %s, and a resume goes on', (refusals, detail) => {
  const job = opened();
  job.refusals = [...refusals];
  job.comment('t1');

  expect(job.settle()).toMatchObject({ reason: 'pull_request', detail: expect.stringContaining(detail) });
  job.do('LoopRequested');
  expect(job.run().state).toBe('completed');
});

it('has the agent merge a teammate’s push that conflicts', () => {
  const job = opened();
  job.refusals = [undefined, 'remote_ahead', 'merge_conflict'];
  job.comment('t1');

  expect(job.settle().state).toBe('completed');
  expect(job.tasks()[0]).toMatchObject({
    title: 'Merge what others have pushed to the branch',
    status: 'done',
  });
});

it('pushes nothing to a pull request that was merged meanwhile, and keeps the workspace', () => {
  const job = opened();
  job.comment('t1');
  job.look();
  job.look();
  job.look({ state: 'merged' });

  expect(job.run()).toMatchObject({ state: 'blocked', reason: 'pull_request' });
  expect(job.status().otherWork).toBe('Work is still under way in it.');
  expect(job.view().status).toBe('ready');
});

it('shows each stage on the workspace, and tells it once', () => {
  const job = opened({ act: false });
  const told = (step) => alertsAfter(job, step).map(({ kind, stage }) => [kind, stage, job.view().stage]);

  job.failedRuns = { lint: '1', unit: '2' };
  expect(told(() => job.look())).toEqual([['needs_you', 'ci_failing', 'ci_failing']]);
  job.failedRuns = {};
  expect(told(() => job.look({ review: 'changes_requested' }))).toEqual([
    ['needs_you', 'changes_requested', 'changes_requested'],
  ]);
  expect(told(() => job.look({ review: 'approved' }))).toEqual([['needs_you', 'approved', 'approved']]);
  expect(told(() => job.look({ state: 'merged' }))).toEqual([['completed', 'merged', 'merged']]);
  expect(job.view().status).toBe('archived');
});

it('calls a completed job ready to land, for as long as its files stay as they are', () => {
  const job = new Job(['unit']);
  job.add('Work');
  job.do('LoopRequested');
  job.tree = 't1';

  const alerts = alertsAfter(job, () => job.runLoop(({ taskId }) => void job.claim(taskId)));

  expect(alerts).toMatchObject([{ kind: 'completed', stage: 'ready_to_land' }]);
  job.checkpoint('t2');
  expect(job.view().stage).toBeNull();
});

it('closes only the issues whose tasks are done', () => {
  const job = new Job();
  const issues = ['Done', 'Open'].map((title, number) => ({
    number,
    url: `https://f.test/${title}`,
    taskId: job.add(title),
  }));
  job.claim(issues[0].taskId);
  job.do('LoopRequested', { issues });

  const { body } = job.read((state) => pullRequestDraftOf(state, job.workspaceId));
  expect(body).toContain('- Closes https://f.test/Done\n- See https://f.test/Open');
});

it('lets an agent’s reply mention nobody, and command no forge', () => {
  const summary = 'Done.\n/merge\n@bot merge <!-- reprise x --> ![a](https://x.test)';

  expect(replyTo({ verification: { summary } }, 'abc', null)).toBe(
    'The branch is now at abc, which no check has run on. The agent says: Done. /merge @\u200bbot merge \\<!-- reprise x --> !\\[a](https://x.test)',
  );
});
