import type { Locator, Page } from 'playwright-core';
import { expect } from 'vitest';
import type { Plan } from '../support/plan.js';
import { planButton } from './dashboard.js';

export const planCard = (within: Page | Locator) => within.getByRole('region', { name: 'Plan', exact: true });

/** Waits until the chips on screen are those of this stage's gate. */
export const gateShows = (within: Page | Locator, stage: number) =>
  planCard(within).getByText(`run stage ${stage}`, { exact: true }).waitFor({ state: 'attached' });

/** Every write that the page sends from now on. The log would not show a second one, which is a duplicate. */
export function recordWrites(page: Page): { path: string; body: unknown }[] {
  const writes: { path: string; body: unknown }[] = [];
  page.on('request', (request) => {
    if (request.method() !== 'GET')
      writes.push({ path: new URL(request.url()).pathname, body: request.postDataJSON() });
  });
  return writes;
}

export const planAction = ({ chat }: Plan, action: string, gate: string) => ({
  path: `/api${chat.path}/plan-action`,
  body: { action, gate },
});

/** Approves four stages, each by another gesture and in the next of these places. Returns the writes due. */
export async function goByEveryGesture(page: Page, plan: Plan, places: Locator[]) {
  type Gesture = (place: Locator, nextGate: () => Promise<void>) => Promise<void>;
  const gestures: Gesture[] = [
    (place) => planButton(place, 'Go').click(),
    async (place, nextGate) => {
      await planButton(place, 'Go').click();
      await nextGate();
      await page.mouse.down({ clickCount: 2 });
      await page.mouse.up({ clickCount: 2 });
    },
    (place) => planButton(place, 'Go').dblclick(),
    async (place, nextGate) => {
      await planButton(place, 'Go').focus();
      await page.keyboard.down('Enter');
      await nextGate();
      await page.keyboard.down('Enter');
      await page.keyboard.up('Enter');
    },
  ];
  const due = [];
  for (const [index, gesture] of gestures.entries()) {
    const place = places[index % places.length] as Locator;
    await gateShows(place, index + 1);
    due.push(planAction(plan, 'go', await plan.gate()));
    await gesture(place, () => gateShows(place, index + 2));
  }
  for (const place of places) await gateShows(place, 5);
  expect(plan.stagesPrompted()).toEqual([1, 2, 3, 4]);
  return due;
}
