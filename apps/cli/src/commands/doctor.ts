import type { Command } from 'commander';
import { diagnose } from '../setup/diagnose.js';
import { demoOption, settingsFor, type HomeOption } from '../terminal/home-option.js';
import { printColumns, printJson } from '../terminal/terminal.js';

async function doctor(options: HomeOption & { json?: boolean }): Promise<void> {
  const findings = await diagnose(settingsFor(options));
  const ok = findings.every(({ status }) => status !== 'problem');
  if (options.json) printJson({ ok, findings });
  else printColumns(findings.map(({ name, status, detail }) => [`${status.padEnd(9)}${name}`, detail]));
  if (!ok) process.exitCode = 1;
}

export function addDoctor(program: Command): void {
  program
    .command('doctor')
    .description('say what is missing and how to mend it, without changing anything')
    .option('--json', 'print JSON')
    .addOption(demoOption())
    .action(doctor);
}
