import { fork } from 'node:child_process';
import { closeSync } from 'node:fs';
import { builtFile, ExplainedError } from '#platform';
import { openLog } from '../files/log-file.js';
import type { HomeOption } from '../terminal/home-option.js';

export const READY_TIMEOUT_MS = 60_000;
/** Any other message is a line of progress. */
const READY = 'ready';

export const howToStop = ({ demo }: HomeOption): string =>
  `\`reprise down${demo ? ' --demo' : ''}\` stops it.`;

/** Runs `up` in the background, and resolves with its log once it is ready, however long an upgrade takes. */
export async function detach(home: string, { demo }: HomeOption): Promise<string> {
  const log = openLog(home, 'reprise');
  const args = ['up', '--background', ...(demo ? ['--demo'] : [])];
  const child = fork(builtFile('apps/cli/src/main.js'), args, {
    detached: true,
    stdio: ['ignore', log.descriptor, log.descriptor, 'ipc'],
  });
  closeSync(log.descriptor);
  await new Promise((resolve, reject) => {
    child.on('message', (message) => (message === READY ? resolve(message) : console.error(message)));
    child.once('error', reject);
    child.once('exit', () => reject(new ExplainedError(log.written() || 'Reprise ended while starting.')));
  });
  return log.file;
}

/** A parent that has gone meanwhile is no reason to stop, so a failure to send is ignored. */
const tellParent = (message: string): void => void process.send?.(message, undefined, undefined, () => {});

export const reportReady = (): void => tellParent(READY);

/** For the log, and for the terminal on which `--detach` waits. */
export function reportProgress(line: string): void {
  console.error(line);
  tellParent(line);
}
