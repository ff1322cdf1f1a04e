import {
  loopView,
  sessionView,
  workspaceView,
  type LoopStart,
  type NewReview,
  type NewSession,
  type NewWorkspace,
  type PermissionMode,
  type Recipe,
  type SessionMode,
  type SettingsChange,
} from '#events';
import { ExplainedError } from '#platform';
import type { Api } from '../running/api.js';
import { waitFor } from '../wait-for.js';

const SETTLE_TIMEOUT_MS = 120_000;

const createdWorkspace = workspaceView.pick({ id: true });
const createdSession = sessionView.pick({ id: true });
const openedReview = sessionView.pick({ id: true, return: true });

/** What a scene of the demo can do. Each write has a fixed key, so a seeding that was cut can run again. */
export class Stage {
  constructor(
    private readonly api: Api,
    private readonly repository: string,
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
    return (await this.api.post('/workspaces', createdWorkspace, { body, key: `demo workspace ${name}` })).id;
  }

  async loop(workspaceId: string, goal: string): Promise<void> {
    const body: LoopStart = { goal };
    await this.api.post(`/workspaces/${workspaceId}/auto-loop`, loopView, {
      body,
      key: `demo loop ${workspaceId}`,
    });
  }

  /** Starts a conversation, and waits until its turn has ended or needs the owner. */
  async chat(workspaceId: string, title: string, text: string, mode?: SessionMode): Promise<void> {
    const body: NewSession = { title, text, mode };
    const write = { body, key: `demo session ${title}` };
    const { id } = await this.api.post(`/workspaces/${workspaceId}/sessions`, createdSession, write);
    await this.settle(id, title);
  }

  /** Has the work reviewed, and waits until its author has taken the report. */
  async review(workspaceId: string, settings: SettingsChange): Promise<void> {
    const body: NewReview = { settings, returnToSession: true };
    const write = { body, key: `demo review ${workspaceId}` };
    const review = await this.api.post(`/workspaces/${workspaceId}/reviews`, openedReview, write);
    await this.settle(review.id, 'Review');
    if (review.return) await this.settle(review.return.toSessionId, 'Review');
  }

  private async settle(id: string, title: string): Promise<void> {
    const hasSettled = async () => {
      this.signal.throwIfAborted();
      const { status } = await this.api.get(`/sessions/${id}`, sessionView);
      return status !== 'queued' && status !== 'running';
    };
    if (!(await waitFor(hasSettled, SETTLE_TIMEOUT_MS)))
      throw new ExplainedError(`The demo could not be set up: its session "${title}" did not get going.`);
  }
}

export type Scene = (stage: Stage) => Promise<void>;
