import type { Command } from 'commander';
import { findInstall } from '../running/find-install.js';
import { demoOption, settingsFor, type HomeOption } from '../terminal/home-option.js';
import { printJson } from '../terminal/terminal.js';

async function open(options: HomeOption & { json?: boolean }): Promise<void> {
  const url = await findInstall(settingsFor(options)).api.signInLink();
  if (options.json) printJson({ url });
  else console.log(url);
}

export function addOpen(program: Command): void {
  program
    .command('open')
    .description('print a new sign-in link, which works once')
    .option('--json', 'print JSON')
    .addOption(demoOption())
    .action(open);
}
