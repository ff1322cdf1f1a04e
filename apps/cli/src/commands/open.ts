import { Option, type Command } from 'commander';
import { findInstall } from '../running/find-install.js';
import { demoOption, settingsFor, type HomeOption } from '../terminal/home-option.js';
import { printJson } from '../terminal/terminal.js';

async function open(options: HomeOption & { json?: boolean; qr?: boolean }): Promise<void> {
  const { api, settings } = findInstall(settingsFor(options));
  const url = await api.signInLink();
  if (options.qr) {
    const { qrCode } = await import('../terminal/qr-code.js');
    console.log(qrCode(url, settings.port, process.stdout.isTTY));
  }
  if (options.json) printJson({ url });
  else console.log(url);
}

export function addOpen(program: Command): void {
  program
    .command('open')
    .description('print a new sign-in link, which works once')
    .option('--json', 'print JSON')
    .addOption(new Option('--qr', 'also print it as a QR code, for a phone').conflicts('json'))
    .addOption(demoOption())
    .action(open);
}
