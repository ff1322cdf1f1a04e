import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import type { NewSession, WorkspaceView } from '#events';
import type { Api } from './api.js';
import { Chat } from './chat.js';
import type { Journal } from './demo-agent.js';
import { writeFiles } from './sandbox.js';
import { until } from './until.js';

export class Workspace {
  readonly id: string;
  readonly dir: string;
  readonly path: string;
  /** What demo agents saw in this workspace. */
  readonly journal: Journal;

  constructor(
    readonly api: Api,
    journal: Journal,
    { id, dir }: WorkspaceView,
  ) {
    this.id = id;
    this.dir = dir;
    this.path = `/workspaces/${id}`;
    this.journal = journal.in(dir);
  }

  view(): Promise<WorkspaceView> {
    return this.api.get(this.path);
  }

  until(status: WorkspaceView['status']): Promise<WorkspaceView> {
    return until(async () => {
      const view = await this.view();
      expect(view).toMatchObject({ status });
      return view;
    });
  }

  async chat(text?: string, session: NewSession = {}): Promise<Chat> {
    const { id } = await this.api.post(`${this.path}/sessions`, { text, ...session });
    return new Chat(this, id);
  }

  /** Undefined when there is no such file. */
  read(name: string): string | undefined {
    const file = join(this.dir, name);
    return existsSync(file) ? readFileSync(file, 'utf8') : undefined;
  }

  write(name: string, text = ''): void {
    writeFiles(this.dir, { [name]: text });
  }
}
