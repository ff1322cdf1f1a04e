import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { script, type Steps } from '../../../support/demo-agent.js';
import type { Reprise } from '../../../support/reprise.js';
import { until } from '../../../support/until.js';

const LIMIT = { do: 'fail', message: "You've hit your usage limit. Try again in 5 days." } as const;

export async function resumeAll(reprise: Reprise): Promise<void> {
  const { api } = reprise;
  const workspace = await reprise.workspace({ name: 'Resuming' });
  await workspace.until('ready');
  const cut = async (agent: string, ...steps: Steps) => {
    const chat = await workspace.chat(script(...steps, 'Resumed.'), { settings: { agent } });
    await chat.until('interrupted');
    return chat;
  };
  const resume = async (...sessionIds: string[]) =>
    `/resume-runs/${(await api.post('/sessions/resume-all', { sessionIds })).runId}`;
  const finished = (run: string) =>
    until(async () => expect(await api.get(run)).toMatchObject({ status: 'finished' }));

  workspace.write('open');
  const plain = await cut('demo', { do: 'crash' });
  const failing = await cut('fussy', { do: 'crash' });
  const slow = await cut('slow', { do: 'crash' });
  const limited = await cut('scarce', LIMIT);
  const idle = await workspace.chat();
  rmSync(join(workspace.dir, 'open'));

  // One at a time, since they share a folder and would otherwise count as delayed.
  await resume(plain.id, idle.id);
  await plain.until({ status: 'idle', lastOutcome: 'completed' });
  await finished(await resume(failing.id));
  const held = await resume(slow.id);
  await api.delete(held);
  await finished(held);
  await resume(limited.id);
  await api.delete('/agents/scarce/quota');
  await limited.until({ status: 'idle', lastOutcome: 'completed' });

  workspace.write('open');
  await slow.continue();
  await slow.until({ status: 'idle', lastOutcome: 'completed' });
  // This gate stays closed.
  await cut('scarce', LIMIT);
}
