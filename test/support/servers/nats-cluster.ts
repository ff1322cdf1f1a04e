import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa, type ResultPromise } from 'execa';
import { readConfig, readSettings } from '#platform';
import { natsAccounts, natsPassword } from '../../../apps/cli/src/servers/nats-users.js';
import { findNats } from '../../../apps/cli/src/servers/programs.js';
import { natsAnswers } from '../../../apps/cli/src/servers/probes.js';
import { waitFor } from '../../../apps/cli/src/processes/wait-for.js';
import { freePort } from '../ports.js';
import type { Sandbox } from '../sandbox.js';

export const NODES = ['n1', 'n2', 'n3'];

/** Three `nats-server` processes with JetStream, on loopback. They end with the sandbox. */
export class NatsCluster {
  private readonly running = new Map<string, ResultPromise>();

  private constructor(
    private readonly sandbox: Sandbox,
    private readonly urls: Record<string, string>,
  ) {}

  /** No node runs yet. */
  static async configure(sandbox: Sandbox): Promise<NatsCluster> {
    const password = natsPassword(sandbox.root, 'reprise');
    const accounts = natsAccounts(sandbox.root, readConfig(sandbox.root));
    const nodes = await Promise.all(
      NODES.map(async (name) => ({
        name,
        clients: `127.0.0.1:${await freePort()}`,
        peers: `127.0.0.1:${await freePort()}`,
      })),
    );
    for (const { name, clients, peers } of nodes) {
      const folder = join(sandbox.root, name);
      const configuration = {
        server_name: name,
        listen: clients,
        accounts,
        jetstream: { store_dir: folder },
        cluster: { name: 'reprise', listen: peers, routes: nodes.map((node) => `nats://${node.peers}`) },
      };
      mkdirSync(folder);
      writeFileSync(join(folder, 'nats.conf'), JSON.stringify(configuration));
    }
    const urls = nodes.map(({ name, clients }) => [name, `nats://reprise:${password}@${clients}`]);
    return new NatsCluster(sandbox, Object.fromEntries(urls));
  }

  get url(): string {
    return Object.values(this.urls).join(',');
  }

  /** Starts those of these nodes that are not running, and waits until they take clients. */
  async start(names = NODES): Promise<void> {
    const program = findNats(readSettings({ REPRISE_SERVER_PATH: process.env.REPRISE_SERVER_PATH }));
    if (!program) throw new Error('A cluster needs nats-server on this machine.');
    for (const name of names.filter((node) => !this.running.has(node))) {
      const configuration = join(this.sandbox.root, name, 'nats.conf');
      const options = { env: this.sandbox.env, extendEnv: false, stdio: 'ignore', reject: false } as const;
      this.running.set(name, execa(program, ['--config', configuration], options));
      if (!(await waitFor(() => natsAnswers(this.urls[name]), 60_000)))
        throw new Error(`${name} did not start.`);
    }
  }

  /** `kill -9`, so the node hands nothing over. */
  async kill(name: string): Promise<void> {
    const node = this.running.get(name);
    if (!node) throw new Error(`${name} is not running.`);
    this.running.delete(name);
    node.kill('SIGKILL');
    await node;
  }
}
