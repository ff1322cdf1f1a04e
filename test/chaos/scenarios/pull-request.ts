import { expect } from 'vitest';
import { claim, scriptLoop } from '../../support/demo-agent.js';
import { repliesIn } from '../../support/forges/following.js';
import { patiently } from '../clients.js';
import { expectFilesOn } from '../judges/files.js';
import { expectAlwaysGreen, expectLandedOnce } from '../judges/targets.js';
import { run, turnThatCreates, type Scenario } from './scenario.js';

/** A job opens a pull request, answers a comment with a change that first fails, and is merged. */
export const pullRequest: Scenario = async (job, dice) => {
  // The imitations listen on this machine's loopback, which the other hosts cannot reach.
  job.host = job.world.hosts.local;
  job.useGit();
  const project = dice.pick(job.world.forges).project(job.source);
  await job.open({ checks: [job.check('test ! -f poison')] });
  const scriptWork = (...attempts: string[]) => {
    const work = attempts.map((command) => [run(command), claim()]);
    const mend = [[run('rm -f poison'), claim()]];
    scriptLoop(job.reprise.loopScripts, job.dir, { work, diagnostic: mend, finalization: mend });
  };
  scriptWork(job.creating('work'));
  await job.clients.post(`${job.path}/tasks`, { title: 'Work' });
  // A cut step is skipped, and a branch with nothing on it has no pull request.
  await turnThatCreates(job, 'first');
  await job.complete({ pullRequest: { act: true } });

  const [pr] = project.pullRequests;
  // The first attempt of all was the task's.
  const [breaking, mending] = ['touch', 'rm -f'].map((verb) => `${verb} poison; ${job.creating('answer')}`);
  scriptWork(breaking, breaking, mending);
  const thread = pr.comment('maintainer', 'Add an answer.');
  await patiently(async () => {
    expect((await job.clients.get(`${job.path}/tasks`)).items.map(({ title }) => title)).toContain(
      'Comment on add.js:1',
    );
  });
  await job.completes();
  await patiently(() => expect(repliesIn(thread), 'a comment got no reply').not.toEqual([]));
  pr.merge();
  await job.reaches({ status: 'archived', stage: 'merged' });
  return async () => {
    expect(project.pullRequests, 'a pull request was opened twice').toHaveLength(1);
    expect(repliesIn(thread), 'a reply was sent twice').toHaveLength(1);
    await expectAlwaysGreen(job, pr.branch, project.bare);
    expectLandedOnce(job, 'main', project.bare);
    expectFilesOn(job, 'main', project.bare);
  };
};
