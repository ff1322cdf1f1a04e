import { fork } from 'node:child_process';
import { closeSync } from 'node:fs';
import { builtFile, ExplainedError } from '#platform';
import { openLog } from '../log-file.js';

/** Runs this command in the background with these arguments, and resolves with its log once it is ready. */
export async function detach(home: string, args: string[]): Promise<string> {
  const log = openLog(home, 'reprise');
  const child = fork(builtFile('apps/cli/src/main.js'), args, {
    detached: true,
    stdio: ['ignore', log.descriptor, log.descriptor, 'ipc'],
  });
  closeSync(log.descriptor);
  await new Promise((resolve, reject) => {
    child.once('message', resolve);
    child.once('error', reject);
    child.once('exit', () => reject(new ExplainedError(log.written() || 'Reprise ended while starting.')));
  });
  return log.file;
}

/** A parent that has gone meanwhile is no reason to stop, so a failure to send is ignored. */
export const reportReady = (): void => void process.send?.('ready', undefined, undefined, () => {});
