import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { AGENT, Job, verified } from '../../testing/job.js';

describe('a claim', () => {
  it('needs a verification only while the loop is on, and never one that failed', () => {
    const job = new Job();
    const [first, second] = [job.add('First'), job.add('Second')];
    expect(job.try('TaskMarkedDone', { taskId: first, verification: verified('not_run') }).code).toBe(
      'verification_failed',
    );
    expect(job.do('TaskMarkedDone', { taskId: first })).toMatchObject({
      status: 'done',
      evidence: 'reported',
    });
    job.do('LoopRequested');
    expect(job.try('TaskMarkedDone', { taskId: second }).code).toBe('verification_required');
    expect(job.try('TaskMarkedDone', { taskId: first })).toMatchObject({ ok: true, types: [] });
  });

  it('fails only on a check that has passed since the loop began, except for finalization', () => {
    const job = new Job(['unit', 'lint']);
    const [first, second, final] = [job.add('First'), job.add('Second'), job.add('[FINAL] All')];
    const verdictOn = (taskId, failing) => {
      job.failing = failing;
      job.claim(taskId);
      job.runChecks();
      return job.task(taskId).status;
    };
    job.failing = ['unit', 'lint'];
    job.do('LoopRequested');
    job.runChecks();
    expect(verdictOn(first, ['unit'])).toBe('done');
    expect(verdictOn(second, ['unit', 'lint'])).toBe('pending');
    expect(job.task(second).failure).toBe('The check “lint” failed with exit code 1.');
    expect(verdictOn(second, ['unit'])).toBe('done');
    expect(verdictOn(final, ['unit'])).toBe('pending');
    expect(verdictOn(final, [])).toBe('done');
  });

  it('counts as only reported when the ratchet excused every check', () => {
    const job = new Job(['unit']);
    const taskId = job.add('First');
    job.failing = ['unit'];
    job.do('LoopRequested');
    job.runChecks();
    job.claim(taskId);
    job.runChecks();
    expect(job.task(taskId)).toMatchObject({ status: 'done', evidence: 'reported' });
  });

  it('is not judged by checks that began before it', () => {
    const job = new Job(['unit']);
    const [first, late] = [job.add('First'), job.add('Late')];
    job.claim(first);
    const finish = job.startChecks();
    job.claim(late);
    finish();
    expect(job.tasks().map(({ status }) => status)).toEqual(['done', 'verifying']);
    job.runChecks();
    expect(job.task(late)).toMatchObject({ status: 'done', evidence: 'checked' });
  });

  it('finds its task by branch and key, and is stale unless it names the tip', () => {
    const job = new Job();
    const taskId = job.add('Ship', { key: 'ship' });
    const statusAfter = (commit) => {
      job.ask('TaskMarkedDone', { branch: 'reprise/job', taskKey: 'ship', commit });
      job.runChecks();
      return job.task(taskId).status;
    };
    expect([statusAfter('1234567'), statusAfter('ABCDEF1')]).toEqual(['pending', 'done']);
  });
});

describe('an agent', () => {
  it('cannot lower the bar of the owner’s task, or of a criterion after grooming', () => {
    const job = new Job();
    const owners = job.add('Owner’s', { isAcceptanceCriterion: true });
    job.do('LoopRequested', { goal: 'Goal' });
    const criterion = job.add('Criterion', { isAcceptanceCriterion: true }, AGENT);
    job.do('TaskChangeRequested', { taskId: criterion, title: 'Sharper criterion' }, AGENT);
    job.do('LoopMarkedReady', {}, AGENT);
    for (const taskId of [owners, criterion]) {
      const changes = [{ title: 'Less' }, { description: 'Optional' }, { isAcceptanceCriterion: false }];
      const codes = changes.map(
        (change) => job.try('TaskChangeRequested', { taskId, ...change }, AGENT).code,
      );
      expect([...codes, job.try('TaskDeletionRequested', { taskId }, AGENT).code]).toEqual(
        Array(4).fill('task_protected'),
      );
    }
  });
});

