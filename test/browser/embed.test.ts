import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { expect, it, onTestFinished } from 'vitest';
import { blankPage } from '../support/browser.js';
import { mcp, proposal } from '../support/demo-agent.js';
import { startReprise } from '../support/lifecycle.js';
import { gateShows, goByEveryGesture, recordWrites } from './chips.js';
import { button, planButton, field } from './dashboard.js';

it('signs in inside another site’s frame, dispatches once for each gesture, and answers a stage’s question', async () => {
  let source = '';
  const site = createServer((_, response) => {
    response.setHeader('content-type', 'text/html');
    response.end(`<iframe src="${source}" width="700" height="600"></iframe>`);
  });
  await once(site.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void site.close());
  // To a browser, localhost is another site than 127.0.0.1.
  const origin = `http://localhost:${(site.address() as AddressInfo).port}`;
  const reprise = await startReprise({ config: { embedOrigins: [origin] } });
  const plan = await reprise.plan(
    proposal(
      ['1'],
      ['2'],
      ['3'],
      ['4'],
      [mcp('ask_owner', { question: 'Which port?', options: ['8080'] }), 'Asked.'],
    ),
    { settings: { permissionMode: 'auto' } },
  );
  const { url } = await reprise.api.post('/sign-in-links');
  source = `${reprise.url}/embed/${plan.chat.id}${new URL(url).hash}`;

  const page = await blankPage(reprise);
  await page.goto(origin);
  const frame = page.frameLocator('iframe').locator('body');
  await gateShows(frame, 1);
  expect(await frame.getByRole('navigation').count()).toBe(0);

  const writes = recordWrites(page);
  expect(writes).toEqual(await goByEveryGesture(page, plan, [frame]));
  expect(await field(frame, 'Message').inputValue()).toBe('');

  await planButton(frame, 'Go').click();
  await frame.getByRole('status', { name: 'Status' }).getByText('Awaiting answer').waitFor();
  await button(frame, '8080').click();
  await frame.getByText('5 of 5 done').waitFor();
  expect(plan.chat.journal.of('prompt').at(-1)?.text).toContain('A: 8080');
});
