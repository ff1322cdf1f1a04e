import type { ElementContext } from 'axe-core';
import type { Locator } from 'playwright-core';
import { expect, it } from 'vitest';
import { signedInPage } from '../support/browser.js';
import { demoAgent, mcp, proposal, script } from '../support/demo-agent.js';
import { commit } from '../support/git.js';
import { sharedReprise } from '../support/lifecycle.js';
import { review, verdict } from '../support/reviews.js';
import { seriousFindings } from './axe.js';
import { planCard } from './chips.js';
import {
  button,
  planButton,
  entries,
  field,
  region,
  sandboxSwitch,
  sidebar,
  statusBecomes,
} from './dashboard.js';
import { hasFocus, pressOn, tabTo, typeIn } from './keyboard.js';
import { record } from './record.js';

const reprise = sharedReprise({ config: { agents: { scarce: demoAgent() } } });
const MARKUP = '<img src=x onerror=alert(1)>';

it('takes work from a new workspace to a finished loop by keyboard alone', async () => {
  const page = await signedInPage(reprise);
  const link = (name: string) => page.getByRole('link', { name, exact: true });
  const say = async (text: string) => {
    await typeIn(field(page, 'Message'), text);
    await page.keyboard.press('Enter');
  };

  await link('New').waitFor();
  await page.keyboard.press('Tab');
  await page.keyboard.press('Enter');
  expect(await hasFocus(page.getByRole('main')), 'the first stop skips the sidebar').toBe(true);

  await pressOn(link('New'));
  await typeIn(field(page, 'Name'), 'Notes');
  await typeIn(field(page, 'Folder'), reprise.repository());
  await field(page, 'Setup command').waitFor();
  await pressOn(sandboxSwitch(page), 'Space');
  await typeIn(
    field(page, 'First message'),
    script({ do: 'edit', path: 'a', append: '1\n2\n' }, { do: 'hang' }),
  );
  await pressOn(button(page, 'Create workspace'));

  await pressOn(button(page, 'Allow'));
  await statusBecomes(page, 'Working');
  await pressOn(button(page, 'Stop'));
  await statusBecomes(page, 'Stopped');

  await say(script({ do: 'crash' }, 'Resumed.'));
  await pressOn(button(sidebar(page), 'Resume 1 session'));
  await entries(page, 'agent').getByText('Resumed.', { exact: true }).waitFor();
  await statusBecomes(page, 'Finished');

  await pressOn(page.getByRole('switch', { name: 'Plan first' }), 'Space');
  await page.getByRole('switch', { name: 'Plan first', checked: true, disabled: false }).waitFor();
  await say(proposal(['Stage done.']));
  await statusBecomes(page, 'Plan to approve');
  await pressOn(planButton(planCard(page), 'Go'));
  await entries(page, 'agent').getByText('Stage done.', { exact: true }).waitFor();
  await statusBecomes(page, 'Finished');

  await pressOn(button(page, 'Workspace panel'));
  await pressOn(page.getByRole('tab', { name: 'Tasks' }), 'ArrowRight');
  await pressOn(button(page, 'Comment on line 1'), 'ArrowDown');
  expect(await hasFocus(button(page, 'Comment on line 2'))).toBe(true);
  await pressOn(button(page, 'Commit'));
  await tabTo(field(page, 'Commit message'));
  await page.keyboard.press('Escape');
  await expect
    .poll(() => hasFocus(button(page, 'Commit')), { message: 'a dialog returns the focus' })
    .toBe(true);

  await pressOn(link('Start a job'));
  await typeIn(field(page, 'Goal'), 'Take a note.');
  await pressOn(page.getByRole('radio', { name: 'Read only' }), 'ArrowUp');
  await pressOn(sandboxSwitch(page), 'Space');
  await pressOn(button(page, 'Start the job'));
  await page.getByRole('status', { name: 'Loop state' }).getByText('Completed').waitFor();
});

/** No process that a test can start outlives SIGKILL, so this tells the log of one. */
const noteSurvivor = (workspaceId: string) =>
  record(reprise, {
    type: 'ProcessesSurvived',
    data: { workspaceId, survivors: [{ pid: 1, command: MARKUP }] },
  });

