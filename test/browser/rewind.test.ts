import { expect, it } from 'vitest';
import { signedInPage } from '../support/browser.js';
import { startReprise } from '../support/lifecycle.js';
import { turnIn, worktree } from '../support/worktree.js';
import { button } from './dashboard.js';

it('lists the later work before an undo takes it back, and then offers a redo', async () => {
  const reprise = await startReprise();
  const { workspace, operate } = await worktree(reprise);
  const turnId = await turnIn(workspace, { do: 'write', path: 'first.md', text: 'First' });
  await operate('/rewind', { turnId, to: 'before' });
  workspace.write('later.md', 'Later');
  const page = await signedInPage(reprise, `${workspace.path}?panel=changes`);

  await button(page, 'Undo the rewind').click();
  await page.getByRole('dialog').getByText('later.md').waitFor();
  expect(workspace.read('later.md')).toBe('Later');
  await button(page, 'Undo anyway').click();
  await page.getByText('The rewind is undone.').waitFor();
  expect(workspace.read('later.md')).toBeUndefined();

  await button(page, 'Redo the rewind').click();
  await page.getByText('The rewind is redone.').waitFor();
  expect(workspace.read('later.md')).toBe('Later');
});
