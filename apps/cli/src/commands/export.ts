import type { Command } from 'commander';
import { demoOption, type HomeOption } from '../home-option.js';
import { exportToFile } from '../operator/export-file.js';
import { progressBar } from '../operator/progress-bar.js';
import { withDatabase } from '../operator/reach.js';
import { count, printJson } from '../terminal.js';

const exportLog = (file: string, options: HomeOption & { json?: boolean }) =>
  withDatabase(options, async (reached) => {
    const progress = progressBar('The export', reached.signal);
    if (file === '-') {
      await reached.db.exportLog(reached.database, process.stdout, progress);
      return;
    }
    const { events, receipts } = await exportToFile(reached, file, progress);
    if (options.json) printJson({ events, receipts });
    else console.log(`Wrote ${count(events, 'event')} and ${count(receipts, 'receipt')} to ${file}.`);
  });

export function addExport(program: Command): void {
  program
    .command('export')
    .description('write the log to a file, as JSON Lines')
    .argument('<file>', 'the file, or - for the standard output')
    .option('--json', 'print JSON')
    .addOption(demoOption())
    .action(exportLog);
}
