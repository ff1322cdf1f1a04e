import { expect, it } from 'vitest';
import { signedInPage } from '../support/browser.js';
import { script } from '../support/demo-agent.js';
import { startReprise } from '../support/lifecycle.js';
import type { Reprise } from '../support/reprise.js';
import { connectionBecomes, entries, send, statusBecomes } from './dashboard.js';

const words = (part: string) => Array.from({ length: 150 }, (_, index) => `${part}${index} `).join('');
const [BEFORE, DURING, AFTER] = ['before', 'during', 'after'].map(words);
const reply = async (page) => (await entries(page, 'agent').allInnerTexts()).join(' ').trim();

const RESTARTS: Record<string, (reprise: Reprise) => Promise<void>> = {
  'the gateway': (reprise) => reprise.crashAndRestart('gateway'),
  NATS: (reprise) => reprise.nats.restart(),
  Postgres: (reprise) => reprise.postgres.restart(),
};

it.for(Object.keys(RESTARTS))('shows the whole reply once when %s restarts during a turn', async (part) => {
  const reprise = await startReprise({ separate: true, ownPostgres: part === 'Postgres' });
  const chat = await reprise.chat(
    script(
      { do: 'say', text: BEFORE, wordMs: 1 },
      { do: 'wait', path: 'restarting' },
      { do: 'say', text: DURING, wordMs: 20 },
      { do: 'wait', path: 'restarted' },
      { do: 'say', text: AFTER, wordMs: 1 },
    ),
  );
  const page = await signedInPage(reprise, chat.path);
  await expect.poll(() => reply(page)).toBe(BEFORE.trim());

  chat.workspace.write('restarting');
  await RESTARTS[part](reprise);
  await reprise.healthy();
  await expect.poll(() => reply(page)).toBe((BEFORE + DURING).trim());
  chat.workspace.write('restarted');

  await statusBecomes(page, 'Finished');
  await expect.poll(() => reply(page)).toBe((BEFORE + DURING + AFTER).trim());
  expect((await chat.texts('agent')).join('')).toBe(BEFORE + DURING + AFTER);
  expect(await reprise.api.events({ type: 'TurnEnded' })).toMatchObject([{ data: { outcome: 'completed' } }]);
  expect(chat.journal.of('start')).toHaveLength(1);
  expect(chat.journal.of('prompt')).toHaveLength(1);

  await send(page, script('Still here.'));
  await expect.poll(() => entries(page, 'agent').last().innerText()).toBe('Still here.');
});

it('catches up on a turn that ended while the gateway was down', async () => {
  const reprise = await startReprise({ separate: true });
  const chat = await reprise.chat(
    script('Before. ', { do: 'wait', path: 'down' }, 'After.', { do: 'write', path: 'said', text: 'yes' }),
  );
  const page = await signedInPage(reprise, chat.path);
  await expect.poll(() => reply(page)).toBe('Before.');

  await reprise.signal('SIGTERM', 'gateway');
  await connectionBecomes(page, 'Offline');
  chat.workspace.write('down');
  await expect.poll(() => chat.workspace.read('said')).toBe('yes');
  await reprise.start();

  await connectionBecomes(page, 'Live');
  await statusBecomes(page, 'Finished');
  await expect.poll(() => reply(page)).toBe('Before. After.');
});
