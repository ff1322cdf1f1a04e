import { expect, it } from 'vitest';
import { signedInPage } from '../support/browser.js';
import { script } from '../support/demo-agent.js';
import { PIXEL } from '../support/images.js';
import { sharedReprise } from '../support/lifecycle.js';
import { button, PHONE, region, resumeRowSays, sidebar, statusBecomes } from './dashboard.js';

const reprise = sharedReprise();

async function crashedChat(workspace?) {
  const chat = await (workspace ?? reprise).chat(script({ do: 'crash' }, 'Done.'));
  await chat.until('interrupted');
  return chat;
}

it('leads through installing an agent and signing in, while there is no real one', async () => {
  const page = await signedInPage(reprise);
  const steps = region(page, 'Set up a coding agent');

  await steps.getByText('Codex', { exact: true }).click();

  expect(await steps.getByRole('listitem').allInnerTexts()).toEqual([
    expect.stringContaining('reprise agents install codex'),
    expect.stringMatching(/^Sign in/),
    expect.stringMatching(/^Start a workspace/),
  ]);
});

it('offers to resume what crashed after the last resume, and counts it the same everywhere', async () => {
  await crashedChat();
  const page = await signedInPage(reprise, '/', PHONE);
  await button(page, 'Resume 1 session').tap();
  await resumeRowSays(page, 'Resumed 1 session');
  await page.goto('/settings');
  const { workspace } = await crashedChat();
  await crashedChat(workspace);

  await page.goto('/');
  await region(page, 'Resume').waitFor();
  expect(await region(page, 'Resume').innerText()).toMatch(/^2 interrupted sessions\s+Resume 2 sessions$/);
  await button(page, 'Open the sidebar').tap();
  await sidebar(page).getByRole('link', { name: 'Home 2' }).waitFor();
  await button(sidebar(page), 'Needs you 2').waitFor();
});

it('does not list a session as at work when its setup has failed', async () => {
  const { id } = await reprise.api.post('/workspaces', {
    path: reprise.sandbox.folder(),
    isolation: 'none',
    setup: 'false',
  });
  await reprise.api.post(`/workspaces/${id}/sessions`, { text: 'Hello' });
  const page = await signedInPage(reprise);

  await region(page, 'Needs you').getByText('Setup failed').first().waitFor();

  expect(await region(page, 'At work').count()).toBe(0);
});

it('shows a queued message’s images, and keeps the composer’s menu readable beside a diff', async () => {
  const workspace = await reprise.workspace({
    path: reprise.repository(),
    isolation: 'worktree',
    settings: { permissionMode: 'auto' },
  });
  await workspace.until('ready');
  const chat = await workspace.chat(script({ do: 'edit', path: 'a.txt', append: 'One\n' }, { do: 'hang' }));
  await chat.reaches('hang');
  const { body: image } = await reprise.api.call('POST', `${workspace.path}/uploads`, {
    body: PIXEL,
    headers: { 'content-type': 'image/png' },
  });
  await reprise.api.post(`${chat.path}/messages`, { text: 'Look', imageIds: [image.id] });
  const page = await signedInPage(reprise, chat.path, { viewport: { width: 1280, height: 800 } });
  await button(region(page, 'Queue'), 'Image 1').waitFor();

  await button(page, 'Changes').click();
  await button(page, 'Show the conversation').click();

  const menu = page.getByRole('button', { name: /^Session settings/ });
  expect((await menu.boundingBox()).width).toBeGreaterThan(130);
  await reprise.api.post(`${chat.path}/stop`);
});

it('sends comments to the chat on screen, and shows Restore beside a purged workspace’s changes', async () => {
  const workspace = await reprise.workspace({
    path: reprise.repository(),
    isolation: 'worktree',
    settings: { permissionMode: 'auto' },
  });
  await workspace.until('ready');
  const older = await workspace.chat(script({ do: 'edit', path: 'a.txt', append: 'One\n' }));
  await older.until('idle');
  const newer = await workspace.chat(script('Hello.'));
  await newer.until({ lastOutcome: 'completed' });
  await reprise.api.post(`${workspace.path}/comments`, { path: 'a.txt', line: 1, text: 'Why one?' });
  const page = await signedInPage(reprise, `${workspace.path}/sessions?panel=changes`);
  await page.getByRole('button', { name: /^Send to “/ }).waitFor();

  await page.goto(`${older.path}?panel=changes`);
  await button(page, 'Send to the agent').click();
  await expect.poll(() => older.texts('user')).toContainEqual(expect.stringContaining('Why one?'));

  await older.until('idle');
  await reprise.api.post(`${workspace.path}/purge`);
  await workspace.until('purged');
  await page.goto(`${older.path}?panel=changes`);
  await button(page.getByRole('complementary'), 'Restore').waitFor();
});

it('offers to continue once the wait for a usage limit is ended', async () => {
  const chat = await reprise.chat(
    script({ do: 'fail', message: "You've hit your usage limit. Try again in 5 days." }, 'Done.'),
  );
  const page = await signedInPage(reprise, chat.path);
  await button(page, 'Continue at the reset').waitFor();

  await reprise.api.call('DELETE', '/agents/demo/quota');

  await page.getByText('The wait is over').waitFor();
  await button(page, 'Continue').click();
  await statusBecomes(page, 'Finished');
  expect(await chat.texts('agent')).toContain('Done.');
});

it('gives a finger 44 px on every control, with nothing wider than the phone', async () => {
  const workspace = await reprise.workspace({ path: reprise.repository(), isolation: 'worktree' });
  await workspace.until('ready');
  const chat = await workspace.chat(script({ do: 'edit', path: 'a.txt', append: 'One\n' }));
  const page = await signedInPage(reprise, '/', PHONE);
  const tooSmall = () =>
    page.locator('main :is(button, a, textarea, select)').evaluateAll((controls) =>
      controls.flatMap((control) => {
        const { width, height, right } = control.getBoundingClientRect();
        const isInSentence = getComputedStyle(control).display === 'inline';
        return width > 0 && !isInSentence && (Math.min(width, height) < 44 || right > 390)
          ? control.outerHTML.slice(0, 300)
          : [];
      }),
    );

  for (const [path, name] of [
    ['/', 'Allow'],
    [chat.path, 'Allow'],
    [`${chat.path}?panel=tasks`, 'Add'],
    ['/new', 'Create workspace'],
  ]) {
    await page.goto(path);
    await button(page, name).waitFor();
    expect.soft(await tooSmall(), path).toEqual([]);
  }
});
