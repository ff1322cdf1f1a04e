import { join } from 'node:path';
import { expect, it } from 'vitest';
import { startReprise } from '../support/lifecycle.js';
import { writeFiles } from '../support/sandbox.js';
import { worktree } from '../support/worktree.js';

it('keeps an edit from a restore’s setup that kill -9 cuts', async () => {
  const reprise = await startReprise();
  const flags = reprise.sandbox.folder();
  const setup = `echo generated > lock; test ! -e ${join(flags, 'slow')} || exec sleep 600`;
  const { workspace, call } = await worktree(reprise, { lock: '' }, { setup });
  workspace.write('lock', 'edited');
  await call('POST', '/purge');
  await workspace.until('purged');
  writeFiles(flags, { slow: '' });
  await call('POST', '/restore');
  await expect.poll(() => workspace.read('lock')).toBe('generated\n');

  await reprise.crashAndRestart();

  await workspace.until('failed');
  expect(workspace.read('lock')).toBe('edited');
});
