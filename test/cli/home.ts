import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Readable } from 'node:stream';
import { fileURLToPath } from 'node:url';
import { execa } from 'execa';
import { expect, onTestFinished, vi } from 'vitest';
import { randomSecret } from '#platform';
import { runningServer, stopServer } from '../../apps/cli/src/servers/server-process.js';
import { Api } from '../support/api.js';
import { Journal, script } from '../support/demo-agent.js';
import { freePort } from '../support/ports.js';
import { Sandbox } from '../support/sandbox.js';
import { Workspace } from '../support/workspace.js';

const CLI = fileURLToPath(new URL('../../dist/apps/cli/src/main.js', import.meta.url));

export const SIGN_IN_LINK = /http:\S+#signin=[\w-]+/;

type Variables = Record<string, string>;

/** Collects what a process prints, and waits for a pattern in it. */
export function watch<Child extends Promise<unknown> & { all: Readable }>(child: Child) {
  let output = '';
  let ended = false;
  child.all.on('data', (chunk) => (output += chunk));
  void child.finally(() => (ended = true));
  return {
    child,
    output: () => output,
    async prints(pattern: RegExp): Promise<string> {
      await vi.waitUntil(() => ended || pattern.test(output), { timeout: 600_000 });
      expect(output).toMatch(pattern);
      return String(pattern.exec(output)?.[0]);
    },
  };
}

/** A home as a user has it: with private servers, which Reprise starts itself. */
export class Home {
  readonly sandbox = new Sandbox();
  readonly token = randomSecret();
  readonly journal = new Journal(join(this.sandbox.root, 'journal.jsonl'));
  readonly folder: string;
  readonly url: string;
  readonly api: Api;
  readonly env: Variables;

  constructor(
    readonly port: number,
    name: string,
  ) {
    this.folder = join(this.sandbox.root, name);
    this.url = `http://127.0.0.1:${port}`;
    this.api = new Api(this.url, this.token);
    this.env = {
      ...this.sandbox.env,
      REPRISE_HOME: this.folder,
      REPRISE_SERVER_PATH: process.env.REPRISE_SERVER_PATH ?? '',
      DEMO_AGENT_JOURNAL: this.journal.file,
    };
  }

  /** Only `up` is told the port and the token. Other commands must find them from the home. */
  get upEnv(): Variables {
    return { REPRISE_PORT: String(this.port), REPRISE_OWNER_TOKEN: this.token };
  }

  configure(config: object | string): void {
    mkdirSync(this.folder, { recursive: true });
    writeFileSync(
      join(this.folder, 'config.json'),
      typeof config === 'string' ? config : JSON.stringify(config),
    );
  }

  run(args: string[], env: Variables = {}) {
    return execa(process.execPath, [CLI, ...args], { ...this.options(env), stdin: 'ignore' });
  }

  /** Runs `up` until it is ready. */
  async up(args: string[] = [], env: Variables = {}) {
    const up = watch(this.run(['up', ...args], { ...this.upEnv, ...env }));
    return { ...up, link: await up.prints(SIGN_IN_LINK) };
  }

  upOnTerminal(env: Variables = {}) {
    return this.onTerminal(['up'], env);
  }

  /** Runs the command on a real terminal, by util-linux's `script`. */
  onTerminal(args: string[], env: Variables = {}) {
    const line = `exec node "$CLI" ${args.map((arg) => `'${arg}'`).join(' ')}`;
    const command = ['--quiet', '--return', '--command', line, '/dev/null'];
    const child = execa('script', command, this.options({ ...this.upEnv, ...env, CLI }));
    return { ...watch(child), type: (keys: string) => child.stdin.write(keys) };
  }

  async status() {
    return JSON.parse((await this.run(['status', '--json'])).stdout);
  }

  async chat(text: string, agent = 'demo') {
    const workspace = { name: 'Sample', path: this.sandbox.folder(), isolation: 'none', settings: { agent } };
    return new Workspace(this.api, this.journal, await this.api.post('/workspaces', workspace)).chat(text);
  }

  /** A session in mid-turn, whose agent ends only by SIGKILL and has a child in another process group. */
  async stubbornChat() {
    const chat = await this.chat(
      script({ do: 'ignore' }, { do: 'spawn', path: 'child.log' }, { do: 'hang' }),
    );
    await chat.reaches('hang');
    return chat;
  }

  servers() {
    return (['postgres', 'nats'] as const).flatMap((name) => runningServer(this.folder, name) ?? []);
  }

  async remove(): Promise<void> {
    // A Postgres that is killed leaves its shared memory behind, so the servers are asked to stop.
    await this.sandbox.killProcesses((pid) => this.servers().some((server) => server.pid === pid));
    await Promise.all(this.servers().map(stopServer));
    const wasKilled = existsSync(join(this.folder, 'postgres', 'postmaster.pid'));
    await this.sandbox.remove();
    if (wasKilled) throw new Error('Postgres ended without cleaning up.');
  }

  private options(env: Variables) {
    return {
      cwd: this.sandbox.root,
      env: { ...this.env, ...env },
      extendEnv: false,
      forceKillAfterDelay: false,
      reject: false,
      all: true,
    } as const;
  }
}

export async function newHome(name = 'home'): Promise<Home> {
  const home = new Home(await freePort(), name);
  onTestFinished(() => home.remove());
  return home;
}