/** Something of every kind, with markup wherever a user or an agent writes. */
async function busyWorkspaces() {
  const workspace = await reprise.workspace({ name: MARKUP, path: reprise.repository() });
  await workspace.until('ready');
  commit(workspace.dir, { 'sum.ts': '// Sums.\nexport const sum = (a: number) => `${a}` + 1;\n' });
  const chat = await workspace.chat(
    script(
      { do: 'write', path: `${MARKUP}.md`, text: MARKUP },
      { do: 'write', path: 'README.md', text: '# Changed\n' },
      mcp('create_task', { title: MARKUP }),
      mcp('ask_owner', { question: MARKUP, options: [MARKUP] }),
      `${MARKUP} [link](https://example.com)\n\n\`\`\`\n${'wide '.repeat(60)}\n\`\`\``,
    ),
    { title: MARKUP },
  );
  await chat.until({ lastOutcome: 'completed' });
  const reviewer = await review(workspace, [verdict(MARKUP)], { returnToSession: false });
  await reviewer.until({ lastOutcome: 'completed' });
  await reprise.api.post(`${workspace.path}/wakeup`, { delaySeconds: 3600, prompt: MARKUP });
  await reprise.api.post(`${workspace.path}/comments`, { path: 'sum.ts', line: 1, text: MARKUP });
  await chat.send(script({ do: 'edit', path: 'README.md', append: MARKUP }));
  await chat.send(MARKUP);

  const plan = await reprise.plan(proposal([MARKUP], [MARKUP]));
  const cut = await plan.workspace.chat(script({ do: 'fail', message: MARKUP }));
  const limit = { do: 'fail', message: "You've hit your usage limit. Try again in 5 days." } as const;
  const limited = await reprise.chat(script(limit), { agent: 'scarce' });
  const loop = await reprise.loop();
  await loop.startOn([MARKUP], { limits: { maxIterations: 1 } });
  await Promise.all([
    chat.until('waiting'),
    cut.until('interrupted'),
    limited.until('interrupted'),
    loop.until('blocked'),
  ]);
  await noteSurvivor(plan.workspace.id);
  return { workspace, chat, reviewer, plan, cut, loop };
}

