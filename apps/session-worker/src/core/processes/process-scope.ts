import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Environment, Launch } from '#agents';
import type { Survivor } from '#events';
import { withoutSettings } from '#platform';
import { MarkedProcesses } from './marked-processes.js';
import { markerVariable, type LiveProcess } from './process-table.js';
import { GROUP_IS_OURS_FOR_MS } from './stored-children.js';

export interface Child {
  process: ChildProcessWithoutNullStreams;
  environment: Environment;
  /** Settles when the process itself ends, although its children may keep its pipes open. */
  exit: Promise<{ code: number | null; description: string }>;
}

/** With `isWholeEnvironment` it inherits none of Reprise's variables. */
export type Start = Launch & { isWholeEnvironment?: boolean };

/** The processes of one job: all carry its marker, and all are closed together. */
export class ProcessScope {
  private readonly children: (Child & { endedAt?: number })[] = [];
  private readonly cleanUps: (() => Promise<void>)[] = [];
  private closing: Promise<boolean> | undefined;

  constructor(
    private readonly marker: string,
    private readonly graceMs: number,
    /** It may leave out processes that are older than the scope. */
    private readonly list: () => Promise<LiveProcess[]>,
    private readonly onSpawned: (process: Child['process']) => void,
    private readonly onClosed: (survivors: Survivor[]) => Promise<void>,
  ) {}

  spawn({ command, args, env, isWholeEnvironment }: Start, cwd: string): Child {
    if (this.closing) throw new Error('The work was stopped.');
    const environment = {
      ...(!isWholeEnvironment && withoutSettings()),
      PWD: cwd,
      ...env,
      [markerVariable(this.marker)]: '1',
    };
    const process = spawn(command, args, { cwd, env: environment, detached: true });
    const exit: Child['exit'] = new Promise((resolve) => {
      process.on('error', (error) =>
        resolve({ code: null, description: `could not be run (${error.message})` }),
      );
      process.once('exit', (code, signal) => {
        child.endedAt = Date.now();
        resolve({ code, description: signal ? `was ended by ${signal}` : `exited with code ${code}` });
      });
    });
    if (!process.stdin) throw new Error(`${command} could not be run: too many files are open.`);
    // A write to a process that has died fails; `exit` is what reports the death.
    process.stdin.on('error', () => undefined);
    const child: Child & { endedAt?: number } = { process, environment, exit };
    this.children.push(child);
    this.onSpawned(process);
    return child;
  }

  running(): Promise<LiveProcess[]> {
    return new MarkedProcesses(this.marker, [], { list: this.list }).find();
  }

  /** Runs once the processes are gone, as part of closing. It must not reject. */
  async afterClose(cleanUp: () => Promise<void>): Promise<void> {
    if (this.closing) await this.closing.then(cleanUp);
    else this.cleanUps.push(cleanUp);
  }

  /** Answers whether every process is confirmed gone. */
  close(): Promise<boolean> {
    return (this.closing ??= this.endAll());
  }

  private async endAll(): Promise<boolean> {
    const recent = this.children.filter(
      ({ endedAt = Date.now() }) => Date.now() - endedAt < GROUP_IS_OURS_FOR_MS,
    );
    const marked = new MarkedProcesses(
      this.marker,
      recent.flatMap(({ process }) => process.pid ?? []),
      { list: this.list },
    );
    const listening = this.children.filter(({ process }) => process.stdin.writable);
    if (listening.length > 0) {
      // Parents are about to end, so note their descendants first.
      await marked.find();
      for (const { process } of listening) process.stdin.end();
      await Promise.race([
        Promise.all(listening.map(({ exit }) => exit)),
        sleep(this.graceMs / 2, undefined, { ref: false }),
      ]);
    }
    const survivors = await marked.end(this.graceMs / 2, this.graceMs);
    for (const cleanUp of this.cleanUps) await cleanUp();
    await this.onClosed(survivors);
    return survivors.length === 0;
  }
}
