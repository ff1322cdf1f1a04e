import type { Page, WebSocketRoute } from 'playwright-core';
import { expect, it } from 'vitest';
import { signedInPage } from '../support/browser.js';
import { script } from '../support/demo-agent.js';
import { sharedReprise } from '../support/lifecycle.js';
import { connectionBecomes, entries, sidebar, statusBecomes } from './dashboard.js';

const reprise = sharedReprise();
const SOCKET = /socket\.io/;

/** Stands between the page and the gateway. `alter` may replace a frame from the gateway, or drop it. */
async function tapSocket(page: Page, alter: (frame: string) => string | null = (frame) => frame) {
  const tap = {
    sockets: [] as WebSocketRoute[],
    subscriptions: [] as { after: number; sessionIds: string[] }[],
  };
  await page.routeWebSocket(SOCKET, (socket) => {
    tap.sockets.push(socket);
    const gateway = socket.connectToServer();
    socket.onMessage((frame) => {
      if (String(frame).startsWith('42["subscribe"'))
        tap.subscriptions.push(JSON.parse(String(frame).slice(2))[1]);
      gateway.send(frame);
    });
    gateway.onMessage((frame) => {
      const altered = alter(String(frame));
      if (altered) socket.send(altered);
    });
  });
  return tap;
}

it('follows only the session on screen, over one connection', async () => {
  const chat = await reprise.chat(script('Hello.'));
  const page = await signedInPage(reprise);
  const tap = await tapSocket(page);
  await page.goto(chat.path);
  await expect.poll(() => tap.subscriptions.at(-1)?.sessionIds).toEqual([chat.id]);

  await sidebar(page).getByRole('link', { name: 'Home' }).click();
  await expect.poll(() => tap.subscriptions.at(-1)?.sessionIds).toEqual([]);
  expect(tap.sockets).toHaveLength(1);
});

it('reads afresh and subscribes again after a reset', async () => {
  const chat = await reprise.chat();
  const page = await signedInPage(reprise);
  const tap = await tapSocket(page, (frame) => (/^42\["(events|delta)"/.test(frame) ? null : frame));
  await page.goto(chat.path);
  await page.getByText('Nothing has been said yet').waitFor();
  await connectionBecomes(page, 'Live');
  await chat.send(script('Missed.'));
  await chat.until({ lastOutcome: 'completed' });
  const { position } = await reprise.api.get('/health');

  tap.sockets[0].send('42["reset"]');
  await statusBecomes(page, 'Finished');
  await expect.poll(() => entries(page, 'agent').allInnerTexts()).toEqual(['Missed.']);
  expect(tap.subscriptions.at(-1)?.after).toBeGreaterThanOrEqual(position);
});

it('connects again after the gateway refuses it as unavailable', async () => {
  const page = await signedInPage(reprise);
  let refusals = 0;
  await tapSocket(page, (frame) =>
    frame.startsWith('40') && refusals++ < 2 ? '44{"message":"unavailable"}' : frame,
  );
  await page.reload();
  await connectionBecomes(page, 'Live');
  expect(refusals).toBe(3);
});
