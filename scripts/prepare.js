// Runs before anything is installed, so it may import no package.
import { spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { chmodSync, existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { constants } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { isInRange } from './node-range.js';

const root = fileURLToPath(new URL('..', import.meta.url));
const inRoot = (path) => join(root, path);
const read = (path) => (existsSync(inRoot(path)) ? readFileSync(inRoot(path), 'utf8') : undefined);
const manifest = JSON.parse(read('package.json'));

const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'];

/** Runs a step in the project's folder, passing signals on. If it fails, this process ends with its code. */
export async function run(command, args, stdio = ['ignore', 2, 2]) {
  const child = spawn(command, args, { cwd: root, stdio });
  let received;
  const passOn = (signal) => child.kill((received = signal));
  for (const name of STOP_SIGNALS) process.on(name, passOn);
  const [code, killedBy] = await once(child, 'exit');
  for (const name of STOP_SIGNALS) process.off(name, passOn);

  const signal = received ?? killedBy;
  if (signal) process.exit(128 + constants.signals[signal]);
  if (code !== 0) process.exit(code);
}

function requireNode() {
  const range = manifest.engines.node;
  if (isInRange(process.versions.node, range)) return;
  console.error(`Reprise needs Node.js ${range}. This is ${process.versions.node}. Install the current LTS.`);
  process.exit(1);
}

/** npm ends every install by writing what it installed, so this also accepts one made by hand. */
function dependenciesAreCurrent() {
  const installed = JSON.parse(read('node_modules/.package-lock.json') ?? '{}').packages ?? {};
  return Object.entries(JSON.parse(read('package-lock.json')).packages).every(
    ([path, { version, optional }]) =>
      path === '' || (installed[path] ? installed[path].version === version : optional),
  );
}

/** A global install from source gets no dev dependencies, and a nested `npm ci` fails under it. */
function refuseGlobalInstall() {
  if (process.env.npm_config_global !== 'true') return;
  console.error(
    'npm cannot build Reprise during a global install. Run `npm pack` in a clone, and install that tarball.',
  );
  process.exit(1);
}

function sourceFiles(path) {
  if (!statSync(inRoot(path), { throwIfNoEntry: false })?.isDirectory()) return [path];
  return readdirSync(inRoot(path))
    .filter((name) => !/^(\..*|node_modules|testing|.*\.test\.tsx?)$/.test(name))
    .sort()
    .flatMap((name) => sourceFiles(join(path, name)));
}

function sourceDigest() {
  const inputs = [
    'apps',
    'bench',
    'libs',
    'package.json',
    'package-lock.json',
    'tsconfig.json',
    'vite.server.config.ts',
  ];
  const digest = createHash('sha256');
  for (const file of inputs.flatMap(sourceFiles)) digest.update(`${file}\0${read(file)}\0`);
  return digest.digest('hex');
}

/** Installs the dependencies and builds, each only if it is out of date. */
export async function prepare() {
  requireNode();
  if (!dependenciesAreCurrent()) {
    refuseGlobalInstall();
    console.error('Installing dependencies…');
    // No dependency needs its install script, and two would compile native code that nothing here uses.
    await run('npm', [
      'ci',
      '--include=dev',
      '--include=optional',
      '--ignore-scripts',
      '--no-audit',
      '--no-fund',
      // As npm's `prepare` script, this inherits the options of the command that the user ran.
      '--no-dry-run',
    ]);
  }

  const stamp = 'dist/sources.sha256';
  const digest = sourceDigest();
  if (read(stamp) === digest) return;
  console.error('Building…');
  rmSync(inRoot(stamp), { force: true });
  await run('npm', ['run', '--silent', 'build']);
  chmodSync(inRoot(manifest.bin.reprise), 0o755);
  writeFileSync(inRoot(stamp), digest);
}

export const importBuilt = (path) => import(pathToFileURL(join(root, 'dist', path)).href);
