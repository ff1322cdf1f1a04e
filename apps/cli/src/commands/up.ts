import { Option, type Command } from 'commander';
import { ExplainedError, readConfig, Routine, type Config, type Settings } from '#platform';
import { seedDemo } from '../demo/seed.js';
import { rotateLogs } from '../files/log-file.js';
import { detach, howToStop, READY_TIMEOUT_MS, reportProgress, reportReady } from '../lifecycle/detach.js';
import { holdHome } from '../lifecycle/home-lock.js';
import { liveWithHome } from '../lifecycle/live-with-home.js';
import { keepServers } from '../lifecycle/keep-servers.js';
import { untilStopped, withLifetime, type Lifetime } from '../lifecycle/lifetime.js';
import { preflight } from '../lifecycle/preflight.js';
import { keepBackbone, loadServices, SERVICES } from '../lifecycle/services.js';
import { upgradeIfOlder } from '../operator/upgrade.js';
import { waitFor } from '../processes/wait-for.js';
import { localApi } from '../running/find-install.js';
import { forgetRun, recordRun } from '../running/run-record.js';
import { settingsFor } from '../terminal/home-option.js';

const ROTATE_EVERY_MS = 5000;

interface Options {
  demo?: boolean;
  detach?: boolean;
  /** This is the process that `--detach` started. */
  background?: boolean;
}

async function start(settings: Settings, config: Config, { demo, background }: Options, lifetime: Lifetime) {
  holdHome(settings.home);
  liveWithHome(settings.home, lifetime);
  const rotation = new Routine('Log rotation', ROTATE_EVERY_MS, () => rotateLogs(settings.home));
  rotation.start();
  lifetime.defer(() => rotation.stop());
  const [installation] = await Promise.all([keepServers(settings, config, lifetime), loadServices()]);
  await upgradeIfOlder(installation, 'up', lifetime.signal, background ? reportProgress : console.error);
  const backbone = await keepBackbone(installation, 'up', lifetime);
  for (const service of Object.values(SERVICES)) {
    lifetime.signal.throwIfAborted();
    const running = await service.start(backbone);
    // The record lasts as long as agents may run, so one that outlives its process sends `down` after them.
    const runsAgents = service === SERVICES['session-worker'];
    if (runsAgents) recordRun(settings.home, 'up');
    lifetime.defer(async () => {
      await running.close();
      if (runsAgents) forgetRun(settings.home, 'up');
    });
  }

  const api = localApi(settings);
  const isSettled = async () => lifetime.signal.aborted || (await api.position()) !== null;
  if (!(await waitFor(isSettled, READY_TIMEOUT_MS)))
    throw new ExplainedError(`Reprise started, but ${settings.url}/api/health never reported it ready.`);
  // It logs through Nest, which no other command should have to load.
  (await import('../operator/daily-exports.js')).keepDailyExports(installation, lifetime);
  if (demo) await seedDemo(settings.home, api, lifetime.signal);
  lifetime.signal.throwIfAborted();
}

async function announce(settings: Settings, lastLine: string): Promise<void> {
  const link = await localApi(settings).signInLink();
  console.log(
    `Reprise is running at ${settings.url}, on ${settings.home}\n\n` +
      `Sign in with this link, which works once:\n\n  ${link}\n\n${lastLine}`,
  );
}

async function up(options: Options): Promise<void> {
  const settings = settingsFor(options);
  const config = options.background ? readConfig(settings.home) : await preflight(settings, options);

  if (options.detach) {
    const log = await detach(settings.home, options);
    return announce(settings, `Its log is ${log}. ${howToStop(options)}`);
  }
  await withLifetime(async (lifetime) => {
    await start(settings, config, options, lifetime);
    if (options.background) reportReady();
    else await announce(settings, 'Ctrl-C stops it.');
    await untilStopped(lifetime);
    console.log('Stopping. Turns that are running can be resumed after the next start.');
  });
}

export function addUp(program: Command): void {
  program
    .command('up')
    .description('run Reprise, with its own Postgres and NATS unless their URLs are set')
    .option('--demo', 'add sample work for the scripted agent, in ~/.reprise-demo unless REPRISE_HOME is set')
    .option('--detach', 'run in the background')
    .addOption(new Option('--background').hideHelp())
    .action(up);
}
