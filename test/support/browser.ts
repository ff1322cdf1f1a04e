import { chromium, type Browser, type BrowserContextOptions, type Page } from 'playwright-core';
import { afterAll, expect, onTestFinished } from 'vitest';
import { findProgram } from '#platform';
import type { Reprise } from './reprise.js';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome'];
const FLAGS = [
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];

// One Chromium for each test file that imports this module.
let browser: Promise<Browser> | undefined;
afterAll(async () => (await browser)?.close());

function launch(): Promise<Browser> {
  const executablePath = NAMES.map((name) => findProgram(name)).find(Boolean);
  if (!executablePath) throw new Error(`Browser tests need one of these on PATH: ${NAMES.join(', ')}.`);
  return chromium.launch({ executablePath, args: FLAGS });
}

/** A page in a new browser profile. An uncaught error in any of the profile's tabs fails the test. */
export async function blankPage(
  reprise: Pick<Reprise, 'url'>,
  options: BrowserContextOptions = {},
): Promise<Page> {
  const context = await (await (browser ??= launch())).newContext({ baseURL: reprise.url, ...options });
  context.setDefaultTimeout(60_000);
  const errors: Error[] = [];
  context.on('weberror', (thrown) => errors.push(thrown.error()));
  onTestFinished(async () => {
    await context.close();
    expect(errors, 'uncaught errors in the page').toEqual([]);
  });
  return context.newPage();
}

/** Signs in by link, as a user does. For a second tab, call `page.context().newPage()`. */
export async function signedInPage(
  reprise: Reprise,
  path = '/',
  options?: BrowserContextOptions,
): Promise<Page> {
  const page = await blankPage(reprise, options);
  const { url } = await reprise.api.post('/sign-in-links');
  // The page sends a token only once it has stored one.
  await Promise.all([page.waitForRequest((request) => 'authorization' in request.headers()), page.goto(url)]);
  if (path !== '/') await page.goto(path);
  return page;
}
