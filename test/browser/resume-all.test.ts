import { expect, it } from 'vitest';
import type { SettingsChange } from '#events';
import { signedInPage } from '../support/browser.js';
import { demoAgent, script } from '../support/demo-agent.js';
import { startReprise } from '../support/lifecycle.js';
import { isRunning } from '../support/processes.js';
import { button, connectionBecomes, region, resumeRowSays, sidebar } from './dashboard.js';

const HANGS_ONCE = script('Started.', { do: 'hang' }, 'Finished.');

/** Sessions cut by a crash. With `restarted`, their agents behave that way from then on. */
async function interrupted(agents: string[], restarted: object = {}) {
  const reprise = await startReprise({
    config: { agents: Object.fromEntries(agents.map((id) => [id, demoAgent()])) },
  });
  const chats = [];
  for (const [index, agent] of agents.entries()) {
    const workspace = await reprise.workspace({ settings: { agent } });
    chats.push(await workspace.chat(HANGS_ONCE, { title: `Job ${index + 1}` }));
  }
  for (const chat of chats) await chat.reaches('hang');
  reprise.configure({ agents: { plain: demoAgent(), ...restarted }, coldStartConcurrency: 2 });
  await reprise.crashAndRestart();
  return { reprise, chats };
}

const SLOW = { slow: demoAgent({ waitFor: 'go' }) };

it(
  'resumes thirty sessions cut by kill -9 with one press, each once and as it was',
  { timeout: 400_000 },
  async () => {
    const reprise = await startReprise();
    const settingsOf = (index: number): SettingsChange => ({
      model: ['demo-small', 'demo-large'][index % 2],
      effort: ['low', 'medium', 'high'][index % 3],
    });
    const heldFor = (index: number) => [script(`First for ${index}.`), script(`Second for ${index}.`)];

    const finished = await reprise.chat(script('Done.'));
    const stopped = await reprise.chat(HANGS_ONCE);
    await stopped.reaches('hang');
    await stopped.stop();
    await stopped.until({ status: 'idle', lastOutcome: 'stopped' });
    await finished.until({ status: 'idle', lastOutcome: 'completed' });

    const cut = await Promise.all(
      Array.from({ length: 30 }, (_, index) =>
        reprise.chat(
          script(`Job ${index}.`, { do: 'spawn', path: 'ticks' }, { do: 'hang' }, 'Finished.'),
          settingsOf(index),
        ),
      ),
    );
    for (const [index, chat] of cut.entries()) {
      await chat.reaches('hang');
      // Text is stored once a second, so a crash may take the last of it.
      await expect.poll(() => chat.texts('agent')).toEqual([`Job ${index}.`]);
      for (const text of heldFor(index)) await chat.send(text);
    }
    const oldPids = reprise.journal.pids();
    const children = reprise.journal.of('child').map(({ childPid }) => Number(childPid));

    await reprise.kill();
    expect(children.filter(isRunning)).toHaveLength(30);
    await reprise.start();

    expect(oldPids.filter(isRunning)).toEqual([]);
    const { items } = await reprise.api.get('/sessions');
    const idsThatAre = (status: string) =>
      new Set(items.filter((one) => one.status === status).map(({ id }) => id));
    expect(idsThatAre('interrupted')).toEqual(new Set(cut.map(({ id }) => id)));
    expect(idsThatAre('idle')).toEqual(new Set([finished.id, stopped.id]));

    // A whole turn elsewhere shows that the worker has looked for work, and passed these over.
    const later = await reprise.chat(script('Done.'));
    await later.until({ lastOutcome: 'completed' });
    const page = await signedInPage(reprise);
    await resumeRowSays(page, '30 interrupted sessions');
    await expect.poll(() => page.title()).toBe('(30) Home · Reprise');
    expect(cut.map(({ journal }) => journal.of('start').length)).toEqual(cut.map(() => 1));

    await button(page, 'Resume 30 sessions').click();
    await page.getByText('Resumed 30 sessions').waitFor({ timeout: 180_000 });

    for (const [index, chat] of cut.entries()) {
      await chat.until({ status: 'idle', lastOutcome: 'completed', queue: [] });
      const [original, ...after] = chat.journal.of('prompt');
      expect(after.map(({ text }) => text)).toEqual([
        expect.stringContaining(original.text),
        ...heldFor(index),
      ]);
      for (const prompt of after) {
        expect(prompt).toMatchObject({
          conversationId: original.conversationId,
          context: [],
          ...settingsOf(index),
        });
      }
      expect(chat.journal.of('new')).toHaveLength(1);
      expect(await chat.texts('agent')).toEqual([
        `Job ${index}.`,
        'Finished.',
        `First for ${index}.`,
        `Second for ${index}.`,
      ]);
    }
    expect([finished, stopped].map(({ journal }) => journal.of('prompt').length)).toEqual([1, 1]);
    expect(await reprise.api.events({ type: 'ResumeAllFinished' })).toHaveLength(1);
    await region(page, 'Resume').waitFor({ state: 'detached' });
    expect(await page.title()).toBe('Home · Reprise');
  },
);

