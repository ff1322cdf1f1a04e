import axe from 'axe-core';
import type { Page } from 'playwright-core';

async function violations(page: Page, runOnly?: string[]): Promise<string[]> {
  // Evaluated, since the content security policy allows no script tag.
  if (await page.evaluate(() => !('axe' in window))) await page.evaluate(axe.source);
  const found = await page.evaluate<axe.Result[]>(
    `axe.run(${JSON.stringify({ runOnly, resultTypes: ['violations'] })}).then((all) => all.violations)`,
  );
  return found
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .flatMap(({ id, nodes }) => nodes.map(({ html, failureSummary }) => `${id}: ${html}\n${failureSummary}`));
}

async function showTheme(page: Page, colorScheme: 'light' | 'dark'): Promise<void> {
  await page.emulateMedia({ colorScheme });
  await page.locator(`html[data-mantine-color-scheme=${colorScheme}]`).waitFor();
  // A colour that is still fading would be judged as it stands.
  await page.waitForFunction(() => !document.getAnimations().some((one) => one instanceof CSSTransition));
}

/** What axe finds serious or critical in either theme. Only the rules about colour are run twice. */
export async function seriousFindings(page: Page): Promise<string[]> {
  await showTheme(page, 'light');
  const inLight = await violations(page);
  await showTheme(page, 'dark');
  return [...inLight, ...(await violations(page, ['color-contrast', 'link-in-text-block']))];
}
