import type { Command } from 'commander';
import { findInstall } from '../running/find-install.js';
import { diagnose, OLD_CHECKPOINTS } from '../setup/diagnose.js';
import { offerSandbox } from '../setup/offer-sandbox.js';
import { moveOldCheckpoints } from '../setup/old-checkpoints.js';
import { demoOption, settingsFor, type HomeOption } from '../terminal/home-option.js';
import { confirm, isInteractive, printColumns, printJson } from '../terminal/terminal.js';

async function doctor(options: HomeOption & { json?: boolean; moveCheckpoints?: boolean }): Promise<void> {
  const move = async () => console.error(await moveOldCheckpoints(findInstall(settingsFor(options)).api));
  if (options.moveCheckpoints) await move();
  if (!options.json) await offerSandbox();
  const findings = await diagnose(settingsFor(options));
  const ok = findings.every(({ status }) => status !== 'problem');
  if (options.json) printJson({ ok, findings });
  else printColumns(findings.map(({ name, status, detail }) => [`${status.padEnd(9)}${name}`, detail]));
  if (!ok) process.exitCode = 1;
  const mayOffer = !options.json && isInteractive() && findings.some(({ name }) => name === OLD_CHECKPOINTS);
  if (mayOffer && (await confirm('Move the checkpoints out of your repositories now?'))) await move();
}

export function addDoctor(program: Command): void {
  program
    .command('doctor')
    .description('say what is missing and how to fix it, and change nothing without asking')
    .option('--json', 'print JSON')
    .option('--move-checkpoints', 'first move release 1’s checkpoints out of your repositories')
    .addOption(demoOption())
    .action(doctor);
}
