import { expect, it } from 'vitest';
import { script } from '../support/demo-agent.js';
import { startReprise } from '../support/lifecycle.js';
import { isRunning } from '../support/processes.js';
import { CUT, STUBBORN } from '../support/stubborn-turn.js';

it('ends every process at Ctrl-C, and leaves running turns interrupted', async () => {
  const reprise = await startReprise();
  const [warm, working] = [await reprise.chat(script('Done.')), await reprise.chat(STUBBORN)];
  await Promise.all([warm.until('idle'), working.reaches('hang')]);

  expect(await reprise.signal('SIGINT')).toEqual([0]);

  expect(reprise.descendants()).toEqual([]);
  await reprise.start();
  expect(await warm.view()).toMatchObject({ status: 'idle', resumable: false });
  expect(await working.view()).toMatchObject(CUT);
  await working.continue();
  await working.until('idle');
  expect(await working.texts('agent')).toEqual(['Before.', 'After.']);
});

it('leaves the agents of another Reprise on the same machine alone', async () => {
  const [crashing, other] = [await startReprise(), await startReprise()];
  const chat = await other.chat(STUBBORN);
  const doomed = await crashing.chat(STUBBORN);
  await Promise.all([chat.reaches('hang'), doomed.reaches('hang')]);

  await crashing.crashAndRestart();

  expect(chat.journal.pids().map(isRunning)).toEqual([true, true]);
});

it('keeps an approval open, and its turn alive, while the gateway and both servers restart', async () => {
  const reprise = await startReprise({ separate: true, ownPostgres: true });
  const chat = await reprise.chat(script({ do: 'edit', path: 'a.txt', append: 'x' }, 'Edited.'));
  await chat.until('waiting');

  await reprise.kill('gateway');
  await Promise.all([reprise.postgres.restart(), reprise.nats.restart()]);
  await reprise.start();

  await chat.answer('allow');
  await chat.until({ status: 'idle', lastOutcome: 'completed' });
  expect(chat.journal.of('prompt')).toHaveLength(1);
  expect(chat.workspace.read('a.txt')).toBe('x');
});
