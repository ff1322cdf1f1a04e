import { once } from 'node:events';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, onTestFinished } from 'vitest';
import type { WorkspaceView } from '#events';
import { SIGN_IN_LINK, watch, type Home } from '../cli/home.js';
import { blankPage } from '../support/browser.js';
import { freePort } from '../support/ports.js';
import { registryAccess } from './clone.js';
import { initRepository } from '../support/git.js';

/** npm as a user runs it, with scripts on. What Scarf would report goes to a local server instead. */
export async function userNpm(home: Home) {
  const reports: unknown[] = [];
  const port = await freePort();
  const scarf = createServer((request, response) => {
    reports.push(request.url);
    response.end();
  }).listen(port, 'localhost');
  await once(scarf, 'listening');
  onTestFinished(() => void scarf.close());

  const npm = (await execa`which npm`).stdout;
  const env = { ...home.sandbox.env, ...(await registryAccess()), SCARF_LOCAL_PORT: String(port) };
  return async (cwd: string, ...args: string[]) => {
    const { stdout } = await execa(npm, [...args, '--no-audit', '--no-fund'], { cwd, env, extendEnv: false });
    expect(reports, 'install-time telemetry').toEqual([]);
    return stdout;
  };
}

/** Runs the demo from the package that is installed in the folder, and returns how its loop ended. */
export async function runDemo(home: Home, folder: string) {
  const env = { ...home.env, ...home.upEnv };
  const options = { cwd: folder, env, extendEnv: false, stdin: 'ignore', reject: false, all: true } as const;
  const up = watch(execa(join(folder, 'node_modules/.bin/reprise'), ['up', '--demo'], options));
  const link = await up.prints(SIGN_IN_LINK);
  const page = await blankPage(home);
  await page.goto(link);
  await page.getByText('Fix the checkout').first().waitFor();

  const workspaces: WorkspaceView[] = (await home.api.get('/workspaces')).items;
  const loop = `/workspaces/${workspaces.find(({ name }) => name === 'Fix the checkout')?.id}/auto-loop`;
  await expect
    .poll(async () => (await home.api.get(loop)).state, { timeout: 300_000, interval: 500 })
    .toMatch(/completed|blocked/);
  return home.api.get(loop);
}

/** Runs one checked job in a new repository, with the package that is installed in the folder. */
export async function runJob(home: Home, folder: string) {
  const cwd = initRepository(home.sandbox.folder(), { 'TODO.md': '- [ ] Take notes\n' });
  const job = [
    '--tasks',
    'TODO.md',
    '--check',
    'test -f DEMO_NOTES.md',
    '--permission-mode',
    'auto',
    '--json',
  ];
  const options = { cwd, env: { ...home.env, ...home.upEnv }, extendEnv: false, stdin: 'ignore' } as const;
  return JSON.parse(
    (await execa(join(folder, 'node_modules/.bin/reprise'), ['run', ...job], options)).stdout,
  );
}

export const COMPLETED = { state: 'completed', summary: { checkedTasks: 6, reportedTasks: 0 } };
