import { fileURLToPath } from 'node:url';
import { execa, type ResultPromise } from 'execa';
import { expect, vi } from 'vitest';
import type { NewWorkspace, SettingsChange } from '#events';
import { Api } from './api.js';
import type { Chat } from './chat.js';
import { scriptLoop, type LoopScript } from './demo-agent.js';
import { initRepository } from './git.js';
import { TestInstallation, type InstallationOptions } from './installation.js';
import { Loop } from './loop.js';
import { Plan } from './plan.js';
import type { Files } from './sandbox.js';
import { Workspace } from './workspace.js';

const CLI = fileURLToPath(new URL('../../dist/apps/cli/src/main.js', import.meta.url));
const SERVICES = ['session-worker', 'auto-loop', 'gateway'] as const;
type Command = 'up' | (typeof SERVICES)[number];

export interface RepriseOptions extends InstallationOptions {
  /** Each service in a process of its own, in place of `reprise up`. */
  separate?: boolean;
}

/** The built product, run as its user would run it. */
export class Reprise extends TestInstallation {
  /** All that its services have printed. */
  output = '';
  private readonly commands: readonly Command[];
  private readonly running = new Map<Command, ResultPromise>();

  constructor(options: RepriseOptions) {
    super(options);
    this.commands = options.separate ? SERVICES : ['up'];
  }

  get api(): Api {
    return new Api(this.url, this.token);
  }

  async install(): Promise<void> {
    await this.prepare();
    await this.start();
  }

  /** Runs `reprise ARGS` on this home. A failure is a result, not an exception. */
  cli(args: string[], env: Record<string, string> = {}) {
    return execa(process.execPath, [CLI, ...args], {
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
    const answers = async () =>
      (await this.api.call('GET', '/health').catch(() => undefined))?.status === 200;
    await vi.waitUntil(async () => ended().length > 0 || answers(), { timeout: 90_000, interval: 100 });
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

  /** A git repository with these files committed on `main`. */
  repository(files: Files = { 'README.md': '# Sample\n' }): string {
    return initRepository(this.sandbox.folder(), files);
  }

  /** In a new plain folder, unless given a path. It may still be preparing. */
  async workspace(request: Partial<NewWorkspace> = {}): Promise<Workspace> {
    const place = request.path ? {} : { path: this.sandbox.folder(), isolation: 'none' };
    const view = await this.api.post('/workspaces', { name: 'Sample', ...place, ...request });
    return new Workspace(this.api, this.journal, view);
  }

  /** A ready workspace in `auto` mode, whose loop the demo agent will play by this script. It is not started. */
  async loop(script: LoopScript = {}, request: Partial<NewWorkspace> = {}): Promise<Loop> {
    const settings = { permissionMode: 'auto', ...request.settings } as const;
    const workspace = await this.workspace({ ...request, settings });
    await workspace.until('ready');
    scriptLoop(this.loopScripts, workspace.dir, script);
    return new Loop(workspace);
  }

  /** A session that plans first, in a workspace of its own, once this message has led to a plan. */
  async plan(text: string, request: Partial<NewWorkspace> = {}): Promise<Plan> {
    const workspace = await this.workspace(request);
    await workspace.until('ready');
    const chat = await workspace.chat(text, { mode: 'orchestrator' });
    await chat.until({ status: 'idle', planStatus: 'awaiting' });
    return new Plan(chat);
  }

  /** A session in a workspace of its own. */
  async chat(text?: string, settings?: SettingsChange): Promise<Chat> {
    const workspace = await this.workspace({ settings });
    await workspace.until('ready');
    return workspace.chat(text);
  }
}
