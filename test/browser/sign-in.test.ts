import { expect, it } from 'vitest';
import { blankPage, signedInPage } from '../support/browser.js';
import { sharedReprise } from '../support/lifecycle.js';
import { button, connectionBecomes, region, tokenOf } from './dashboard.js';

const reprise = sharedReprise();
const signedOut = (page) => page.getByRole('heading', { name: 'Sign in to Reprise' }).waitFor();

it('tells a stranger how to sign in, and takes a link pasted into the same tab', async () => {
  const page = await blankPage(reprise);
  await page.goto('/');
  await signedOut(page);
  expect(await page.getByRole('main').innerText()).toContain('reprise open');

  await page.goto((await reprise.api.post('/sign-in-links')).url);
  await connectionBecomes(page, 'Live');
});

it('greets a new owner with the agents that are ready and one way to start', async () => {
  const page = await signedInPage(reprise);
  await expect.poll(() => region(page, 'Agents').innerText()).toMatch(/Demo agent \(scripted\)\s+Ready/);
  expect(await region(page, 'Resume').count()).toBe(0);
  await page.getByRole('link', { name: 'Start a workspace' }).click();
  await page.waitForURL('/new');
});

it('signs out of every tab and revokes the token', async () => {
  const page = await signedInPage(reprise);
  const other = await page.context().newPage();
  await other.goto('/');
  await connectionBecomes(other, 'Live');
  const token = await tokenOf(page);

  await button(page, 'Sign out').click();
  await signedOut(page);
  await signedOut(other);
  expect((await reprise.api.as(token).call('GET', '/overview')).status).toBe(401);
});

it('returns to the sign-in page when its token is revoked elsewhere', async () => {
  const page = await signedInPage(reprise);
  await reprise.api.as(await tokenOf(page)).delete('/sign-in');
  await page.reload();
  await signedOut(page);
  expect(await tokenOf(page)).toBeNull();
});
