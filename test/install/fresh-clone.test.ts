import { appendFileSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { findProgram } from '#platform';
import { newHome, SIGN_IN_LINK, type Home } from '../cli/home.js';
import { blankPage } from '../support/browser.js';
import { until } from '../support/until.js';
import { asOrdinaryUser, freshClone, isRoot, withoutNats } from './clone.js';

const canUninstall = isRoot && findProgram('dpkg') !== undefined;

async function signIn(home: Home, link: string) {
  const page = await blankPage(home);
  await page.goto(link);
  return page;
}

describe('npm start in a fresh clone', () => {
  it.runIf(canUninstall)('installs nats-server for root, and reaches a live dashboard', async () => {
    const home = await newHome();
    const clone = await freshClone(home);
    const start = clone.npmStart(withoutNats(home));
    const page = await signIn(home, await start.prints(SIGN_IN_LINK));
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
  });

  it('gives an ordinary user a demo to resume, and builds again only after a change', async () => {
    const home = await newHome();
    const clone = await freshClone(home);
    const user = await asOrdinaryUser(home);
    const start = clone.npmStart(user, '--demo');
    const page = await signIn(home, await start.prints(SIGN_IN_LINK));

    await page.getByText('Gift cards').first().waitFor();
    await page.getByRole('button', { name: 'Resume 4 sessions' }).first().click();
    await until(async () => {
      const { resumableCount, latestResumeRun } = await home.api.get('/overview');
      expect([resumableCount, latestResumeRun?.resumed.length]).toEqual([0, 4]);
    });

    const setup = 'env > environment';
    const { id, dir } = await home.api.post('/workspaces', {
      name: 'Env',
      path: home.sandbox.env.HOME,
      isolation: 'none',
      setup,
    });
    await until(async () =>
      expect(await home.api.get(`/workspaces/${id}`)).toMatchObject({ status: 'ready' }),
    );
    const inherited = readFileSync(join(dir, 'environment'), 'utf8');
    expect(inherited).toContain(`PATH=${home.env.PATH}\n`);
    expect(inherited).not.toContain(clone.folder + '/');

    start.child.kill('SIGINT');
    expect((await start.child).exitCode).toBe(0);

    const unchanged = await clone.npmStart(user, '--no-such-option').child;
    expect(unchanged.exitCode).toBe(2);
    expect(unchanged.all).not.toMatch(/Installing|Building/);

    appendFileSync(join(clone.folder, 'apps/cli/src/terminal/terminal.ts'), "console.log('Changed.');\n");
    const changed = await clone.npmStart(user, '--help').child;
    expect(changed.all).toMatch(/Building[^]*Changed\./);
    expect(changed.all).not.toContain('Installing');
  });

  it.runIf(canUninstall)('gives a user who may not install nats-server the exact command', async () => {
    const home = await newHome();
    const clone = await freshClone(home);
    const prefix = [...withoutNats(home), ...(await asOrdinaryUser(home))];

    const { exitCode, stderr } = await clone.npmStart(prefix).child;
    expect(stderr).toContain('run: sudo apt-get install nats-server\n');
    expect(stderr).toContain('REPRISE_NATS_URL');
    expect(exitCode).toBe(1);
    expect(existsSync(home.folder)).toBe(false);
  });
});