it('gives axe nothing serious in any view or dialog, in either theme, and shows markup as text', async () => {
  const { workspace, chat, reviewer, plan, cut, loop } = await busyWorkspaces();
  const page = await signedInPage(reprise, '/', { viewport: { width: 1440, height: 900 } });
  const dialog = page.getByRole('dialog');

  const besideSidebar = { exclude: 'nav[aria-label=Sidebar]' };
  const overlay = '[role=dialog], [role=menu]';

  async function judge(sign: Locator, scope?: ElementContext) {
    await sign.first().waitFor();
    await expect.poll(() => page.getByRole('progressbar', { name: 'Loading' }).count()).toBe(0);
    const where = `at ${String(sign)} on ${page.url()}`;
    expect.soft(await seriousFindings(page, scope), where).toEqual([]);
    expect.soft(await page.locator('[onerror]').count(), where).toBe(0);
  }
  /** The router follows the history, which spares a load of the page and of axe. */
  async function visit(path: string, sign: Locator, scope: ElementContext = besideSidebar) {
    await page.evaluate((to) => history.pushState({}, '', to), path);
    await judge(sign, scope);
  }
  async function open(control: Locator, sign = dialog, scope = overlay) {
    await control.first().click();
    await judge(sign, scope);
    await page.keyboard.press('Escape');
  }

  await region(page, 'In the last day').waitFor();
  await region(page, 'Usage limits').waitFor();
  await judge(region(page, '24 hours of activity').getByRole('img'));
  await visit(cut.path, button(page, 'Continue'), 'html');
  expect(await page.getByText(`${MARKUP} (process 1)`).count(), 'the notice of survivors').toBe(1);

  // Whatever its scope, axe measures every element of the page. So the sidebar, once judged, is folded, and
  // dialogs are opened over the emptiest page that has them.
  for (const group of await sidebar(page).locator('h2 button').all()) await group.click();
  await visit('/nowhere', page.getByText('There is no page at this address'), 'html');
  await page.keyboard.press('Control+k');
  await judge(dialog.getByRole('option'), overlay);
  await page.keyboard.press('Escape');
  await visit('/new', button(page, 'Create workspace'));
  await visit('/workspaces', region(page, 'Open').getByText(MARKUP));
  await open(button(page, `Actions for ${MARKUP}`), page.getByRole('menu'));
  for (const name of ['Delete…', 'Purge…']) {
    await button(page, `Actions for ${MARKUP}`).click();
    await open(page.getByRole('menuitem', { name }));
  }
  await visit('/agents', region(page, 'Tokens and cost'));
  expect(await button(page, 'End the wait now').count(), 'the notice of a usage limit').toBe(1);
  await visit('/settings', page.getByText('maxRunningTurns'));
  await visit('/search?q=onerror', page.locator('main time'));
  const [queued] = await reprise.api.events({ workspaceId: workspace.id, type: 'TurnQueued' });
  await visit(`/log?workspace=${workspace.id}&at=${queued.position}`, page.locator('[data-later] time'));
  await visit('/log/1', region(page, 'Data'));
  await visit('/reference?q=resume', region(page, 'Requests'));

  await visit(`${workspace.path}/job`, button(page, 'Start the job'));
  await visit(`${workspace.path}/sessions?panel=schedules`, button(page, 'Add the cron'));
  await visit(`${workspace.path}/new?panel=timeline`, page.getByRole('link', { name: 'Show in the log' }));
  await button(page, 'Workspace panel').click();
  const settings = page.getByRole('button', { name: 'Session settings' });
  await settings.click();
  await judge(dialog.getByRole('combobox'), overlay);
  await dialog.click({ position: { x: 4, y: 4 } });
  await page.keyboard.press('Escape');
  await expect.poll(() => hasFocus(settings), { message: 'a popover returns the focus' }).toBe(true);
  await open(button(page, 'Ask for a review'));
  const buffer = await page.screenshot({ clip: { x: 0, y: 0, width: 40, height: 40 } });
  await page.locator('[type=file]').setInputFiles({ name: 'logo.png', mimeType: 'image/png', buffer });
  await open(button(page, 'Image 1'), dialog.getByRole('img'), `${overlay}, [aria-label="Attached images"]`);
  await visit(`${loop.workspace.path}?panel=tasks`, button(page, 'Raise the limit'));
  await open(button(page, 'No fallback'), dialog.getByRole('combobox'));
  await visit(plan.chat.path, planButton(page, 'Go'));
  await open(button(page, 'Side chat'), button(page, 'Close the side chat'), 'aside');
  await visit(`${reviewer.path}?panel=settings`, button(page, 'Save changes'));

  await visit(`${chat.path}?panel=changes`, page.locator('[data-token~=keyword]'));
  await page.locator('[data-status=added] [data-number="2"]').waitFor();
  for (const name of ['Commit', 'Merge locally', 'Open pull request']) await open(button(page, name));
  // The approval is behind the diff.
  await page.getByRole('link', { name: 'Show it' }).click();
  await judge(button(page, 'Allow'), besideSidebar);
  await page.getByRole('link', { name: 'Changes of this turn' }).click();
  await judge(button(page, 'Rewind…'), 'main');
  await open(button(page, 'Rewind…'));
  await page.goBack();
  await button(page, 'Open in the grid').click();
  await open(button(page, 'Split right'), field(page, 'Find a session'), 'main');
  await visit(`/embed/${chat.id}`, button(page, 'Allow'));

  await page.setViewportSize({ width: 390, height: 800 });
  await visit(chat.path, button(page, 'Open the sidebar'));
  await button(page, 'Open the sidebar').click();
  await judge(dialog, overlay);
  const [drawer, cross] = [await dialog.boundingBox(), await button(page, 'Close the sidebar').boundingBox()];
  expect(cross.x + cross.width, 'the cross lies within the drawer').toBeLessThan(drawer.width);
  await button(page, 'Sign out').click();
  await judge(page.getByText('Sign in to Reprise'));
});