describe('finalization', () => {
  function finalized() {
    const job = new Job();
    const [work, other, final] = [
      job.add('Work'),
      job.add('Other'),
      job.add('Final', { role: 'finalization' }),
    ];
    job.do('LoopRequested');
    job.runChecks();
    for (const taskId of [work, other, final]) job.claim(taskId);
    return {
      job,
      work,
      final,
      change: (change) => job.do('TaskChangeRequested', { taskId: work, ...change }),
    };
  }

  it.each([
    ['a work task is added', ({ job }) => job.add('More')],
    ['one is deleted', ({ job, work }) => job.do('TaskDeletionRequested', { taskId: work })],
    ['one is renamed', ({ change }) => change({ title: 'New' })],
    ['one is moved', ({ change }) => change({ sortOrder: 1 })],
    ['one is reopened', ({ change }) => change({ status: 'pending' })],
    ['a criterion flag changes', ({ change }) => change({ isAcceptanceCriterion: true })],
    [
      'an instruction arrives',
      ({ job }) => job.do('InstructionRequested', { content: 'Also', clientMessageId: 'm' }),
    ],
    [
      'a check is added',
      ({ job }) => job.do('WorkspaceChangeRequested', { checks: [{ name: 'new', command: 'new' }] }),
    ],
    [
      'a turn’s files cannot be saved',
      ({ job }) =>
        job.given({
          type: 'CheckpointFailed',
          data: { workspaceId: job.workspaceId, turnId: 't', error: 'No.' },
        }),
    ],
    ['the tree changes', ({ job }) => job.checkpoint('t1')],
  ])('reopens and loses its evidence when %s', (_, cause) => {
    const scene = finalized();
    cause(scene);
    expect(scene.job.task(scene.final)).toMatchObject({
      status: 'pending',
      verification: null,
      evidence: null,
    });
  });

  it('stands through an edit that changes nothing', () => {
    const { job, final, change } = finalized();
    change({ title: 'Work', sortOrder: 0, isAcceptanceCriterion: false, status: 'done' });
    job.do('WorkspaceChangeRequested', { checks: [], protectedPaths: [] });
    job.checkpoint();
    expect(job.task(final).status).toBe('done');
  });

  it('stands when the tree changes after the loop has completed', () => {
    const { job, final } = finalized();
    job.advance();
    job.checkpoint('t1');
    expect([job.loop().state, job.task(final).status]).toEqual(['completed', 'done']);
  });
});

it('keeps the order and the finalization rules through any operations', () => {
  const operation = fc.record({
    kind: fc.constantFrom(
      'add',
      'add',
      'addAt',
      'addAfter',
      'addFinal',
      'moveTo',
      'moveAfter',
      'delete',
      'rename',
      'reopen',
      'claim',
      'claim',
      'claimAll',
      'check',
      'failCheck',
    ),
    a: fc.nat(6),
    b: fc.nat(6),
  });
  let finalizations = 0;
  const property = fc.property(fc.array(operation, { minLength: 10, maxLength: 30 }), (operations) => {
    const job = new Job(['unit']);
    let order = [];
    for (const [step, { kind, a, b }] of operations.entries()) {
      const [taskId, otherId] = [order[a % order.length], order[b % order.length]];
      const others = order.filter((id) => id !== taskId);
      const change = (change) => job.do('TaskChangeRequested', { taskId, ...change });
      if (kind === 'add' || !taskId) order.push(job.add('Task'));
      else if (kind === 'addAt') order.splice(b, 0, job.add('Task', { sortOrder: b }));
      else if (kind === 'addAfter')
        order.splice(order.indexOf(taskId) + 1, 0, job.add('Task', { afterTaskId: taskId }));
      else if (kind === 'addFinal')
        order.push(...[job.try('TaskRequested', { title: '[FINAL] All' }).result?.id ?? []].flat());
      else if (kind === 'moveTo') order = change({ sortOrder: b }) && others.toSpliced(b, 0, taskId);
      else if (kind === 'moveAfter' && taskId !== otherId)
        order = change({ afterTaskId: otherId }) && others.toSpliced(others.indexOf(otherId) + 1, 0, taskId);
      else if (kind === 'delete') order = job.do('TaskDeletionRequested', { taskId }) && others;
      else if (kind === 'rename') change({ title: `Task ${step}` });
      else if (kind === 'reopen') change({ status: 'pending' });
      else if (kind === 'claim') job.try('TaskMarkedDone', { taskId });
      else if (kind === 'claimAll') for (const id of order) job.try('TaskMarkedDone', { taskId: id });
      else {
        job.failing = kind === 'failCheck' ? ['unit'] : [];
        job.runChecks();
      }

      const tasks = job.tasks();
      const done = tasks.filter(({ status }) => status === 'done');
      const finals = tasks.filter(({ role }) => role === 'finalization');
      const isFinalClaimed = finals.some(({ status }) => status === 'done' || status === 'verifying');
      const openWork = tasks.filter(({ role, status }) => role === 'work' && status !== 'done');
      finalizations += Number(isFinalClaimed);
      expect(tasks.map(({ id, sortOrder }) => [id, sortOrder])).toEqual(
        order.map((id, index) => [id, index]),
      );
      expect(job.loop().tasks).toEqual({ done: done.length, total: order.length });
      expect(finals.length).toBeLessThan(2);
      expect(isFinalClaimed ? openWork : []).toEqual([]);
    }
  });
  fc.assert(property, { seed: 3, numRuns: 100 });
  expect(finalizations).toBeGreaterThan(0);
});
