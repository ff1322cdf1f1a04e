import { fork } from 'node:child_process';
import { closeSync } from 'node:fs';
import { builtFile, ExplainedError } from '#platform';
import type { HomeOption } from '../home-option.js';
import { openLog } from '../log-file.js';

export const READY_TIMEOUT_MS = 60_000;

export const howToStop = ({ demo }: HomeOption): string =>
  `\`reprise down${demo ? ' --demo' : ''}\` stops it.`;

/** Runs `up` in the background, and resolves with its log once it is ready. */
export async function detach(home: string, { demo }: HomeOption): Promise<string> {
  const log = openLog(home, 'reprise');
  const args = ['up', '--background', ...(demo ? ['--demo'] : [])];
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
