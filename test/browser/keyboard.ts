import type { Locator } from 'playwright-core';
import { expect } from 'vitest';

const MAX_STOPS = 80;

export const hasFocus = (control: Locator) => control.evaluate((element) => element.matches(':focus'));

/** Presses Tab, or Shift-Tab if the control lies behind, until it has the focus. */
export async function tabTo(control: Locator): Promise<void> {
  // Finding it by role at every stop would be most of the cost.
  let target = await control.elementHandle();
  for (let stops = 0; stops < MAX_STOPS; stops++) {
    const key = await target.evaluate((element) => {
      if (!element.isConnected) return 'gone';
      const focused = document.activeElement ?? document.body;
      if (focused === element) return null;
      return focused.compareDocumentPosition(element) & Node.DOCUMENT_POSITION_PRECEDING
        ? 'Shift+Tab'
        : 'Tab';
    });
    if (!key) return;
    if (key === 'gone') target = await control.elementHandle();
    else await control.page().keyboard.press(key);
  }
  expect.unreachable(`Tab does not reach ${String(control)}.`);
}

export async function pressOn(control: Locator, key = 'Enter'): Promise<void> {
  await expect.poll(() => control.isEnabled()).toBe(true);
  await tabTo(control);
  await control.page().keyboard.press(key);
}

export async function typeIn(control: Locator, text: string): Promise<void> {
  await tabTo(control);
  await control.page().keyboard.insertText(text);
}
