import { fileURLToPath } from 'node:url';
import { execa, type ResultPromise } from 'execa';
import { expect, vi } from 'vitest';
import { AnyReprise } from './any-reprise.js';
import type { InstallationOptions } from './installation.js';
import { FRUGAL_V8 } from './frugal-v8.js';

const CLI = fileURLToPath(new URL('../../dist/apps/cli/src/main.js', import.meta.url));
const SERVICES = ['session-worker', 'auto-loop', 'gateway'] as const;
type Command = 'up' | (typeof SERVICES)[number];

/** Root's files stay its own, but it has another uid and no capability. */
const AS_ORDINARY_USER = ['unshare', '--user', '--map-user=1000', '--map-group=1000'];

const WITHOUT_ROOTS_ACCESS = ['setpriv', '--bounding-set=-dac_override,-dac_read_search'];

export interface RepriseOptions extends InstallationOptions {
  /** Each service in a process of its own, in place of `reprise up`. */
  separate?: boolean;
  /** Files' modes hold for it, even if the tests run as root. */
  unprivileged?: boolean;
  /** It runs as another user than root. */
  ordinaryUser?: boolean;
  /** The most that it may have open. */
  fileDescriptors?: number;
}

/** The built product, run as its user would run it. */
export class Reprise extends AnyReprise {
  private readonly commands: readonly Command[];
  private readonly launcher: string[];
  private readonly running = new Map<Command, ResultPromise>();

  constructor(options: RepriseOptions) {
    super(options);
    this.launcher = [
      ...(options.unprivileged && process.getuid?.() === 0 ? WITHOUT_ROOTS_ACCESS : []),
      ...(options.ordinaryUser && process.getuid?.() === 0 ? AS_ORDINARY_USER : []),
      ...(options.fileDescriptors ? ['prlimit', `--nofile=${options.fileDescriptors}`] : []),
      process.execPath,
      ...FRUGAL_V8,
    ];
    this.commands = options.separate ? SERVICES : ['up'];
  }

  /** Runs `reprise ARGS` on this home. A failure is a result, not an exception. */
  cli(args: string[], env: Record<string, string> = {}) {
    return execa(this.launcher[0], [...this.launcher.slice(1), CLI, ...args], {
      cwd: this.sandbox.root,
      env: { ...this.env, ...env },
      extendEnv: false,
      stdin: 'ignore',
      reject: false,
      all: true,
    });
  }

  /** Starts whatever is not running, and waits until Reprise is healthy. */
  async start(): Promise<void> {
    for (const command of this.commands.filter((name) => !this.running.has(name))) {
      const child = this.cli([command]);
      child.all.on('data', (chunk) => (this.output += chunk));
      this.running.set(command, child);
    }
    await this.healthy();
  }

  async healthy(): Promise<void> {
    const ended = () => [...this.running].filter(([, child]) => child.exitCode !== null || child.signalCode);
    await vi.waitUntil(() => ended().length > 0 || this.isHealthy(), { timeout: 90_000, interval: 100 });
    expect(
      ended().map(([name]) => name),
      `A service exited:\n${this.output}`,
    ).toEqual([]);
  }

  /** Signals one service or all, and returns their exit codes once they have ended. */
  signal(signal: NodeJS.Signals, only?: Command) {
    const targets = [...this.running].filter(([name]) => !only || name === only);
    return Promise.all(
      targets.map(async ([name, child]) => {
        this.running.delete(name);
        process.kill(Number(child.pid), signal);
        return (await child).exitCode;
      }),
    );
  }

  pidOf(command: Command): number {
    return Number(this.running.get(command)?.pid);
  }

  /** `kill -9`. Agents and servers are left as they are. */
  async kill(only?: Command): Promise<void> {
    await this.signal('SIGKILL', only);
  }

  async crashAndRestart(only?: Command): Promise<void> {
    await this.kill(only);
    await this.start();
  }

  /** The processes that the services started, at any depth. */
  descendants(): number[] {
    const services = [...this.running.values()].map(({ pid }) => pid);
    return this.sandbox.processes().filter((pid) => !services.includes(pid));
  }
}
