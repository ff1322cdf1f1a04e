import { expect, it } from 'vitest';
import { signedInPage } from '../support/browser.js';
import { proposal, script } from '../support/demo-agent.js';
import { sharedReprise } from '../support/lifecycle.js';
import { goByEveryGesture, planAction, recordWrites } from './chips.js';
import { button, planButton, field, region } from './dashboard.js';

const reprise = sharedReprise();
const viewport = { width: 1440, height: 900 };

it('dispatches once for each gesture, for the session of that pane', async () => {
  const [twice, other] = await Promise.all([
    reprise.plan(proposal(['1'], ['2'], ['3'], ['4'], ['5']), { name: 'Twice' }),
    reprise.plan(proposal(['1'], ['2']), { name: 'Other' }),
  ]);
  const page = await signedInPage(reprise, twice.chat.path, { viewport });
  const pane = (number: number) => region(page, `Pane ${number}`);
  await button(page, 'Open in the grid').click();
  await button(pane(1), 'Split right').click();
  await pane(2).getByRole('region', { name: 'Twice' }).getByRole('button').click();
  await button(pane(2), 'Split down').click();
  await pane(3).getByRole('region', { name: 'Other' }).getByRole('button').click();

  const writes = recordWrites(page);
  const due = await goByEveryGesture(page, twice, [pane(1), pane(2)]);
  due.push(planAction(other, 'go all', await other.gate()));
  await planButton(pane(3), 'Go All').press('Space');
  await pane(3).getByText('2 of 2 done').waitFor();

  expect(writes).toEqual(due);
  for (const number of [1, 2, 3]) expect(await field(pane(number), 'Message').inputValue()).toBe('');
});

it('keeps its panes and their sizes across a reload, and shows one at a time on a phone', async () => {
  const chat = await reprise.chat(script('Hello.'));
  const page = await signedInPage(reprise, chat.path, { viewport });
  await button(page, 'Open in the grid').click();
  await button(page, 'Split down').click();
  await page.getByRole('separator').press('Shift+ArrowDown');
  await expect.poll(() => page.getByRole('separator').getAttribute('aria-valuenow')).toBe('60');
  const box = await region(page, 'Pane 1').boundingBox();

  await page.reload();
  await region(page, 'Pane 1').getByText('Hello.', { exact: true }).waitFor();
  expect(await region(page, 'Pane 1').boundingBox()).toEqual(box);

  await page.setViewportSize({ width: 390, height: 800 });
  await page.getByText('Pane 1', { exact: true }).click();
  await region(page, 'Pane 2').waitFor({ state: 'detached' });
  await button(page, 'Close the pane').click();
  await field(page, 'Find a session').waitFor();
});
