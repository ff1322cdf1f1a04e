import axe from 'axe-core';
import type { Page } from 'playwright-core';

/** Runs in the page. The theme is all CSS, so it changes without a render of the app. */
async function inBothThemes(scope: axe.ElementContext) {
  const { run } = (window as unknown as { axe: typeof axe }).axe;
  const { dataset } = document.documentElement;
  const violations = async (runOnly?: string[]) => {
    // A colour that is still fading would be judged as it stands.
    for (const fade of document.getAnimations()) if (fade instanceof CSSTransition) fade.finish();
    // Only rules that are less than serious need assets.
    const results = await run(scope, {
      runOnly,
      resultTypes: ['violations'],
      selectors: false,
      preload: false,
    });
    return results.violations.map((one) => ({ ...one, theme: dataset.mantineColorScheme }));
  };
  const inThisTheme = await violations();
  dataset.mantineColorScheme = dataset.mantineColorScheme === 'light' ? 'dark' : 'light';
  return [...inThisTheme, ...(await violations(['color-contrast', 'link-in-text-block']))];
}

/**
 * What axe finds serious or critical in either theme. Only the rules about colour are run twice, and the page is
 * left in the other theme.
 */
export async function seriousFindings(page: Page, scope: axe.ElementContext = 'html'): Promise<string[]> {
  // Evaluated, since the content security policy allows no script tag.
  if (await page.evaluate(() => !('axe' in window))) await page.evaluate(`${axe.source};null`);
  return (await page.evaluate(inBothThemes, scope))
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .flatMap(({ id, theme, nodes }) =>
      nodes.map(({ html, failureSummary }) => `${id} (${theme}): ${html}\n${failureSummary}`),
    );
}
