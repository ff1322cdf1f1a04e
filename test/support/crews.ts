import { expect } from 'vitest';
import type { SessionView } from '#events';
import type { AnyReprise } from './any-reprise.js';
import { Chat } from './chat.js';
import { mcp, script, type Steps } from './demo-agent.js';
import { until } from './until.js';
import { Workspace } from './workspace.js';

/** Hands these steps to a sub-agent. */
export const delegate = (title: string, ...steps: Steps) =>
  mcp('delegate', { title, prompt: script(...steps) });

/** Waits until an agent in this workspace has delegated the work with this title. */
export async function subagent(reprise: AnyReprise, { journal }: Workspace, title: string): Promise<Chat> {
  const { id, workspaceId } = await until(async () => {
    const answers = journal.of('mcp').filter(({ tool, ok }) => ok && tool === 'delegate');
    const sessions: SessionView[] = await Promise.all(
      answers.map(({ output }) => reprise.api.get(`/sessions/${JSON.parse(output).session_id}`)),
    );
    const found = sessions.find((session) => session.title === title);
    return found ?? expect.unreachable(`Nobody has delegated "${title}".`);
  });
  const view = await reprise.api.get(`/workspaces/${workspaceId}`);
  return new Chat(new Workspace(reprise.api, reprise.journal, view), id);
}

/** A root that gives each title's sub-agent the same steps, and then plays its own. */
export async function crew(reprise: AnyReprise, titles: string[], theirs: Steps, own: Steps) {
  const workspace = await reprise.workspace({ path: reprise.repository() });
  const root = await workspace.chat(script(...titles.map((title) => delegate(title, ...theirs)), ...own));
  return { root, subagents: await Promise.all(titles.map((title) => subagent(reprise, workspace, title))) };
}