it('follows the first run when another tab presses too', async () => {
  const { reprise, chats } = await interrupted(['plain', 'slow'], SLOW);
  const first = await signedInPage(reprise);
  const second = await first.context().newPage();
  await second.goto('/');

  // The second press is made first, but is held on the way until the other has started its run.
  await second.route('**/resume-all', async (route) => {
    await button(first, 'Resume 2 sessions').click();
    await resumeRowSays(first, 'Resuming 1 of 2…');
    await route.continue();
  });
  await button(second, 'Resume 2 sessions').click();
  await resumeRowSays(second, 'A resume is already running');
  await resumeRowSays(second, 'Resuming 1 of 2…');

  chats[1].workspace.write('go');
  await Promise.all([first, second].map((page) => resumeRowSays(page, 'Resumed 2 sessions')));
  for (const chat of chats) await chat.until({ lastOutcome: 'completed' });
  expect(chats.map(({ journal }) => journal.of('prompt').length)).toEqual([2, 2]);
  expect(await reprise.api.events({ type: 'ResumeAllStarted' })).toHaveLength(1);
});

it('shows the outcome in a tab that reloads during the run, and in one that was away when it ended', async () => {
  const { reprise, chats } = await interrupted(['plain', 'slow'], SLOW);
  const page = await signedInPage(reprise);
  const away = await page.context().newPage();
  await away.goto('/');
  await button(page, 'Resume 2 sessions').click();
  await resumeRowSays(away, 'Resuming 1 of 2…');
  await away.goto('about:blank');

  await page.reload();
  await resumeRowSays(page, 'Resuming 1 of 2…');
  chats[1].workspace.write('go');
  await resumeRowSays(page, 'Resumed 2 sessions');
  await region(page, 'Resume').waitFor({ state: 'detached' });

  await away.goto('/');
  await resumeRowSays(away, 'Resumed 2 sessions');
  expect(await reprise.api.events({ type: 'ResumeAllFinished' })).toHaveLength(1);
});

it('names the sessions whose agent cannot start, and resumes the others', async () => {
  const agents = ['plain', 'broken', 'broken', 'broken', 'broken', 'plain'];
  const { reprise, chats } = await interrupted(agents, { broken: demoAgent({ exitUnless: 'mended' }) });
  const page = await signedInPage(reprise);
  await button(page, 'Resume 6 sessions').click();
  await resumeRowSays(page, 'Resumed 2 of 6 sessions');
  for (const chat of [chats[0], chats[5]]) await chat.until({ lastOutcome: 'completed' });

  const notice = region(page, 'Not resumed');
  expect((await notice.getByRole('link').allInnerTexts()).toSorted()).toEqual([
    'Job 2',
    'Job 3',
    'Job 4',
    'Job 5',
  ]);
  expect(await notice.innerText()).toContain((await chats[1].view()).detail?.slice(0, 20));
  expect(
    await notice
      .getByRole('list')
      .evaluate((list) => list.clientHeight / parseFloat(getComputedStyle(list).lineHeight)),
  ).toBe(6);
  await notice.getByText('More below').waitFor();
  await notice.getByRole('list').evaluate((list) => list.scrollTo(0, list.scrollHeight));
  await notice.getByText('More below').waitFor({ state: 'detached' });

  chats[1].workspace.write('mended');
  await notice.getByRole('link', { name: 'Job 2' }).click();
  await page.waitForURL(chats[1].path);
  await button(region(page, 'Conversation'), 'Continue').click();
  await notice.getByText('3 sessions not resumed').waitFor();
});

it('cancels a run, and offers the sessions that it had not started again', async () => {
  const { reprise, chats } = await interrupted(['slow', 'slow', 'slow'], SLOW);
  const page = await signedInPage(reprise);
  await button(page, 'Resume 3 sessions').click();
  await resumeRowSays(page, 'Resuming 0 of 3…');
  await button(sidebar(page), 'Cancel').click();
  await resumeRowSays(page, 'Cancelled. Resumed 0 of 3 sessions');
  await resumeRowSays(page, '3 interrupted sessions');
  expect(chats.map(({ journal }) => journal.of('prompt').length)).toEqual([1, 1, 1]);
});

it('disables the button while offline, and says why', async () => {
  const { reprise } = await interrupted(['plain']);
  const page = await signedInPage(reprise);
  await connectionBecomes(page, 'Live');
  await reprise.kill();
  expect(await button(page, 'Resume 1 session: unavailable while offline').isDisabled()).toBe(true);

  await reprise.start();
  await button(page, 'Resume 1 session').click();
  await resumeRowSays(page, 'Resumed 1 session');
});
