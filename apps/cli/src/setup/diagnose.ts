import { accessSync, constants, existsSync } from 'node:fs';
import { dirname } from 'node:path';
import { locateAgents } from '#agents';
import type { SandboxSetting } from '#events';
import {
  builtFile,
  ExplainedError,
  freeBytesAt,
  fullDiskAt,
  LOW_DISK_BYTES,
  messageOf,
  nearestExisting,
  readConfig,
  refuseOldGit,
  sandboxProblem,
  type Settings,
} from '#platform';
import { localApi } from '../running/find-install.js';
import { liveRun, recordedRun } from '../running/run-record.js';
import { refuseBusyPort } from '../servers/ports.js';
import { probeNats, probePostgres } from '../servers/probes.js';
import { withoutSecrets } from '../terminal/terminal.js';
import { howToInstall } from './install-packages.js';
import { repositoriesOf, withOldCheckpoints } from './old-checkpoints.js';
import {
  bubblewrap,
  git,
  nats,
  postgres,
  sandboxRequirements,
  socat,
  type Requirement,
} from './requirements.js';

interface Finding {
  name: string;
  /** A note does not keep Reprise from running. */
  status: 'ok' | 'note' | 'problem';
  detail: string;
}

async function check(name: string, look: () => string | Promise<string>): Promise<Finding> {
  try {
    return { name, status: 'ok', detail: await look() };
  } catch (error) {
    return { name, status: 'problem', detail: messageOf(error) };
  }
}

function writable(home: string): string {
  accessSync(nearestExisting(home), constants.W_OK);
  return home;
}

function spaceFinding(home: string): Finding {
  const name = 'Disk space';
  const full = fullDiskAt(home);
  if (full) return { name, status: 'problem', detail: full };
  const freeBytes = freeBytesAt(home);
  const free = `${Math.floor(freeBytes / 2 ** 20)} MB free`;
  return freeBytes < LOW_DISK_BYTES
    ? { name, status: 'note', detail: `Only ${free}. Free some, or purge archived workspaces.` }
    : { name, status: 'ok', detail: free };
}

function installed(requirement: Requirement): string {
  const program = requirement.find();
  if (!program) throw new ExplainedError(howToInstall([requirement]));
  return program;
}

function recentGit(): string {
  refuseOldGit();
  return installed(git);
}

async function reachable(url: string, probe: (url: string) => Promise<void>): Promise<string> {
  await probe(url).catch((error: unknown) => {
    throw new ExplainedError(`Cannot reach ${withoutSecrets(url)}: ${messageOf(error)}`);
  });
  return withoutSecrets(url);
}

function builtDashboard(): string {
  const page = builtFile('web/index.html');
  if (!existsSync(page)) throw new ExplainedError('It is not built. Run `npm run build`.');
  return dirname(page);
}

async function readyOrFree(settings: Settings, isRunning: boolean): Promise<string> {
  if (!isRunning) {
    await refuseBusyPort(settings);
    return `not running, and port ${settings.port} is free`;
  }
  if ((await localApi(settings).position()) === null)
    throw new ExplainedError(`It is running at ${settings.url} but is not ready. Its output has the cause.`);
  return `running at ${settings.url}`;
}

const agentFindings = (home: string): Finding[] =>
  locateAgents(home, readConfig(home)).map(({ found: { name, remedy } }) => ({
    name,
    status: remedy ? 'note' : 'ok',
    detail: remedy ?? 'ready',
  }));

/** What the sandbox lacks is a problem only if config.json asks for it. */
async function sandboxFinding(asked: SandboxSetting): Promise<Finding> {
  const name = 'Sandbox';
  const missing = sandboxRequirements().filter((each) => !each.find());
  const problem = missing.includes(bubblewrap) ? howToInstall(missing) : await sandboxProblem();
  if (problem) return { name, status: asked ? 'problem' : 'note', detail: problem };
  if (!missing.includes(socat)) return { name, status: 'ok', detail: 'ready' };
  return {
    name,
    status: typeof asked === 'object' && asked.allowedDomains ? 'problem' : 'note',
    detail: `It works, but not with allowedDomains. ${howToInstall(missing)}`,
  };
}

export const OLD_CHECKPOINTS = 'Checkpoints';

async function checkpointFindings(settings: Settings): Promise<Finding[]> {
  // If Reprise does not answer, another finding says so.
  const workspaces = await withOldCheckpoints(localApi(settings)).catch(() => []);
  const detail = `Some are still in ${repositoriesOf(workspaces)}, where \`git push --mirror\` would publish uncommitted files. Move them out with \`reprise doctor --move-checkpoints\`.`;
  return workspaces.length === 0 ? [] : [{ name: OLD_CHECKPOINTS, status: 'note', detail }];
}

const KILLED: Finding = {
  name: 'Last run',
  status: 'note',
  detail: 'It did not stop cleanly. `reprise up` recovers; `reprise down` ends what it left running.',
};

export async function diagnose(given: Settings): Promise<Finding[]> {
  const run = liveRun(given.home);
  const settings = run?.settings ?? given;
  const { home, databaseUrl, natsUrl } = settings;
  const config = await check('config.json', () => readConfig(home) && 'valid');
  return [
    await check('Home', () => writable(home)),
    spaceFinding(home),
    config,
    await check('Postgres', () =>
      databaseUrl ? reachable(databaseUrl, probePostgres) : installed(postgres(settings)),
    ),
    await check('NATS', () => (natsUrl ? reachable(natsUrl, probeNats) : installed(nats(settings)))),
    await check('git', recentGit),
    await sandboxFinding(config.status === 'ok' && readConfig(home).sandbox),
    await check('Dashboard', builtDashboard),
    await check('Reprise', () => readyOrFree(settings, run !== undefined)),
    ...(recordedRun(home, 'up')?.alive === false ? [KILLED] : []),
    ...(run ? await checkpointFindings(settings) : []),
    ...(config.status === 'ok' ? agentFindings(home) : []),
  ];
}
