import { expect, it } from 'vitest';
import { signedInPage } from '../support/browser.js';
import { script } from '../support/demo-agent.js';
import { sharedReprise } from '../support/lifecycle.js';
import {
  button,
  choose,
  dropAnswers,
  entries,
  field,
  region,
  send,
  sidebar,
  statusBecomes,
  unsent,
} from './dashboard.js';

const reprise = sharedReprise();
const replies = (page) => entries(page, 'agent').allInnerTexts();

it('queues messages behind a turn, where they can be edited and removed', async () => {
  const chat = await reprise.chat(script('Zero.', { do: 'wait', path: 'go' }));
  await chat.reaches('wait');
  const page = await signedInPage(reprise, chat.path);
  for (const word of ['One.', 'Two.', 'Three.']) await send(page, script(word));
  const queued = (word: string) => region(page, 'Queue').getByRole('listitem').filter({ hasText: word });

  await button(queued('Two.'), 'Remove').click();
  await button(queued('One.'), 'Edit').click();
  await field(page, 'Queued message').fill(script('Uno.'));
  await button(page, 'Save').click();
  await button(queued('Uno.'), 'Edit').waitFor();
  await page.getByText('2 messages queued').waitFor();

  chat.workspace.write('go');
  await expect.poll(() => replies(page)).toEqual(['Zero.', 'Uno.', 'Three.']);
  await region(page, 'Queue').waitFor({ state: 'detached' });
});

it('keeps each edit, and holds a message for as long as it is being edited', async () => {
  const chat = await reprise.chat(script('Zero.', { do: 'wait', path: 'go' }));
  for (const word of ['One.', 'Two.']) await chat.send(script(word));
  await chat.reaches('wait');
  const page = await signedInPage(reprise, chat.path);
  const editors = field(page, 'Queued message');
  for (const word of ['Uno.', 'Dos.']) {
    await button(page, 'Edit').first().click();
    await editors.last().fill(script(word));
  }
  await expect
    .poll(async () => (await chat.view()).queue.map(({ editing }) => editing))
    .toEqual([true, true]);
  chat.workspace.write('go');
  await page.getByText('waits until you save or cancel').waitFor();
  await page.reload();

  await expect.poll(() => editors.count()).toBe(2);
  await button(page, 'Cancel').last().click();
  await expect.poll(() => editors.count()).toBe(1);
  await button(page, 'Save').click();

  await expect.poll(() => replies(page)).toEqual(['Zero.', 'Uno.', 'Two.']);
});

it('keeps an edit whose message started before it was held, and says that it came too late', async () => {
  const chat = await reprise.chat(script('Zero.', { do: 'wait', path: 'go' }));
  await chat.send(script('One.'));
  await chat.reaches('wait');
  const page = await signedInPage(reprise, chat.path);
  await page.route('**/messages/*', (route) => chat.until('idle').then(() => route.continue()), { times: 1 });
  await button(page, 'Edit').click();
  await field(page, 'Queued message').fill('Second thoughts');
  chat.workspace.write('go');
  await statusBecomes(page, 'Finished');

  await button(page, 'Save').click();
  expect(await page.getByRole('alert').innerText()).toContain('already gone to the agent');
  expect(await field(page, 'Queued message').inputValue()).toBe('Second thoughts');
});

it('holds the queue after Stop, and lets it follow Continue', async () => {
  const chat = await reprise.chat(script('Started.', { do: 'hang' }, 'Finished.'));
  await chat.reaches('hang');
  const page = await signedInPage(reprise, chat.path);
  await send(page, script('Next.'));
  await button(page, 'Stop').click();
  await statusBecomes(page, 'Stopped');
  await region(page, 'Queue').getByText('1 message held').waitFor();
  await sidebar(page).getByText('1 message held').waitFor();

  await button(page, 'Continue').click();
  await expect.poll(() => replies(page)).toEqual(['Started.', 'Finished.', 'Next.']);
  await expect.poll(() => entries(page, 'user').count()).toBe(2);
  await expect.poll(() => entries(page, 'notice').count()).toBe(2);
});

it('offers Continue when the agent dies', async () => {
  const chat = await reprise.chat(script('Started.', { do: 'crash' }, 'Finished.'));
  const page = await signedInPage(reprise, chat.path);
  await statusBecomes(page, 'Interrupted');
  await button(page, 'Continue').click();
  await expect.poll(() => replies(page)).toEqual(['Started.', 'Finished.']);
});

