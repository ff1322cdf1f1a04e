import type { Locator, Page } from 'playwright-core';
import { expect } from 'vitest';

export const PHONE = { viewport: { width: 390, height: 800 }, hasTouch: true, isMobile: true };

export const button = (within: Page | Locator, name: string) =>
  within.getByRole('button', { name, exact: true });
/** Its label goes on to say what a click does. */
export const planButton = (within: Page | Locator, name: 'Go' | 'Go All' | 'Cancel') =>
  within.getByRole('button', { name: new RegExp(`^${name}: `) });
export const region = (page: Page, name: string) => page.getByRole('region', { name, exact: true });
export const field = (within: Page | Locator, name: string) =>
  within.getByRole('textbox', { name, exact: true });
export const sidebar = (page: Page) => page.getByRole('navigation', { name: 'Sidebar' });
export const sandboxSwitch = (page: Page) => page.getByRole('switch', { name: /^Sandbox/ });
export const unsent = (page: Page) => page.getByRole('list', { name: 'Unsent messages' });
export const transcript = (page: Page) => page.getByRole('log');

/** The transcript entries of one role that are on the page. */
export const entries = (page: Page, role: string) => transcript(page).locator(`[data-role=${role}]`);

export async function statusBecomes(page: Page, word: string): Promise<void> {
  await expect.poll(() => page.getByRole('status', { name: 'Status' }).textContent()).toBe(word);
}

export async function connectionBecomes(page: Page, word: string): Promise<void> {
  await expect.poll(() => page.getByRole('status', { name: 'Connection' }).textContent()).toBe(word);
}

/** Types a message, sends it with Enter, and waits until the server has it. */
export async function send(page: Page, text: string): Promise<void> {
  await field(page, 'Message').fill(text);
  await field(page, 'Message').press('Enter');
  await expect.poll(() => field(page, 'Message').inputValue()).toBe('');
  await unsent(page).waitFor({ state: 'detached' });
}

export async function choose(page: Page, label: string, option: string): Promise<void> {
  await page.getByRole('combobox', { name: label, exact: true }).click();
  await page.getByRole('option', { name: option, exact: true }).click();
}

/** Lets matching requests reach Reprise but loses their answers. Returns each one's idempotency key. */
export async function dropAnswers(page: Page, url: string, times?: number): Promise<string[]> {
  const keys: string[] = [];
  await page.route(url, async (route) => {
    keys.push(String(route.request().headers()['idempotency-key']));
    if (times !== undefined && keys.length > times) return route.continue();
    await route.fetch();
    return route.abort();
  });
  return keys;
}

export const loopBecomes = (page: Page, word: string) =>
  page.getByRole('status', { name: 'Loop state' }).getByText(word).waitFor({ timeout: 150_000 });

export const tokenOf = (page: Page) => page.evaluate(() => localStorage.getItem('reprise.token'));

export const resumeRowSays = (page: Page, text: string) =>
  expect.poll(() => region(page, 'Resume').allInnerTexts()).toEqual([expect.stringContaining(text)]);
