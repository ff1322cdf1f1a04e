import { expect, it, onTestFinished } from 'vitest';
import { THIS_CHECKOUT } from '../releases/built-checkout.js';
import { FrozenRelease } from '../releases/frozen-release.js';
import { FrozenHome } from '../releases/home/frozen-home.js';
import { git } from '../support/git.js';
import { printOutputOnFailure } from '../support/lifecycle.js';
import { contentsOf } from '../support/worktree.js';

it('rewinds to release 1’s checkpoints, before and after doctor has moved them out of the repository', async () => {
  const home = new FrozenHome(FrozenRelease.all()[0], THIS_CHECKOUT);
  const { reprise } = home;
  printOutputOnFailure(reprise);
  onTestFinished(() => reprise.remove());
  await home.restore();
  await home.startAll();
  const { workspaceId } = await reprise.api.get(`/sessions/${home.manifest.authorSessionId}`);
  const route = `/workspaces/${workspaceId}`;
  const { dir, path } = await reprise.api.get(route);
  const { turnId } = (await reprise.api.get(`${route}/checkpoints`)).items.find(
    ({ changedFiles }) => changedFiles,
  );
  async function filesAt(to: string) {
    await reprise.api.post(`${route}/rewind`, { turnId, to });
    return contentsOf(dir);
  }
  const [after, before] = [await filesAt('after'), await filesAt('before')];
  expect(after).not.toEqual(before);
  expect((await reprise.cli(['doctor'])).stdout).toContain('reprise doctor --move-checkpoints');

  const moved = await reprise.cli(['doctor', '--move-checkpoints']);

  expect(moved.stderr).toMatch(new RegExp(`^Moved the checkpoints out of .*${path}`));
  expect(moved.stdout).not.toContain('--move-checkpoints');
  expect(git(path, 'for-each-ref', 'refs/reprise/checkpoints')).toBe('');
  git(path, 'gc', '--prune=now');
  expect([await filesAt('after'), await filesAt('before')]).toEqual([after, before]);
});
