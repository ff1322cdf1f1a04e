import {
  nothing,
  sessionView,
  workspaceView,
  type LoopStart,
  type NewWorkspace,
  type PermissionMode,
  type Recipe,
  type SessionMode,
  type SettingsChange,
} from '#events';
import { ExplainedError } from '#platform';
import { waitFor } from '../processes/wait-for.js';
import type { Api } from '../running/api.js';

const SETTLE_TIMEOUT_MS = 120_000;

const createdWorkspace = workspaceView.pick({ id: true });
const createdSession = sessionView.pick({ id: true });
const openedReview = sessionView.pick({ id: true, return: true });

/** What a scene of the demo can do. Each write has a fixed key, so a seeding that was interrupted can run again. */
export class Stage {
  constructor(
    private readonly api: Api,
    private readonly repository: string,
    /** The folder of the repository's held-out tests. */
    readonly holdout: string,
    private readonly signal: AbortSignal,
  ) {}

  async workspace(
    name: string,
    permissionMode: PermissionMode,
    recipe: Partial<Recipe> = {},
  ): Promise<string> {
    const body: NewWorkspace = {
      name,
      path: this.repository,
      settings: { agent: 'demo', permissionMode },
      ...recipe,
    };
    const key = `demo workspace ${name}`;
    return (await this.api.callOnce(key, 'POST /workspaces', { body }, createdWorkspace)).id;
  }

  async criterion(workspaceId: string, title: string, check: string): Promise<void> {
    const input = { id: workspaceId, body: { title, check, isAcceptanceCriterion: true } };
    await this.api.callOnce(`demo criterion ${workspaceId}`, 'POST /workspaces/:id/tasks', input, nothing);
  }

  async tasks(workspaceId: string, text: string): Promise<void> {
    const input = { id: workspaceId, body: { text } };
    await this.api.callOnce(`demo tasks ${workspaceId}`, 'POST /workspaces/:id/task-list', input, nothing);
  }

  async loop(workspaceId: string, body: LoopStart): Promise<void> {
    const input = { id: workspaceId, body };
    await this.api.callOnce(`demo loop ${workspaceId}`, 'POST /workspaces/:id/auto-loop', input, nothing);
  }

  /** Starts a conversation, and waits until its turn has ended or needs the owner. */
  async chat(workspaceId: string, title: string, text: string, mode?: SessionMode): Promise<void> {
    const key = `demo session ${title}`;
    const input = { id: workspaceId, body: { title, text, mode } };
    const { id } = await this.api.callOnce(key, 'POST /workspaces/:id/sessions', input, createdSession);
    await this.settle(id, title);
  }

  /** Has the work reviewed, and waits until its author has taken the report. */
  async review(workspaceId: string, settings: SettingsChange): Promise<void> {
    const key = `demo review ${workspaceId}`;
    const input = { id: workspaceId, body: { settings, returnToSession: true } };
    const review = await this.api.callOnce(key, 'POST /workspaces/:id/reviews', input, openedReview);
    await this.settle(review.id, 'Review');
    if (review.return) await this.settle(review.return.toSessionId, 'Review');
  }

  private async settle(id: string, title: string): Promise<void> {
    const hasSettled = async () => {
      this.signal.throwIfAborted();
      const { status } = await this.api.call('GET /sessions/:id', { id });
      return status !== 'queued' && status !== 'running';
    };
    if (!(await waitFor(hasSettled, SETTLE_TIMEOUT_MS)))
      throw new ExplainedError(`The demo could not be set up: its session "${title}" did not get going.`);
  }
}

export type Scene = (stage: Stage) => Promise<void>;
