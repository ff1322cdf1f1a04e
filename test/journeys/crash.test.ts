import { expect, it } from 'vitest';
import { button, resumeRowSays } from '../browser/dashboard.js';
import { signedInPage } from '../support/browser.js';
import { script } from '../support/demo-agent.js';
import { startReprise } from '../support/lifecycle.js';
import { isRunning } from '../support/processes.js';
import { CUT, STUBBORN } from '../support/stubborn-turn.js';

it('after kill -9, ends what was left running before it reports anything', async () => {
  const reprise = await startReprise({ config: { stopGraceSeconds: 3 } });
  const working = await reprise.chat(STUBBORN);
  const stopping = await reprise.chat(STUBBORN);
  const asking = await reprise.chat(script({ do: 'edit', path: 'a.txt', append: 'x' }));
  await Promise.all([working.reaches('hang'), stopping.reaches('hang'), asking.until('waiting')]);
  await stopping.stop();

  await reprise.kill();
  expect(working.journal.pids().map(isRunning)).toEqual([true, true]);
  await reprise.start();

  expect(reprise.journal.pids().filter(isRunning)).toEqual([]);
  expect(await working.view()).toMatchObject(CUT);
  expect(await stopping.view()).toMatchObject({ status: 'idle', lastOutcome: 'stopped' });
  expect(await asking.view()).toMatchObject({ ...CUT, approval: null });
  await asking.continue();
  await asking.answer('allow');
  await asking.until('idle');
  expect(asking.workspace.read('a.txt')).toBe('x');
});

it('offers the sessions that a crash cut to a tab that was open, and finishes them at one press', async () => {
  const reprise = await startReprise();
  const hangsOnce = script({ do: 'hang' }, 'Finished.');
  const chats = [await reprise.chat(hangsOnce), await reprise.chat(hangsOnce)];
  const page = await signedInPage(reprise);
  for (const chat of chats) await chat.reaches('hang');
  await page.getByText('Nothing needs you').waitFor();

  await reprise.crashAndRestart();
  await button(page, 'Resume 2 sessions').click();

  await resumeRowSays(page, 'Resumed 2 sessions');
  for (const chat of chats) {
    await chat.until({ status: 'idle', lastOutcome: 'completed' });
    expect(await chat.texts('agent')).toEqual(['Finished.']);
    expect(chat.journal.of('new')).toHaveLength(1);
  }
});
