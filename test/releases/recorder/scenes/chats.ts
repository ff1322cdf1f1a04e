import { expect } from 'vitest';
import { script } from '../../../support/demo-agent.js';
import type { Reprise } from '../../../support/reprise.js';
import { happened } from './happened.js';

const PIXEL =
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==';

export async function conversation(reprise: Reprise): Promise<void> {
  const workspace = await reprise.workspace({ name: 'Conversation' });
  const { api } = workspace;
  await workspace.until('ready');
  const upload = await api.call('POST', `${workspace.path}/uploads`, {
    body: Buffer.from(PIXEL, 'base64'),
    headers: { 'content-type': 'image/png' },
  });
  const opening = script(
    { do: 'think', text: 'A colour, then.' },
    { do: 'tool', output: 'teal' },
    { do: 'edit', path: 'notes.md', append: 'Teal\n' },
    'Später: it’s "teal" \\ 青緑 🎨\n[OPTION: Keep it | Change it]',
  );
  const chat = await workspace.chat(opening, { imageIds: [upload.body.id] });
  await chat.answer('always');
  await chat.until({ status: 'idle', lastOutcome: 'completed' });
  await api.delete(`${workspace.path}/grants/edit`);

  await chat.send(script({ do: 'hang' }));
  await chat.reaches('hang');
  const queued = `${chat.path}/messages/${(await chat.send('Later')).messageId}`;
  await api.patch(queued, { text: 'Much later' });
  await api.delete(queued);
  await chat.stop();
  await chat.until({ lastOutcome: 'stopped' });

  await (await chat.sideChat(script('Aside.'))).until({ lastOutcome: 'completed' });
  await api.patch(chat.path, { title: 'Colours', mode: 'orchestrator', settings: { effort: 'high' } });
  const refused = await api.call('POST', `${chat.path}/plan-action`, {
    body: { action: 'go', gate: 'none' },
  });
  expect(refused.status).toBeGreaterThanOrEqual(400);
}

export async function claudesOwnSignals(reprise: Reprise): Promise<void> {
  const chat = await reprise.chat('Run the tests', { agent: 'claude' });
  await chat.until({ lastOutcome: 'completed' });
}

export async function automaticResume(reprise: Reprise): Promise<void> {
  const outage = { do: 'fail', message: 'API Error: 502 Bad Gateway' } as const;
  const chat = await reprise.chat(script(...Array.from({ length: 6 }, () => outage)));
  await happened(chat.workspace, 'AutoResumeGivenUp');
  await chat.stop();
}
