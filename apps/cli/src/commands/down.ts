import type { Command } from 'commander';
import { readConfig, type Settings } from '#platform';
import { holdHome, homeHolder } from '../lifecycle/home-lock.js';
import { keepServers } from '../lifecycle/keep-servers.js';
import { withLifetime } from '../lifecycle/lifetime.js';
import { keepBackbone, SERVICES } from '../lifecycle/services.js';
import { stopProcess } from '../processes/stop-process.js';
import { forgetRun, recordedRun } from '../running/run-record.js';
import { runningServer, stopServer } from '../servers/server-process.js';
import { stayDown } from '../system-service/stay-down.js';
import { demoOption, settingsFor, type HomeOption } from '../terminal/home-option.js';

const STOP_GRACE_MS = 120_000;

const leftServers = (home: string) =>
  (['nats', 'postgres'] as const).flatMap((name) => runningServer(home, name) ?? []);

/** A worker ends its predecessor's agents as it starts. With no room for turns, it starts none of its own. */
const endOrphanedAgents = (settings: Settings) =>
  withLifetime(async (lifetime) => {
    const config = { ...readConfig(settings.home), maxRunningTurns: 0 };
    const installation = await keepServers(settings, config, lifetime);
    await (
      await SERVICES['session-worker'].start(await keepBackbone(installation, 'down', lifetime))
    ).close();
    forgetRun(settings.home, 'up');
  });

async function down(options: HomeOption): Promise<void> {
  const { home } = settingsFor(options);
  if (stayDown(home))
    console.log('The service stays stopped, also after a reboot, until `reprise up --detach`.');
  const holder = homeHolder(home);
  if (holder) await stopProcess(holder, 'SIGTERM', STOP_GRACE_MS);

  const killed = recordedRun(home, 'up');
  if (!killed && leftServers(home).length === 0)
    return console.log(holder ? 'Reprise has stopped.' : `\`reprise up\` is not running on ${home}.`);

  holdHome(home);
  if (killed) await endOrphanedAgents(killed.settings);
  await Promise.all(leftServers(home).map(stopServer));
  console.log('Reprise has stopped, and so has everything that it had left running.');
}

export function addDown(program: Command): void {
  program
    .command('down')
    .description('stop Reprise, or clear up after one that was killed')
    .addOption(demoOption())
    .action(down);
}
