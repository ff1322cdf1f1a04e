import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join, relative } from 'node:path';
import { pathToFileURL } from 'node:url';
import { execa } from 'execa';
import { describe, expect, it, onTestFinished } from 'vitest';
import type { WorkspaceView } from '#events';
import { newHome, SIGN_IN_LINK, watch, type Home } from '../cli/home.js';
import { blankPage } from '../support/browser.js';
import { freePort } from '../support/ports.js';
import { writeFiles } from '../support/sandbox.js';
import { copyProject, registryAccess } from './clone.js';

const SHIPPED =
  /^(package\.json|README\.md|LICENSE|docs\/.+|dist\/(web|chunks)\/.+|dist\/(apps|libs)\/[\w-]+\/src\/.+\.js)$/;

/** npm as a user runs it, with scripts on. What Scarf would report goes to a local server instead. */
async function userNpm(home: Home) {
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

function shippedFiles(folder: string) {
  const root = join(folder, 'node_modules', 'reprise');
  return readdirSync(root, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .map((path) => ({ name: relative(root, path), path }))
    .filter(({ name }) => !name.startsWith('node_modules/'));
}

/** Runs the demo from the package that is installed in the folder, and returns how its loop ended. */
async function runDemo(home: Home, folder: string) {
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

const COMPLETED = { state: 'completed', summary: { checkedTasks: 1, reportedTasks: 5 } };

describe('the npm package, installed in an empty folder', () => {
  it('runs the demo from a tarball that holds only the build and the docs', async () => {
    const home = await newHome();
    const npm = await userNpm(home);
    const clone = await copyProject(home);
    writeFiles(clone, { 'dist/apps/cli/src/left-over.js': '' });
    const [{ filename }] = JSON.parse(await npm(clone, 'pack', '--json'));
    const folder = home.sandbox.folder();
    await npm(folder, 'install', '--prefix', folder, join(clone, filename));

    const files = shippedFiles(folder);
    expect(files.filter(({ name }) => !SHIPPED.test(name))).toEqual([]);
    expect(files.filter(({ name }) => /\.test\.|\/testing\/|left-over/.test(name))).toEqual([]);
    expect(files.map(({ name }) => name)).toContain('dist/chunks/LICENSES.md');
    expect(files.filter(({ path }) => readFileSync(path).includes(home.sandbox.root))).toEqual([]);
    expect(await runDemo(home, folder)).toMatchObject(COMPLETED);
  });

  it('builds itself from a git URL unless the install is global, and runs the demo', async () => {
    const home = await newHome();
    const npm = await userNpm(home);
    const clone = await copyProject(home);
    const git = execa({ cwd: clone, env: home.sandbox.env, extendEnv: false });
    await git`git init`;
    await git`git add .`;
    await git`git -c user.name=Test -c user.email=test@example.com commit -m Release`;
    const remote = join(home.sandbox.root, 'reprise.git');
    await git`git clone --bare . ${remote}`;

    const folder = home.sandbox.folder();
    const url = `git+${pathToFileURL(remote).href}`;
    await expect(npm(folder, 'install', '--global', '--prefix', home.sandbox.folder(), url)).rejects.toThrow(
      'Run `npm pack` in a clone',
    );
    await npm(folder, 'install', '--prefix', folder, url);
    expect(await runDemo(home, folder)).toMatchObject(COMPLETED);
  });
});
