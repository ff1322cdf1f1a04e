import { appendFileSync, existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { findProgram } from '#platform';
import { newHome, SIGN_IN_LINK, type Home } from '../cli/home.js';
import { blankPage } from '../support/browser.js';
import { until } from '../support/until.js';
import { asOrdinaryUser, freshClone, isRoot, withoutNats } from './clone.js';

type Clone = Awaited<ReturnType<typeof freshClone>>;

const canUninstall = isRoot && findProgram('dpkg') !== undefined;

async function buildsOnlyAfterChange(home: Home, clone: Clone) {
  const user = await asOrdinaryUser(home);
  const unchanged = await clone.npmStart(user, '--no-such-option').child;
  expect(unchanged.exitCode).toBe(2);
  expect(unchanged.all).not.toMatch(/Installing|Building/);

  appendFileSync(join(clone.folder, 'apps/cli/src/terminal/terminal.ts'), "console.log('Changed.');\n");
  const changed = await clone.npmStart(user, '--help').child;
  expect(changed.all).toMatch(/Building[^]*Changed\./);
  expect(changed.all).not.toContain('Installing');
}

async function givesUserTheCommand(home: Home, clone: Clone) {
  rmSync(home.folder, { recursive: true });
  const mayNotInstall = [...withoutNats(home), ...(await asOrdinaryUser(home))];
  const { exitCode, stderr } = await clone.npmStart(mayNotInstall).child;
  expect(stderr).toContain('run: sudo apt-get install nats-server\n');
  expect(stderr).toContain('REPRISE_NATS_URL');
  expect(exitCode).toBe(1);
  expect(existsSync(home.folder)).toBe(false);
}

async function installsNatsForRoot(home: Home, clone: Clone) {
  const start = clone.npmStart(withoutNats(home));
  const link = await start.prints(SIGN_IN_LINK);
  const page = await blankPage(home);
  await page.goto(link);
  expect(start.output()).toContain('Setting up nats-server');

  const chat = await home.chat('Say hello');
  await page.getByRole('link', { name: 'Say hello' }).first().click();
  await page.getByRole('button', { name: 'Allow', exact: true }).first().click();
  await chat.until({ lastOutcome: 'completed' });
  expect(chat.workspace.read('DEMO_NOTES.md')).toContain('Say hello');

  start.child.kill('SIGTERM');
  expect((await start.child).exitCode).toBe(0);
  expect(home.servers()).toEqual([]);
  expect(home.sandbox.processes()).toEqual([]);
}

// One test, since each fresh clone costs an install and a build.
it('npm start takes a fresh clone to a running demo, rebuilds after a change, and sets up nats-server', async () => {
  const home = await newHome();
  const clone = await freshClone(home);
  // Not the user's home, whose checkpoint would save all of npm's cache.
  const path = home.sandbox.folder();
  const user = await asOrdinaryUser(home);
  const start = clone.npmStart(user, '--demo');
  const link = await start.prints(SIGN_IN_LINK);
  const page = await blankPage(home);
  await page.goto(link);

  await page.getByText('Gift cards').first().waitFor();
  await page.getByRole('button', { name: 'Resume 4 sessions' }).first().click();
  await until(async () => {
    const { resumableCount, latestResumeRun } = await home.api.get('/overview');
    expect([resumableCount, latestResumeRun?.resumed.length]).toEqual([0, 4]);
  });

  const setup = 'env > environment';
  const { id, dir } = await home.api.post('/workspaces', {
    name: 'Env',
    path,
    isolation: 'none',
    setup,
  });
  await until(async () => expect(await home.api.get(`/workspaces/${id}`)).toMatchObject({ status: 'ready' }));
  const inherited = readFileSync(join(dir, 'environment'), 'utf8');
  expect(inherited).toContain(`PATH=${home.env.PATH}\n`);
  expect(inherited).not.toContain(clone.folder + '/');

  start.child.kill('SIGINT');
  expect((await start.child).exitCode).toBe(0);

  await buildsOnlyAfterChange(home, clone);
  if (!canUninstall) return;
  await givesUserTheCommand(home, clone);
  await installsNatsForRoot(home, clone);
});
