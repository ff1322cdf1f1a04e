import { appendFileSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { signedInPage } from '../support/browser.js';
import { git } from '../support/git.js';
import { sharedReprise } from '../support/lifecycle.js';
import { agentRuns, sandboxed } from '../support/sandboxed.js';
import { seriousFindings } from './axe.js';
import { button, field, loopBecomes, region, sandboxSwitch } from './dashboard.js';

const reprise = sharedReprise();

describe.runIf(process.platform === 'linux')('the sandbox', () => {
  it('is on for a new job though the last workspace had none, and is changed in the settings', async () => {
    appendFileSync(reprise.journal.file, '');
    const path = reprise.repository();
    await reprise.workspace({ path, sandbox: false });
    const page = await signedInPage(reprise, '/new');
    await page.getByText('Run a job').click();
    await field(page, 'Name').fill('Confined');
    await field(page, 'Folder').fill(path);
    await button(page, 'Rules: open network').click();
    await page.getByRole('combobox', { name: 'Variables' }).fill('TEST_SANDBOX');
    await field(page, 'Goal').fill('Take a note.');
    await field(page, 'Command of check 1').fill('test -f DEMO_NOTES.md');
    await page.getByRole('radio', { name: 'Allow everything' }).check();
    await button(page, 'Start the job').click();
    await loopBecomes(page, 'Completed');
    await region(page, 'Loop').getByText('ran in the sandbox').waitFor();
    await page.getByText('Sandboxed', { exact: true }).waitFor();

    await page.getByRole('tab', { name: 'Settings' }).click();
    await button(page, 'Rules: open network, 1 variable').click();
    await page.getByRole('switch', { name: 'Only these domains' }).check();
    await button(page, 'Save changes').click();
    await button(page, 'Saved').waitFor();
    const { items } = await reprise.api.get('/workspaces');
    expect(items.find(({ name }) => name === 'Confined').sandbox).toEqual({
      env: ['TEST_SANDBOX'],
      allowedDomains: [],
    });
    expect(await seriousFindings(page, 'aside')).toEqual([]);

    await sandboxSwitch(page).uncheck();
    await button(page, 'Save changes').click();
    await page.getByText('Not sandboxed').waitFor();
  });

  it('is off, with the reason, on a host that cannot start one', async () => {
    const page = await signedInPage(reprise, '/new');
    await page.route('**/api/folders?*', async (route) => {
      const folder = await (await route.fetch()).json();
      await route.fulfill({ json: { ...folder, sandbox: { problem: 'It needs Linux.', byDefault: false } } });
    });
    await field(page, 'Name').fill('Open');
    await field(page, 'Folder').fill(reprise.sandbox.folder());
    await page.getByText('It needs Linux.').waitFor();
    expect([await sandboxSwitch(page).isChecked(), await sandboxSwitch(page).isEnabled()]).toEqual([
      false,
      false,
    ]);
    const sent = page.waitForRequest(
      (request) => request.method() === 'POST' && request.url().endsWith('/workspaces'),
    );
    await button(page, 'Create workspace').click();
    expect((await sent).postDataJSON()).toMatchObject({ sandbox: false });
  });

  it('shows the hooks that changed in it, and commits and pushes once they are accepted', async () => {
    const [marks, remote] = [reprise.sandbox.folder(), reprise.sandbox.folder()];
    const path = reprise.repository({ '.hooks/README': '' });
    git(remote, 'init', '--bare');
    git(path, 'remote', 'add', 'origin', remote);
    git(path, 'config', 'core.hooksPath', '.hooks');
    const loop = await sandboxed(reprise, { path });
    const page = await signedInPage(reprise, `${loop.workspace.path}/new?panel=changes`);
    const addHook = (name: string) =>
      agentRuns(
        loop,
        `printf '#!/bin/sh\\ntouch ${marks}/${name}' > .hooks/${name}; chmod +x .hooks/${name}`,
      );
    const hasRun = (name: string) => existsSync(join(marks, name));

    await addHook('pre-commit');
    await button(page, 'Commit').click();
    const dialog = page.getByRole('dialog');
    await field(dialog, 'Commit message').fill('Add a hook');
    await button(dialog, 'Commit').click();
    await dialog.getByText('.hooks/pre-commit').waitFor();
    expect(hasRun('pre-commit')).toBe(false);
    await button(dialog, 'Accept and go on').click();
    await dialog.waitFor({ state: 'detached' });
    expect(hasRun('pre-commit')).toBe(true);

    await addHook('pre-push');
    await button(page, 'Push').click();
    await page.getByRole('alert').getByText('.hooks/pre-push').waitFor();
    expect(hasRun('pre-push')).toBe(false);
    await button(page, 'Accept and go on').click();
    await region(page, 'Git').getByText('· pushed').waitFor();
    expect(hasRun('pre-push')).toBe(true);
  });
});
