import { expect, it } from 'vitest';
import { signedInPage } from '../support/browser.js';
import { proposal, script } from '../support/demo-agent.js';
import { sharedReprise } from '../support/lifecycle.js';
import { gateShows, planCard, recordWrites } from './chips.js';
import { button, planButton, dropAnswers, entries, field, send, statusBecomes } from './dashboard.js';

const reprise = sharedReprise();
const planEndingIn = (labels: string) =>
  script(`Plan for: Add search\nStage 1: Index\n- Add the table\n[OPTION: ${labels}]`);
const PLAN = planEndingIn('Go | Go All | Cancel');

it('shows that the answer to Cancel was lost, and cancels all the same', async () => {
  const plan = await reprise.plan(proposal([{ do: 'hang' }], ['Two.']));
  const page = await signedInPage(reprise, plan.chat.path);
  const keys = await dropAnswers(page, '**/plan-action');
  await planButton(page, 'Go All').click();
  await plan.chat.reaches('hang');
  await planButton(page, 'Cancel').click();
  await planCard(page).getByRole('alert').getByText('Reprise did not answer').waitFor();
  await statusBecomes(page, 'Stopped');
  expect(new Set(keys).size).toBe(2);

  await page.unrouteAll();
  await planButton(page, 'Cancel').click();
  await planButton(page, 'Cancel').waitFor({ state: 'detached' });
  expect(await page.getByRole('alert').count()).toBe(0);
  expect(await plan.events('PlanCancelled')).toHaveLength(1);
  expect(plan.stagesPrompted()).toEqual([1]);
});

it('shows a refusal beside the chips, and keeps the draft as it was', async () => {
  const plan = await reprise.plan(proposal(['One.'], ['Two.']));
  const page = await signedInPage(reprise, plan.chat.path);
  await page.route('**/plan-action', async (route) => {
    await plan.approve('go');
    await route.continue();
  });
  await field(page, 'Message').fill('A thought');
  await planButton(page, 'Go All').click();
  await planCard(page).getByRole('alert').getByText('The plan has moved on').waitFor();
  await gateShows(page, 2);
  expect(await field(page, 'Message').inputValue()).toBe('A thought');
  expect(plan.stagesPrompted()).toEqual([1]);
});

it('fills the draft from ordinary chips, and sends them by a double click', async () => {
  const chat = await reprise.chat(script('Which ones? [OPTIONS: Lint | Test | Build]'));
  const page = await signedInPage(reprise, chat.path);
  await field(page, 'Message').fill('Later:');
  for (const label of ['Build', 'Test', 'Lint', 'Test']) await button(page, label).click();
  expect(await field(page, 'Message').inputValue()).toBe('Later: Lint, Build');
  await expect.poll(() => entries(page, 'agent').innerText()).toBe('Which ones?');

  const writes = recordWrites(page);
  await button(page, 'Lint').dblclick();
  await expect.poll(() => field(page, 'Message').inputValue()).toBe('Later:');
  expect(writes).toMatchObject([{ body: { text: 'Lint, Build', gate: null } }]);
});

it('dispatches nothing from a side chat, from other labels or from a plain chat', async () => {
  const plan = await reprise.plan(PLAN);
  const page = await signedInPage(reprise, plan.chat.path);
  const writes = recordWrites(page);
  const goAsText = (path: string) => ({ path: `/api${path}/messages`, body: { text: 'Go', gate: null } });

  await button(page, 'Side chat').click();
  const side = page.getByRole('complementary', { name: 'Side chat' });
  await field(side, 'Message').fill(PLAN);
  await field(side, 'Message').press('Enter');
  await button(side, 'Send Go').click();
  await side.locator('[data-role=user]').getByText('Go', { exact: true }).waitFor();
  const [sideChat] = (await reprise.api.get(`/sessions?parentSessionId=${plan.chat.id}`)).items;
  expect(writes.at(-1)).toEqual(goAsText(`/sessions/${sideChat.id}`));
  await button(side, 'Close the side chat').click();

  await send(page, planEndingIn('Go | Wait'));
  await button(page.getByRole('group', { name: 'Pick one' }), 'Go').click();
  await field(page, 'Message').press('Enter');
  await expect.poll(() => writes.at(-1)).toEqual(goAsText(plan.chat.path));
  await entries(page, 'user').getByText('Go', { exact: true }).waitFor();

  const plain = await reprise.chat(PLAN);
  await page.goto(plain.path);
  await button(page, 'Go').dblclick();
  await entries(page, 'user').getByText('Go', { exact: true }).waitFor();
  expect(writes.at(-1)).toEqual(goAsText(plain.path));
  expect(await planCard(page).count()).toBe(0);

  expect(writes.filter(({ path }) => path.endsWith('/plan-action'))).toEqual([]);
  expect(await plan.events('PlanApproved')).toEqual([]);
});
