import { expect } from 'vitest';
import type { NewReview } from '#events';
import { Chat } from './chat.js';
import { mcp, script, type Steps } from './demo-agent.js';
import { until } from './until.js';
import type { Workspace } from './workspace.js';

/** Asks for a review that returns. With no steps, the demo agent reviews by itself. */
export async function review(workspace: Workspace, steps?: Steps, request: NewReview = {}): Promise<Chat> {
  const body = { instructions: steps && script(...steps), returnToSession: true, ...request };
  return new Chat(workspace, (await workspace.api.post(`${workspace.path}/reviews`, body)).id);
}

/** Submits these findings, or with none an approval. */
export const verdict = (...titles: string[]) =>
  mcp('submit_review', {
    approved: titles.length === 0,
    findings: titles.map((title) => ({ title, severity: 'major', detail: 'It fails.' })),
  });

/** The prompts that carried a report to an agent in this workspace, a Continue that quotes one included. */
export const reportsHeard = ({ journal }: Workspace) =>
  journal.of('prompt').filter(({ purpose }) => purpose === 'report');

/** The sessions whose reports the log has queued for this one, in order. */
export async function reportersTo({ id, workspace }: Chat): Promise<string[]> {
  const events = await workspace.api.events({ workspaceId: workspace.id, type: 'TurnQueued' });
  return events.flatMap((event) => {
    if (event.type !== 'TurnQueued' || event.data.sessionId !== id || event.data.continues) return [];
    const { origin } = event.data;
    return origin?.feature === 'review' || origin?.feature === 'crew' ? origin.id : [];
  });
}

/** Waits until the agent has been given this many reports and is idle again, and returns their prompts. */
export async function hears(chat: Chat, count: number) {
  await until(() => expect(reportsHeard(chat.workspace).length).toBeGreaterThanOrEqual(count));
  await chat.until({ status: 'idle', lastOutcome: 'completed' });
  const heard = reportsHeard(chat.workspace);
  expect(heard).toHaveLength(count);
  return heard;
}
