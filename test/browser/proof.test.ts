import type { Page } from 'playwright-core';
import { expect, it } from 'vitest';
import { signedInPage } from '../support/browser.js';
import { claim } from '../support/demo-agent.js';
import { sharedReprise } from '../support/lifecycle.js';
import { seriousFindings } from './axe.js';
import { button, field, loopBecomes, region } from './dashboard.js';

const reprise = sharedReprise();
const proofIn = (page: Page, name: string) => region(page, name).getByRole('group', { name: 'Proof' });

it('suggests a report, splits protected paths at commas, and shows why options do not go together', async () => {
  const workspace = await reprise.workspace();
  const page = await signedInPage(reprise, `${workspace.path}/new?panel=settings`);
  const command = field(page, 'Command of check 1');
  const report = field(page, 'Test report of check 1');
  const paths = page.getByRole('combobox', { name: 'Protected paths' });
  const clean = page.getByRole('switch', { name: 'Check on a clean copy' });

  await paths.fill('test, package.json');
  await button(page, 'Save changes').click();
  await button(page, 'Saved').waitFor();
  await paths.pressSequentially('a, test, b');

  await command.fill('npx jest');
  await page.getByText('Jest needs the jest-junit package').waitFor();
  await button(page, 'Add a test report').click();
  await page.getByText('Test report: junit.xml').waitFor();
  await command.fill('sh held.sh');
  await button(page, 'Report and held-out folder of check 1').click();
  expect(await report.inputValue()).toBe('');

  const holdout = reprise.sandbox.folder();
  await field(page, 'Held-out folder of check 1').fill(holdout);
  await field(page, 'Name of check 1').fill('');
  await page.getByRole('switch', { name: 'Allow new files' }).check();
  await clean.uncheck();
  await button(page, 'Save changes').click();
  await page.getByRole('alert').getByText('(cleanCheck) must be on').waitFor();
  await clean.check();
  await button(page, 'Save changes').click();
  await button(page, 'Saved').waitFor();

  const view = await workspace.view();
  expect(view.checks).toEqual([{ name: 'Held-out check 1', command: 'sh held.sh', holdout }]);
  expect(view).toMatchObject({ protectedPaths: ['test', 'package.json', 'a', 'b'], allowAdditions: true });
});

it('runs the checks, shows what one prints as it goes, and stops it', async () => {
  const command = 'echo "<b>Begun</b>"; until [ -f go ]; do sleep 0.1; done; echo Watching; sleep 600';
  const { workspace } = await reprise.loop({}, { checks: [{ name: 'watch', command }] });
  const page = await signedInPage(reprise, `${workspace.path}/new?panel=tasks`);
  const checks = region(page, 'Checks');
  await button(checks, 'Run now').click();
  await checks.getByText('Running “watch”').waitFor();
  await checks.getByText('<b>Begun</b>').waitFor();
  workspace.write('go');
  await checks.getByText('Watching').waitFor();

  await button(checks, 'Stop checks').click();
  await proofIn(page, 'Checks').getByText('No proof').waitFor();
  expect(await workspace.view()).toMatchObject({ checking: null, proof: null });
});

it('outdates a job’s proof when the owner comes back from an edit, and accepts a protected file', async () => {
  const loop = await reprise.loop(
    { work: [[claim()]], finalization: [[claim()]] },
    {
      path: reprise.repository({ 'test.sh': 'true\n' }),
      checks: [{ name: 'test', command: 'sh test.sh' }],
      protectedPaths: ['test.sh'],
    },
  );
  await loop.startOn(['Work']);
  const page = await signedInPage(reprise, `${loop.workspace.path}?panel=tasks`);
  await loopBecomes(page, 'Completed');
  await proofIn(page, 'Loop').getByText('also on a clean copy').waitFor();
  await button(proofIn(page, 'Checks'), 'Show the run').click();
  await proofIn(page, 'Checks').getByText('On a clean copy', { exact: true }).waitFor();

  loop.workspace.write('test.sh', 'exit 0\n');
  await page.evaluate(() => window.dispatchEvent(new Event('focus')));
  await proofIn(page, 'Loop').getByText('Out of date').waitFor();
  expect(await region(page, 'Loop').textContent()).not.toMatch(/passed/i);

  await button(page, 'Run now').click();
  await region(page, 'Changes to accept').getByText('test.sh').waitFor();
  await proofIn(page, 'Checks').getByText('The work is not proven').waitFor();
  expect(await seriousFindings(page, 'main')).toEqual([]);
  await button(page, 'Accept…').click();
  await button(page.getByRole('dialog'), 'Accept the changes').click();
  await region(page, 'Changes to accept').waitFor({ state: 'detached' });
  await button(page, 'Run now').click();
  await proofIn(page, 'Loop').getByText('The checks passed').waitFor();
  await proofIn(page, 'Loop').getByText('Accepted changes to protected files: test.sh').waitFor();
});
