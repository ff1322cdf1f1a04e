import { Option, type Command } from 'commander';
import { ExplainedError, logQuietly, readConfig, Routine, type Config, type Settings } from '#platform';
import { seedDemo } from '../demo/seed.js';
import { rotateLogs } from '../files/log-file.js';
import { announce } from '../lifecycle/announce.js';
import { detach, howToStop, READY_TIMEOUT_MS, reportProgress, reportReady } from '../lifecycle/detach.js';
import { holdHome, refuseHeldHome } from '../lifecycle/home-lock.js';
import { liveWithHome } from '../lifecycle/live-with-home.js';
import { keepServers } from '../lifecycle/keep-servers.js';
import { untilStopped, withLifetime, type Lifetime } from '../lifecycle/lifetime.js';
import { preflight } from '../lifecycle/preflight.js';
import { keepBackbone, loadServices, SERVICES } from '../lifecycle/services.js';
import { upgradeIfOlder } from '../operator/upgrade.js';
import { waitFor } from '../processes/wait-for.js';
import { findInstall, localApi, localUrl } from '../running/find-install.js';
import { forgetRun, recordRun } from '../running/run-record.js';
import { enterService } from '../lifecycle/enter-service.js';
import { installedService } from '../system-service/find-manager.js';
import { startService } from '../lifecycle/start-service.js';
import { allowStart, mustStayDown } from '../system-service/stay-down.js';
import { settingsFor } from '../terminal/home-option.js';

const ROTATE_EVERY_MS = 5000;

interface Options {
  demo?: boolean;
  detach?: boolean;
  quiet?: boolean;
  /** This is the process that `--detach` started. */
  background?: boolean;
  /** This is the process that systemd or launchd started. */
  service?: boolean;
}

async function start(settings: Settings, config: Config, { demo, background }: Options, lifetime: Lifetime) {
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

/** This process is the gateway too, so its agents need not go out to a proxy at REPRISE_URL and back. */
const withDirectTools = (settings: Settings): Settings =>
  process.env.REPRISE_INTERNAL_URL ? settings : { ...settings, internalUrl: localUrl(settings) };

async function upDetached(settings: Settings, options: Options): Promise<void> {
  const { home } = settings;
  const service = options.demo ? undefined : await installedService(home);
  if (service) {
    refuseHeldHome(home);
    console.error('Starting the service, with the settings that `reprise service install` gave it.');
  } else {
    await preflight(settings, options);
  }
  const log = await (service ? startService(home, service) : detach(home, options));
  await announce(findInstall(settings).settings, options, `Its log is ${log}. ${howToStop(options)}`);
}

async function up(options: Options): Promise<void> {
  const whyNot = options.service ? enterService() : undefined;
  if (whyNot) return console.log(whyNot);
  const settings = withDirectTools(settingsFor(options));
  if (options.detach) return upDetached(settings, options);

  const isUnattended = options.background ?? options.service;
  const config = isUnattended ? readConfig(settings.home) : await preflight(settings, options);
  if (options.quiet) logQuietly();
  await withLifetime(async (lifetime) => {
    holdHome(settings.home);
    if (!options.service) allowStart(settings.home);
    // A `down` since the first look found no process to stop.
    else if (mustStayDown(settings.home)) return;
    await start(settings, config, options, lifetime);
    // No sign-in link is left in a log.
    if (isUnattended) reportReady();
    else await announce(settings, options, 'Ctrl-C stops it.');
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
    .option('--quiet', 'print only warnings and errors, as text, also without a terminal')
    .addOption(new Option('--background').hideHelp())
    .addOption(new Option('--service').hideHelp())
    .action(up);
}
