import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Command } from 'commander';
import { ExplainedError, readConfig, readSettings } from '#platform';
import { announce } from '../lifecycle/announce.js';
import { howToStop } from '../lifecycle/detach.js';
import { homeHolder } from '../lifecycle/home-lock.js';
import { preflight } from '../lifecycle/preflight.js';
import { stopProcess } from '../processes/stop-process.js';
import { liveRun } from '../running/run-record.js';
import { definitionOf } from '../system-service/definition.js';
import { managerFor } from '../system-service/find-manager.js';
import { STOP_WITHIN_SECONDS } from '../system-service/manager.js';
import { startService } from '../lifecycle/start-service.js';
import { allowStart, stayDown } from '../system-service/stay-down.js';
import {
  carriedVariables,
  forgetVariables,
  savedVariables,
  saveVariables,
  signInsLeftOut,
} from '../system-service/variables.js';
import { settingsFor } from '../terminal/home-option.js';
import { confirm, isInteractive } from '../terminal/terminal.js';
import { WrongUse } from '../terminal/wrong-use.js';

const RESTART = 'Turns that are running are interrupted, and can be resumed.';

async function install({ env: asked = [], restart }: { env?: string[]; restart?: boolean }): Promise<void> {
  // Not shown, since it may be NAME=secret.
  if (asked.some((name) => process.env[name] === undefined))
    throw new WrongUse('--env takes the name of a variable that this shell exports, with no value.');
  const { home } = settingsFor({});
  const manager = managerFor(home);
  const problem = await manager.problem();
  if (problem) throw new ExplainedError(problem);

  const variables = carriedVariables(
    { ...savedVariables(home), ...liveRun(home)?.variables },
    process.env,
    asked,
  );
  const settings = readSettings({ ...variables, REPRISE_HOME: home });
  const definition = definitionOf(home, variables);
  const holder = homeHolder(home);
  // The service has nobody to ask, so whatever is missing is installed now.
  if (holder) readConfig(home);
  else await preflight(settings, {});

  saveVariables(home, variables);
  mkdirSync(dirname(manager.file), { recursive: true });
  writeFileSync(manager.file, manager.render(definition), { mode: 0o600 });
  console.log(`Installed ${manager.file}\n${await manager.enable()}`);
  console.log(`It has these variables: ${Object.keys(variables).sort().join(', ')}`);
  const leftOut = signInsLeftOut(variables, process.env).map((name) => `--env ${name}`);
  if (leftOut.length > 0)
    console.log(`If your agents need more of this shell’s, run this again with: ${leftOut.join(' ')}`);

  if (holder) {
    const running = `Reprise is already running (pid ${holder.pid})`;
    if (
      !restart &&
      !(isInteractive() && (await confirm(`${running}. Restart it as the service? ${RESTART}`)))
    )
      return console.log(
        `${running}, and was left as it is. \`reprise service install --restart\` switches over. ${RESTART}`,
      );
    stayDown(home);
    await stopProcess(holder, 'SIGTERM', STOP_WITHIN_SECONDS * 1000);
  }
  // launchd reads a definition only as it loads it.
  await manager.stop();
  const log = await startService(home, manager);
  await announce(settings, {}, `Its log is ${log}. ${howToStop({})}`);
}

async function uninstall(): Promise<void> {
  const { home } = settingsFor({});
  const manager = managerFor(home);
  const isDefined = existsSync(manager.file);
  if (!isDefined && !savedVariables(home)) return console.log(`No service is installed for ${home}.`);

  if (isDefined && !(await manager.problem())) {
    await manager.stop();
    await manager.disable();
  }
  rmSync(manager.file, { force: true });
  forgetVariables(home);
  allowStart(home);
  const now = homeHolder(home) ? `Reprise is still running. ${howToStop({})}` : 'Reprise is not running.';
  console.log(`Removed the service. Your data stays in ${home}. ${now}`);
}

export function addSystemService(program: Command): void {
  const service = program.command('service').description('have systemd or launchd keep Reprise running');
  service
    .command('install')
    .description('start Reprise now, and after a crash or a reboot, with this shell’s PATH and settings')
    .option(
      '--env <name>',
      'also give it this variable of the shell; may be repeated',
      (name, names?: string[]) => [...(names ?? []), name],
    )
    .option('--restart', 'restart a Reprise that is already running, without asking')
    .action(install);
  service
    .command('uninstall')
    .description('stop the service and remove it; your data stays')
    .action(uninstall);
}
