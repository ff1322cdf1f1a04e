import { expect, it } from 'vitest';
import { signedInPage } from '../support/browser.js';
import { Clock } from '../support/clock.js';
import { claim, demoAgent, script } from '../support/demo-agent.js';
import { sharedReprise } from '../support/lifecycle.js';
import { button, choose, field, region, sandboxSwitch, statusBecomes } from './dashboard.js';

const DAY = 86_400_000;
const limit = { do: 'fail', message: "You've hit your usage limit. Try again in 5 days." } as const;

const clock = new Clock();
const reprise = sharedReprise({
  ...clock.options,
  // A limit stops the whole agent, so each test has its own.
  config: { agents: { scarce: demoAgent(), brief: demoAgent(), spent: demoAgent() } },
});

it('counts down to a reset, holds Continue until then, and ends the wait on request', async () => {
  const chat = await reprise.chat(script(limit), { agent: 'scarce' });
  const page = await signedInPage(reprise, chat.path);
  await statusBecomes(page, 'Usage limit');
  expect(await region(page, 'Usage limits').innerText()).toMatch(/scarce\s+Limit resets in (5d 0|4d 23)h/);
  await button(page, 'Continue at the reset').click();
  await page.getByText('Work goes on at the reset.').waitFor();
  expect(await chat.view()).toMatchObject({ status: 'queued', cause: 'quota' });

  await region(page, 'Usage limits').getByRole('link').click();
  await button(region(page, 'scarce'), 'End the wait now').click();
  await expect.poll(() => chat.journal.of('prompt')).toHaveLength(2);
  expect(await reprise.api.events({ type: 'QuotaWaitEnded' })).toMatchObject([{ data: { agent: 'scarce' } }]);
});

it('takes a job’s brainstorm model, and a fallback agent while its loop waits for a reset', async () => {
  const { models } = await reprise.api.post('/agents/spent/probe');
  const loop = await reprise.loop(
    { work: [[limit], [claim()]], finalization: [[claim()]] },
    { settings: { agent: 'spent' } },
  );
  await loop.addTask({ title: 'Work' });
  const page = await signedInPage(reprise, `${loop.workspace.path}/job`);
  await page.getByRole('radio', { name: 'Allow everything' }).check();
  await choose(page, 'Brainstorm model', models[1].name);
  await sandboxSwitch(page).uncheck();
  await button(page, 'Start the job').click();
  await region(page, 'Loop').getByText('Next reset in').waitFor();
  expect(await reprise.api.events({ type: 'LoopEnabled' })).toMatchObject([
    { data: { brainstormModel: models[1].id, fallback: null } },
  ]);

  await button(page, 'Choose a fallback').click();
  await choose(page, 'Fallback agent', 'Demo agent (scripted)');
  await button(page, 'Save and resume').click();
  expect(await loop.until('completed')).toMatchObject({ fallback: { agent: 'demo' } });
});

it('says so when removing a fallback also resumes the loop', async () => {
  const loop = await reprise.loop();
  await loop.startOn(['Work'], { limits: { maxIterations: 1 }, fallback: { agent: 'spent' } });
  await loop.until('blocked');
  const page = await signedInPage(reprise, loop.workspace.path);

  await page.getByRole('button', { name: /^Fallback: / }).click();
  await button(page, 'Remove and resume').click();

  await expect.poll(() => loop.events('LoopResumed')).toHaveLength(1);
  expect(await loop.until('blocked')).toMatchObject({ fallback: null });
});

it('ranks workspaces by what they spent, probes an agent, and copies a remedy', async () => {
  for (const [name, cents] of Object.entries({ Cheap: 100, Dear: 900 })) {
    const workspace = await reprise.workspace({ name });
    const chat = await workspace.chat(script({ do: 'spend', cents }, 'Done.'), { title: `${name} chat` });
    await chat.until({ lastOutcome: 'completed' });
  }
  const page = await signedInPage(reprise, '/agents', { permissions: ['clipboard-read', 'clipboard-write'] });
  await button(page, 'Cost').click();
  await button(page, 'Sessions of Dear').click();
  await page.getByRole('row', { name: 'Dear chat' }).waitFor();
  expect((await page.getByRole('row').allInnerTexts()).slice(1, 4)).toEqual([
    expect.stringMatching(/Dear\s.*\$9\.01/s),
    expect.stringMatching(/Dear chat\s.*\$9\.01/s),
    expect.stringMatching(/Cheap\s.*\$1\.01/s),
  ]);

  await button(region(page, 'brief'), 'Ask it now').click();
  await region(page, 'brief').getByText('Efforts', { exact: true }).waitFor();
  await button(page, 'Copy reprise agents install claude').click();
  await button(page, 'Copied').waitFor();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe('reprise agents install claude');
});

it('sets and deletes schedules, in the browser’s time zone, and shows a refusal in place', async () => {
  const workspace = await reprise.workspace();
  const page = await signedInPage(reprise, `${workspace.path}/new?panel=schedules`, {
    timezoneId: 'Asia/Tokyo',
  });
  await field(page, 'Cron expression').fill('every day');
  await field(page, 'Message to repeat').fill('Triage.');
  await button(page, 'Add the cron').click();
  expect(await page.getByRole('alert').innerText()).toContain('Cron expression: Give five fields');
  await field(page, 'Cron expression').fill('0 9 * * *');
  await button(page, 'Add the cron').click();
  expect(await region(page, 'At 09:00, every day').innerText()).toMatch(
    /Asia\/Tokyo.*Triage\..*09:00.*the owner/s,
  );

  await choose(page, 'Unit', 'hours');
  await field(page, 'Message to send').fill('Look again.');
  await button(page, 'Set the wake-up').click();
  await region(page, 'Wake-up')
    .getByText(/Due in 1d [56]h/)
    .waitFor();
  await button(region(page, 'At 09:00, every day'), 'Delete').click();
  await button(region(page, 'Wake-up'), 'Delete').click();
  await page.getByText('Nothing is scheduled.').waitFor();

  await page.getByRole('tab', { name: 'Timeline' }).click();
  await page.getByText('A cron was set for “At 09:00, every day” (Asia/Tokyo): Triage.').first().waitFor();
});

it('catches up with a reset, which no event announces', async () => {
  const chat = await reprise.chat(script(limit), { agent: 'brief' });
  const page = await signedInPage(reprise, chat.path);
  await button(page, 'Continue at the reset').waitFor();
  clock.advance(6 * DAY);
  await button(page, 'Continue').waitFor();
  expect(await page.getByText('Next reset').count()).toBe(0);
});
