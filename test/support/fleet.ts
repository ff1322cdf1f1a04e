import { mkdirSync, copyFileSync } from 'node:fs';
import { join } from 'node:path';
import type { ResultPromise } from 'execa';
import { expect, vi } from 'vitest';
import { Api } from './api.js';
import { freePort } from './ports.js';
import { Reprise } from './reprise.js';
import { NatsCluster } from './servers/nats-cluster.js';

export const HOSTS = ['east', 'west'] as const;
const SERVICES = ['gateway', 'auto-loop', 'session-worker'] as const;
export type HostName = (typeof HOSTS)[number];
type Service = (typeof SERVICES)[number];

/**
 * Two machines, each with a home and all three services, on one Postgres and a NATS cluster.
 * What it inherits, such as `api` and `workspace`, goes through the gateway of `east`.
 */
export class Fleet extends Reprise {
  cluster!: NatsCluster;
  private westPort!: number;
  private readonly services = new Map<string, { child: ResultPromise; printed: string }>();

  constructor() {
    super({});
  }

  override async prepare(): Promise<void> {
    await super.prepare();
    await this.nats.stop();
    this.cluster = await NatsCluster.configure(this.sandbox);
    this.westPort = await freePort();
    for (const host of HOSTS) {
      mkdirSync(this.homeOf(host));
      copyFileSync(join(this.home, 'config.json'), join(this.homeOf(host), 'config.json'));
    }
  }

  homeOf(host: HostName): string {
    return join(this.sandbox.root, host);
  }

  gatewayOf(host: HostName) {
    const port = host === 'east' ? this.port : this.westPort;
    const url = `http://127.0.0.1:${port}`;
    return { port, url, token: this.token, api: new Api(url, this.token) };
  }

  /** Starts whatever is not running, all at once, and waits until each has printed this. */
  async startServices(awaited = /is running/): Promise<void> {
    for (const host of HOSTS) for (const service of SERVICES) this.launch(host, service);
    const all = [...this.services];
    const ended = () => all.filter(([, { child }]) => child.exitCode !== null).map(([name]) => name);
    await vi.waitUntil(() => ended().length > 0 || all.every(([, { printed }]) => awaited.test(printed)), {
      timeout: 110_000,
    });
    expect(ended(), `A service exited:\n${this.output}`).toEqual([]);
  }

  /** `kill -9`. */
  async killService(host: HostName, service: Service): Promise<void> {
    const name = `${host} ${service}`;
    const child = this.services.get(name)?.child;
    if (!child) throw new Error(`The ${name} is not running.`);
    this.services.delete(name);
    child.kill('SIGKILL');
    await child;
  }

  private launch(host: HostName, service: Service): void {
    const name = `${host} ${service}`;
    if (this.services.has(name)) return;
    const child = this.cli([service], {
      REPRISE_HOME: this.homeOf(host),
      REPRISE_HOST: host,
      REPRISE_PORT: String(this.gatewayOf(host).port),
      REPRISE_NATS_URL: this.cluster.url,
      REPRISE_NATS_REPLICAS: '3',
      DEMO_AGENT_STATE: join(this.homeOf(host), 'demo-agent'),
      // Agents inherit it from the worker that starts them, so they can tell where they run.
      MACHINE: host,
    });
    const running = { child, printed: '' };
    child.all.on('data', (chunk) => {
      running.printed += chunk;
      this.output += `${name}: ${chunk}`;
    });
    this.services.set(name, running);
  }
}
