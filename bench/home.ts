import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { execa } from 'execa';
import type { NewWorkspace, WorkspaceView } from '#events';
import { randomSecret } from '#platform';
import { openLog } from '../apps/cli/src/files/log-file.js';
import { pickPort } from '../apps/cli/src/servers/ports.js';
import { lastServer, type ServerName } from '../apps/cli/src/servers/server-process.js';
import { waitFor } from '../apps/cli/src/processes/wait-for.js';
import { SERVICE_NAMES } from '../apps/cli/src/running/service-name.js';
import { Client } from './client.js';

const CLI = fileURLToPath(new URL('../apps/cli/src/main.js', import.meta.url));

const homesInUse = new Set<Home>();

export function removeHomesWhenInterrupted(): void {
  for (const signal of ['SIGINT', 'SIGTERM'])
    process.on(signal, () => {
      void Promise.allSettled([...homesInUse].map((home) => home.remove())).then(() => process.exit(130));
    });
}

/** A temporary home, on which `reprise up` runs as it does for a user: one process, with private servers. */
export class Home {
  readonly root = mkdtempSync(join(tmpdir(), 'reprise-bench-'));
  readonly path = join(this.root, 'home');
  readonly api: Client;
  readonly env: Record<string, string | undefined>;
  /** How long the last start took, until Reprise was healthy. */
  startSeconds = NaN;
  private processes: ChildProcess[] = [];
  private removal: Promise<void> | undefined;

  private constructor(port: number, config: object, env: Record<string, string>) {
    const token = randomSecret();
    mkdirSync(this.path);
    writeFileSync(join(this.path, 'config.json'), JSON.stringify({ defaultAgent: 'demo', ...config }));
    this.api = new Client(`http://127.0.0.1:${port}`, token);
    // Agents inherit this, so it holds nothing of whoever runs the benchmark.
    this.env = {
      PATH: '/usr/bin:/bin',
      HOME: this.folder(),
      DEMO_AGENT_STATE: this.folder(),
      REPRISE_HOME: this.path,
      REPRISE_PORT: String(port),
      REPRISE_OWNER_TOKEN: token,
      ...env,
      REPRISE_SERVER_PATH: process.env.REPRISE_SERVER_PATH,
    };
  }

  /** Starts Reprise on a new home, and removes both when the work ends. */
  static async use<Result>(
    { config = {}, env = {} }: { config?: object; env?: Record<string, string> },
    work: (home: Home) => Promise<Result>,
  ): Promise<Result> {
    const home = new Home(await pickPort('127.0.0.1'), config, env);
    homesInUse.add(home);
    try {
      await home.start();
      return await work(home);
    } finally {
      await home.remove();
    }
  }

  get pid(): number {
    return Number(this.processes[0]?.pid);
  }

  serverUrl(name: ServerName): string {
    return String(lastServer(this.path, name)?.url);
  }

  folder(): string {
    return mkdtempSync(join(this.root, 'folder-'));
  }

  cli(...args: string[]) {
    return execa(process.execPath, [CLI, ...args], { env: this.env, extendEnv: false, stdin: 'ignore' });
  }

  /** Resolves once Reprise is healthy. */
  async start(commands = ['up']): Promise<void> {
    const startedAt = performance.now();
    const log = openLog(this.path, 'up').descriptor;
    this.processes = commands.map((command) =>
      spawn(process.execPath, [CLI, command], { env: this.env, stdio: ['ignore', log, 'inherit'] }),
    );
    closeSync(log);
    const hasExited = () => this.processes.some(({ exitCode }) => exitCode !== null);
    const isHealthy = () => this.api.position().then(Number.isInteger, () => false);
    await waitFor(async () => hasExited() || isHealthy());
    if (hasExited()) throw new Error('Reprise did not start.');
    this.startSeconds = (performance.now() - startedAt) / 1000;
  }

  async stop(signal: NodeJS.Signals = 'SIGTERM'): Promise<void> {
    await Promise.all(this.processes.filter((each) => each.kill(signal)).map((each) => once(each, 'exit')));
  }

  /** Runs each service in a process of its own. A crash leaves the servers running for them. */
  async separate(): Promise<void> {
    await this.stop('SIGKILL');
    await this.start([...SERVICE_NAMES]);
  }

  /** A ready workspace in `auto` mode, in a new plain folder. */
  async workspace(request: Partial<NewWorkspace> = {}): Promise<WorkspaceView> {
    const place = { name: 'Benchmark', path: this.folder(), isolation: 'none' };
    let workspace = await this.api.post<WorkspaceView>('/workspaces', {
      ...place,
      settings: { permissionMode: 'auto' },
      ...request,
    });
    await waitFor(
      async () => (workspace = await this.api.get(`/workspaces/${workspace.id}`)).status !== 'preparing',
    );
    return workspace;
  }

  /** An interruption asks for this, and so does the work that it cuts. */
  remove(): Promise<void> {
    return (this.removal ??= this.removeOnce());
  }

  private async removeOnce(): Promise<void> {
    await this.api.close();
    await this.stop();
    await this.cli('down');
    rmSync(this.root, { recursive: true, force: true });
    homesInUse.delete(this);
  }
}
