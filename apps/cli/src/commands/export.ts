import type { Command } from 'commander';
import { counted } from '#events';
import { exportToFile } from '../operator/export-file.js';
import { withDatabase } from '../operator/with-database.js';
import { demoOption, type HomeOption } from '../terminal/home-option.js';
import { progressBar } from '../terminal/progress-bar.js';
import { printJson } from '../terminal/terminal.js';

const exportLog = (file: string, options: HomeOption & { json?: boolean }) =>
  withDatabase({ ...options, need: 'log' }, async (access) => {
    const progress = progressBar('The export', access.signal);
    if (file === '-') {
      await access.db.exportLog(access.database, process.stdout, progress);
      return;
    }
    const { events, receipts, uploads } = await exportToFile(access, file, progress);
    if (options.json) return printJson({ events, receipts, uploads });
    const images = uploads ? `, with ${counted(uploads, 'image')},` : '';
    console.log(`Wrote ${counted(events, 'event')} and ${counted(receipts, 'receipt')}${images} to ${file}.`);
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
