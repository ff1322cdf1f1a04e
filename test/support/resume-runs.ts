import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import type { AnyReprise } from './any-reprise.js';
import type { Chat } from './chat.js';
import { demoAgent, script } from './demo-agent.js';
import { until } from './until.js';

export const ONE_START_AT_A_TIME = {
  coldStartConcurrency: 1,
  agents: { gated: demoAgent({ waitFor: 'open' }), fragile: demoAgent({ exitUnless: 'open' }) },
};

export const ids = (...chats: Chat[]) => chats.map(({ id }) => id);

export const secondStartOf = (chat: Chat) => expect.poll(() => chat.journal.of('start')).toHaveLength(2);

/** The steps of a Resume all, on a Reprise whose config is ONE_START_AT_A_TIME. */
export function resumeRunsOf(reprise: AnyReprise) {
  const resume = (...chats: Chat[]) =>
    reprise.api.post('/sessions/resume-all', { sessionIds: ids(...chats) });

  /** A `gated` agent will hang at its next start, and a `fragile` one exit, until the file `open` is back. */
  async function interrupted(agent = 'demo'): Promise<Chat> {
    const chat = await reprise.chat(undefined, { agent });
    chat.workspace.write('open');
    await chat.send(script({ do: 'crash' }, 'Resumed.'));
    await chat.until('interrupted');
    rmSync(join(chat.workspace.dir, 'open'));
    return chat;
  }

  /** The outcome of a run, which the log must announce exactly once. */
  async function outcomeOf(runId: string) {
    const run = await until(async () => {
      const view = await reprise.api.get(`/resume-runs/${runId}`);
      expect(view.status).toBe('finished');
      return view;
    });
    const announced = await reprise.api.events({ type: 'ResumeAllFinished' });
    expect(announced.filter(({ data }) => 'runId' in data && data.runId === runId)).toHaveLength(1);
    return run;
  }

  return { interrupted, outcomeOf, resume };
}
