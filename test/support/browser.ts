import type { Browser, BrowserContextOptions, Page } from 'playwright-core';
import { expect, onTestFinished } from 'vitest';
import { findProgram } from '#platform';
import { findChromium } from '../../scripts/chromium.js';
import type { Reprise } from './reprise.js';

const FLAGS = [
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  // A page is closed before optimised code has paid for itself.
  '--js-flags=--no-opt --no-maglev',
];

let browser: Promise<Browser> | undefined;

async function launch(): Promise<Browser> {
  const executablePath = findChromium(findProgram);
  if (!executablePath)
    throw new Error('Browser tests need Chrome or Chromium. Set CHROME_PATH, or let `npm test` install it.');
  // Only now, since every test file loads this module and most open no page.
  const { chromium } = await import('playwright-core');
  return chromium.launch({ executablePath, args: FLAGS });
}

export async function closeBrowser(): Promise<void> {
  const open = browser;
  browser = undefined;
  await (await open)?.close();
}

/** A page in a new browser profile. An uncaught error in any of the profile's tabs fails the test. */
export async function blankPage(
  reprise: Pick<Reprise, 'url'>,
  options: BrowserContextOptions = {},
): Promise<Page> {
  // With no GPU, a spinner would take a whole core.
  const context = await (
    await (browser ??= launch())
  ).newContext({ baseURL: reprise.url, reducedMotion: 'reduce', ...options });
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
  const link = path + new URL(url).hash;
  // The page sends a token only once it has stored one.
  await Promise.all([
    page.waitForRequest((request) => 'authorization' in request.headers()),
    page.goto(link),
  ]);
  return page;
}
