import { script, type Steps } from '../../support/demo-agent.js';
import type { Dice } from '../dice.js';
import type { Job } from '../job.js';

/** It drives one job to its end, and returns what must still hold once all has settled. */
export type Scenario = (job: Job, dice: Dice) => Promise<() => void | Promise<void>>;

export const isDone = ({ status, queue, lastOutcome }) =>
  status === 'idle' && queue.length === 0 && lastOutcome === 'completed';

export const run = (...commands: string[]) => ({ do: 'run', command: commands.join('; ') }) as const;

async function turn(job: Job, ...steps: Steps): Promise<void> {
  const { id } = await job.clients.post(`${job.path}/sessions`, { text: script(...steps, 'Done.') });
  await job.until(id, isDone);
}

/** The demo agent skips a step that was cut, so this asks again until it has noted the file. */
export async function turnThatCreates(job: Job, file: string, ...before: string[]): Promise<void> {
  while (!job.records.read('files').includes(file))
    await turn(job, job.write, run(...before, job.creating(file)));
}
