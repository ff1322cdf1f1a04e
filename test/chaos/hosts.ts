import { copyFileSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { execa, type ResultPromise } from 'execa';
import { expect } from 'vitest';
import { THIS_CHECKOUT } from '../releases/built-checkout.js';
import { privateNetwork, type Machine } from '../support/network.js';
import type { Reprise } from '../support/reprise.js';
import { until } from '../support/until.js';

const CLI = join(THIS_CHECKOUT, 'dist/apps/cli/src/main.js');
export const SERVICES = ['gateway', 'auto-loop', 'session-worker'] as const;

/** The session-workers: one beside the servers, and two across a network if this machine can make one. */
export class Hosts {
  readonly local = 'local';
  machines: Machine[] = [];
  private readonly workers = new Map<string, ResultPromise>();

  constructor(private readonly reprise: Reprise) {}

  get names(): string[] {
    return [this.local, ...this.machines.map(({ name }) => name)];
  }

  async addRemotes(): Promise<void> {
    const { env, sandbox, port, home } = this.reprise;
    const ports = [env.REPRISE_DATABASE_URL, env.REPRISE_NATS_URL].map((url) => Number(new URL(url).port));
    try {
      this.machines = await privateNetwork(sandbox.folder(), ['east', 'west'], [...ports, port]);
    } catch (error) {
      console.error(
        `No partitions, and one host only, since no network namespace can be made: ${String(error)}`,
      );
    }
    for (const { name, mirror } of this.machines) {
      // The gateway answers only to its own address.
      mirror(port);
      mkdirSync(this.homeOf(name));
      copyFileSync(join(home, 'config.json'), join(this.homeOf(name), 'config.json'));
    }
  }

  homeOf(host: string): string {
    return host === this.local ? this.reprise.home : join(this.reprise.sandbox.root, host);
  }

  pidOf(host: string): number {
    return host === this.local ? this.reprise.pidOf('session-worker') : Number(this.workers.get(host)?.pid);
  }

  /** Starts whatever is not running. */
  async start(): Promise<void> {
    const missing = this.machines.filter(({ name }) => !this.workers.has(name));
    const { reprise } = this;
    const services = SERVICES.filter((name) => Number.isNaN(reprise.pidOf(name)));
    const from = reprise.output.length;
    await reprise.start();
    // Health can come from a killed service's last heartbeat, and one that is still starting exits if a server goes.
    for (const name of services)
      await until(() => expect(reprise.output.slice(from)).toContain(`The ${name} is running`));
    await Promise.all(missing.map((machine) => this.launch(machine)));
  }

  /** `kill -9`. */
  async kill(host: string): Promise<void> {
    if (host === this.local) return this.reprise.kill('session-worker');
    const worker = this.workers.get(host);
    this.workers.delete(host);
    worker?.kill('SIGKILL');
    await worker;
  }

  /** The processes that any service has started. */
  descendants(): number[] {
    const workers = this.names.map((name) => this.pidOf(name));
    return this.reprise.descendants().filter((pid) => !workers.includes(pid));
  }

  expectNoneExited(): void {
    const exited = [...this.workers].filter(
      ([, { exitCode, signalCode }]) => exitCode !== null || signalCode,
    );
    expect(
      exited.map(([name]) => name),
      'a session-worker exited',
    ).toEqual([]);
  }

  private async launch({ name, enter, hubAddress }: Machine): Promise<void> {
    const { env, sandbox } = this.reprise;
    const across = (url: string) => url.replace('127.0.0.1', hubAddress);
    const worker = execa(enter[0], [...enter.slice(1), process.execPath, CLI, 'session-worker'], {
      cwd: sandbox.root,
      env: {
        ...env,
        REPRISE_HOME: this.homeOf(name),
        REPRISE_HOST: name,
        REPRISE_DATABASE_URL: across(env.REPRISE_DATABASE_URL),
        REPRISE_NATS_URL: across(env.REPRISE_NATS_URL),
      },
      extendEnv: false,
      stdin: 'ignore',
      reject: false,
      buffer: false,
      all: true,
    });
    this.workers.set(name, worker);
    let isUp = false;
    worker.all.on('data', (chunk) => {
      isUp ||= String(chunk).includes('is running');
      this.reprise.output += `${name}: ${chunk}`;
    });
    await until(() => expect(isUp || worker.exitCode !== null).toBe(true));
    this.expectNoneExited();
  }
}
