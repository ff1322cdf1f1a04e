import type { NewWorkspace, SettingsChange } from '#events';
import { Api } from './api.js';
import type { Chat } from './chat.js';
import { scriptLoop, type LoopScript } from './demo-agent.js';
import { initRepository } from './git.js';
import { TestInstallation } from './installation.js';
import { Loop } from './loop.js';
import { Plan } from './plan.js';
import type { Files } from './sandbox.js';
import { Workspace } from './workspace.js';

/** What a test can do with Reprise, whether its services run in the test's process or in their own. */
export abstract class AnyReprise extends TestInstallation {
  /** All that its services have printed. */
  output = '';

  get api(): Api {
    return new Api(this.url, this.token);
  }

  abstract start(): Promise<void>;

  async install(): Promise<void> {
    await this.prepare();
    await this.start();
  }

  protected async isHealthy(): Promise<boolean> {
    return (await this.api.call('GET', '/health').catch(() => undefined))?.status === 200;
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
