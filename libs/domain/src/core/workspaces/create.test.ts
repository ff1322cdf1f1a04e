import { expect, it } from 'vitest';
import { REPOSITORY, World } from '../../testing/world.js';

it.each([
  ['Fix the login bug!', 'reprise/fix-the-login-bug'],
  ['--force ../x.lock', 'reprise/force-x-lock'],
  ['Überprüfung 検索', 'reprise/überprüfung-検索'],
  ['🎉', 'reprise/workspace'],
])('names the branch of “%s” %s', (name, branch) => {
  expect(new World().requestWorkspace({ name }).result.branch).toBe(branch);
});

it('takes no branch that git or another workspace has', () => {
  const world = new World();
  const seen = { repository: { ...REPOSITORY, takenBranches: ['reprise/job'] } };
  expect([1, 2].map(() => world.requestWorkspace({}, seen).result.branch)).toEqual([
    'reprise/job-2',
    'reprise/job-3',
  ]);
});

it.each([
  [['reprise'], 'reprise-job'],
  [['Reprise', 'reprise-job/old'], 'reprise-job-2'],
  [['reprise/job/old'], 'reprise/job-2'],
  [['reprise/jobs', 'reprise-job'], 'reprise/job'],
])('names a branch that git can make beside %j', (takenBranches, branch) => {
  const repository = { ...REPOSITORY, takenBranches };
  expect(new World().requestWorkspace({}, { repository }).result.branch).toBe(branch);
});

it.each([
  [null, /not a git repository/],
  [{ ...REPOSITORY, baseCommit: null }, /no commit yet/],
])('makes no worktree without a commit to start from', (repository, cause) => {
  const world = new World();
  expect(world.requestWorkspace({}, { repository })).toMatchObject({
    code: 'invalid_request',
    detail: expect.stringMatching(cause),
  });
  expect(world.requestWorkspace({ isolation: 'none' }, { repository }).result).toMatchObject({
    dir: '/repo',
    branch: null,
  });
});
