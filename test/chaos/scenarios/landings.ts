import { expect } from 'vitest';
import { claim, script, scriptLoop } from '../../support/demo-agent.js';
import { git } from '../../support/git.js';
import { writeFiles } from '../../support/sandbox.js';
import { patiently } from '../clients.js';
import type { Job } from '../job.js';
import { expectCommitsKept, expectFilesIn } from '../judges/files.js';
import { expectAlwaysGreen, expectLandedOnce } from '../judges/targets.js';
import { run, turnThatCreates, type Scenario } from './scenario.js';

/** A repository whose checkout holds work of the owner's, which no landing may touch. */
function useBusyCheckout(job: Job): void {
  job.useGit();
  writeFiles(job.source, { draft: job.token });
}

async function expectLanded(job: Job): Promise<void> {
  await expectAlwaysGreen(job, 'main');
  expectLandedOnce(job, 'main');
  expectCommitsKept(job);
  expect(git(job.source, 'status', '--porcelain'), 'the checkout is not as its owner left it').toBe(
    '?? draft',
  );
}

/** Two lanes whose work passes alone and fails together, until the later one mends it. The job then lands. */
export const lanes: Scenario = async (job) => {
  useBusyCheckout(job);
  await job.open({ checks: [job.check('test ! -f left || test ! -f right || test -f truce')] });
  await job.reaches({ status: 'ready' });
  job.world.moves.follow(job, job.branch, 'main');
  const mend = `test -f left && test -f right && ${job.creating('truce')}`;
  // If both have wrongly landed, the job still ends, and the reflog tells.
  scriptLoop(job.reprise.loopScripts, job.dir, { finalization: [[run(mend), claim()]] });
  const task = (file: string, ...finish: string[]) => {
    const work = run(
      `git cat-file -e ${job.branch}:${file} && ${job.records.note('repeats', file)}`,
      `test -f ${file} && { ${job.committing('Save')}; git merge -q --no-edit ${job.branch}; }`,
      job.creating(file),
      mend,
      ...finish,
    );
    return `- [ ] Add ${file}\n  ${script(job.write, work, claim())}`;
  };
  // Reprise has to commit the second one's work.
  const text = [task('left', job.committing('Add left')), task('right')].join('\n');
  await job.clients.post(`${job.path}/task-list`, { text });
  await job.complete({ parallel: 2, land: true });
  return async () => {
    await expectAlwaysGreen(job, job.branch);
    expectLandedOnce(job, job.branch);
    await expectLanded(job);
    expectFilesIn(job, job.source, ['draft']);
    expect(git(job.source, 'worktree', 'list').split('\n'), 'a worktree is left over').toHaveLength(2);
  };
};

/** The owner takes a squashed branch back as soon as git shows it, so a second landing would show too. */
export const landing: Scenario = async (job) => {
  useBusyCheckout(job);
  await job.open({ checks: [job.check('test ! -f poison')] });
  job.world.moves.follow(job, 'main');
  await turnThatCreates(job, 'work');
  await job.operate('/git/commit', { message: 'Add work' });
  async function takeBack() {
    await patiently(() => git(job.source, 'cat-file', '-e', 'main:work'));
    expectFilesIn(job, job.source, ['draft']);
    // Reprise's git may hold a lock just then.
    await patiently(() => git(job.source, 'rm', '--quiet', '--ignore-unmatch', 'work'));
    await patiently(() => git(job.source, 'commit', '--message', 'Take it back'));
  }
  async function land() {
    await job.operate('/land', { squash: true });
    await job.reaches({ landing: { status: 'landed' } });
  }
  await Promise.all([land(), takeBack()]);
  return async () => {
    await expectLanded(job);
    expectFilesIn(job, job.dir);
  };
};

/** A sandboxed agent breaks what had passed and claims to be done, mends it later, and the job lands. */
export const sandbox: Scenario = async (job) => {
  useBusyCheckout(job);
  await job.open({ checks: [job.check('test ! -f poison')], sandbox: job.sandbox });
  job.world.moves.follow(job, 'main');
  const mend = [run('rm -f poison', job.creating('mended'), job.committing('Mend')), claim()];
  scriptLoop(job.reprise.loopScripts, job.dir, {
    work: [[job.write, run('touch poison', job.creating('work'), job.committing('Break')), claim()], mend],
    diagnostic: [mend],
    finalization: [mend],
  });
  await job.clients.post(`${job.path}/tasks`, { title: 'Work' });
  await job.complete({ land: true });
  return async () => {
    await expectLanded(job);
    expectFilesIn(job, job.source, ['draft']);
    expect((await job.view()).proof).toMatchObject({ passed: true, sandboxed: true });
  };
};
