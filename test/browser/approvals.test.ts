import { expect, it } from 'vitest';
import { signedInPage } from '../support/browser.js';
import { script } from '../support/demo-agent.js';
import { sharedReprise } from '../support/lifecycle.js';
import { button, region, send, sidebar, statusBecomes } from './dashboard.js';

const reprise = sharedReprise();
const edit = (path: string) => ({ do: 'edit', path, append: `A line for ${path}\n` }) as const;

it('stops asking after Always, until the grant is revoked', async () => {
  const chat = await reprise.chat(script(edit('one.txt'), edit('two.txt')));
  const page = await signedInPage(reprise, `${chat.path}?panel=settings`);
  await button(page, 'Always').click();
  await statusBecomes(page, 'Finished');
  expect(chat.workspace.read('two.txt')).toBeDefined();

  await button(page, 'Revoke').click();
  await button(page, 'Revoke').waitFor({ state: 'detached' });
  await send(page, script(edit('three.txt')));
  await statusBecomes(page, 'Awaiting approval');
  await chat.answer('deny');
  await region(page, 'Approval').waitFor({ state: 'detached' });
});

it('answers from Home, where the sidebar and the tab title count what waits', async () => {
  const page = await signedInPage(reprise);
  const workspace = await reprise.workspace({ name: 'Release' });
  await workspace.chat(
    script({ do: 'ask', kind: 'execute', command: 'npm publish' }, { do: 'wait', path: 'go' }),
  );
  const inGroup = (name: string) =>
    sidebar(page).getByRole('region', { name }).getByText('Release').waitFor();
  await inGroup('Needs you');
  await expect.poll(() => page.title()).toBe('(1) Home · Reprise');

  await button(page, 'Allow').click();
  await inGroup('Working');
  await page.getByText('Nothing needs you').waitFor();
  expect(await page.title()).toBe('Home · Reprise');
  workspace.write('go');
  await inGroup('Idle');
  expect(workspace.journal.of('permission')).toMatchObject([{ answer: 'allow_once' }]);
});