it('renames a session and changes its settings for the next turn', async () => {
  const chat = await reprise.chat(script('One.'));
  const page = await signedInPage(reprise, chat.path);
  await statusBecomes(page, 'Finished');
  await field(page, 'Session title').fill('A better title');
  await field(page, 'Session title').press('Enter');
  await sidebar(page).getByText('A better title').waitFor();

  await page.getByRole('button', { name: /^Session settings: Demo agent \(scripted\)/ }).click();
  await choose(page, 'Effort', 'High');
  await chat.until({ settings: { ...(await chat.view()).settings, effort: 'high' } });
  await send(page, script('Two.'));
  await expect.poll(() => chat.journal.of('prompt').map(({ effort }) => effort)).toEqual(['medium', 'high']);
});

it('keeps each session’s draft through a reload and a refused send', async () => {
  const [chat, other] = [await reprise.chat(), await reprise.chat()];
  const page = await signedInPage(reprise, chat.path);
  await field(page, 'Message').fill('Half a thought');
  await field(page, 'Message').press('Shift+Enter');
  await sidebar(page).locator(`[href="${other.path}"]`).click();
  await expect.poll(() => field(page, 'Message').inputValue()).toBe('');
  await page.goto(chat.path);
  expect(await field(page, 'Message').inputValue()).toBe('Half a thought\n');

  await reprise.api.post(`${chat.workspace.path}/archive`);
  await button(page, 'Send').click();
  expect(await page.getByRole('alert').innerText()).toContain('Unarchive it first');
  await button(page, 'Unarchive').click();
  await chat.workspace.until('ready');
  await button(page, 'Send').click();
  await expect.poll(() => chat.texts('user')).toEqual(['Half a thought\n']);
});

it('repeats a message whose answer was lost with the same key, so that it is sent once', async () => {
  const chat = await reprise.chat();
  const page = await signedInPage(reprise, chat.path);
  const keys = await dropAnswers(page, '**/messages', 2);
  await send(page, script('Once.'));
  expect(keys).toEqual([keys[0], keys[0], keys[0]]);

  await send(page, script('Once.'));
  await chat.until({ status: 'idle', queue: [] });
  expect(await chat.texts('agent')).toEqual(['Once.', 'Once.']);
});

it('says so when no answer ever comes, and still sends once after a reload', async () => {
  const chat = await reprise.chat();
  const page = await signedInPage(reprise, chat.path);
  await dropAnswers(page, '**/messages');
  await field(page, 'Message').fill(script('Once.'));
  await button(page, 'Send').click();
  expect(await page.getByRole('alert').innerText()).toContain('Reprise did not answer');

  await page.unrouteAll();
  await page.reload();
  await button(unsent(page), 'Edit').click();
  await Promise.all([page.waitForResponse('**/messages'), button(page, 'Send').click()]);
  await chat.until({ status: 'idle', queue: [] });
  expect(chat.journal.of('prompt')).toHaveLength(1);
});

it('keeps Stop clickable while an earlier press hangs', async () => {
  const chat = await reprise.chat(script('Started.', { do: 'hang' }));
  await chat.reaches('hang');
  const page = await signedInPage(reprise, chat.path);
  await page.route('**/stop', () => {}, { times: 1 });
  await button(page, 'Stop').click();
  await expect.poll(() => button(page, 'Stop').getAttribute('aria-busy')).toBe('true');
  await button(page, 'Stop').click();
  await statusBecomes(page, 'Stopped');
});

it('repeats a Stop whose answer was lost for its own turn, and spares the next', async () => {
  const chat = await reprise.chat(script('First.', { do: 'hang' }));
  await chat.reaches('hang');
  const page = await signedInPage(reprise, chat.path);
  await page.route(
    '**/stop',
    async (route) => {
      await route.fetch();
      await chat.until('idle');
      await chat.send(script('Second.', { do: 'wait', path: 'go' }));
      await entries(page, 'agent').getByText('Second.').waitFor();
      await route.abort();
    },
    { times: 1 },
  );
  await Promise.all([page.waitForResponse('**/stop'), button(page, 'Stop').click()]);

  chat.workspace.write('go');
  expect(await chat.until('idle')).toMatchObject({ lastOutcome: 'completed' });
});

it('offers to ask the agent about an unexpected error', async () => {
  const chat = await reprise.chat(script('Done.'));
  const page = await signedInPage(reprise, chat.path);
  const json = { title: 'Internal Server Error', status: 500, code: 'internal_error', detail: 'It broke.' };
  await page.route('**/continue', (route) => route.fulfill({ status: 500, json }));
  await button(page, 'Continue').click();
  await button(page, 'Ask the agent').click();
  expect(await field(page, 'Message').inputValue()).toContain(
    `POST /api${chat.path}/continue with status 500 and code internal_error`,
  );
});
