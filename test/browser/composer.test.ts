import { expect, it } from 'vitest';
import { signedInPage } from '../support/browser.js';
import { demoAgent, script } from '../support/demo-agent.js';
import { sharedReprise } from '../support/lifecycle.js';
import { button, entries, field, statusBecomes, unsent } from './dashboard.js';

const reprise = sharedReprise({ config: { agents: { blind: demoAgent({ images: false }) } } });

/** Pastes a file into the composer, or drops it there. */
const give = (page, how: 'paste' | 'drop', name: string, type: string, bytes: Buffer) =>
  field(page, 'Message').evaluate(
    (box, given) => {
      const data = new DataTransfer();
      data.items.add(new File([new Uint8Array(given.bytes)], given.name, { type: given.type }));
      const init = { bubbles: true, cancelable: true, clipboardData: data, dataTransfer: data };
      box.dispatchEvent(
        given.how === 'paste' ? new ClipboardEvent('paste', init) : new DragEvent('drop', init),
      );
    },
    { how, name, type, bytes: [...bytes] },
  );
const widths = (within) => within.locator('img').evaluateAll((all) => all.map((one) => one.naturalWidth));

it('keeps pasted, dropped and picked images through a reload and a failed send, then sends them', async () => {
  const chat = await reprise.chat();
  const page = await signedInPage(reprise, chat.path);
  const png = (width: number) => page.screenshot({ clip: { x: 0, y: 0, width, height: 10 } });
  const [first, second, third] = [await png(10), await png(20), await png(30)];
  const attached = page.getByRole('group', { name: 'Attached images' });

  await give(page, 'paste', 'one.png', 'image/png', first);
  await button(page, 'Remove image 1').waitFor();
  await give(page, 'drop', 'two.png', 'image/png', second);
  await button(page, 'Remove image 2').waitFor();
  const [chooser] = await Promise.all([
    page.waitForEvent('filechooser'),
    button(page, 'Attach images').click(),
  ]);
  await chooser.setFiles([
    { name: 'notes.txt', mimeType: 'text/plain', buffer: Buffer.from('Text') },
    { name: 'text.png', mimeType: 'image/png', buffer: Buffer.from('Text') },
    { name: 'huge.png', mimeType: 'image/png', buffer: Buffer.alloc(5 * 2 ** 20 + 1) },
    { name: 'three.dat', mimeType: 'application/x-data', buffer: third },
  ]);
  expect(await attached.getByRole('alert').innerText()).toMatch(
    /notes.txt.*not a PNG.*\s+.*text.png.*not a PNG.*\s+.*huge.png.*than 5 MB/,
  );
  await button(page, 'Dismiss').click();
  await attached.getByRole('alert').waitFor({ state: 'detached' });
  await button(page, 'Remove image 2').click();

  await reprise.api.post(`${chat.workspace.path}/archive`);
  await button(page, 'Send').click();
  await page.getByRole('alert').getByText('Unarchive it first').waitFor();
  await reprise.api.post(`${chat.workspace.path}/unarchive`);
  await page.reload();
  await button(unsent(page), 'Edit').click();
  await expect.poll(() => widths(attached)).toEqual([10, 30]);

  await button(page, 'Send').click();
  await attached.waitFor({ state: 'detached' });
  await expect.poll(() => widths(entries(page, 'user'))).toEqual([10, 30]);
  expect(await entries(page, 'user').innerText()).toBe('Look at the attached images.');
  await expect
    .poll(() => chat.journal.of('prompt')[0]?.images.map(({ data }) => data))
    .toEqual([first, third].map((bytes) => bytes.toString('base64')));
});

it('completes commands and files from the keyboard, and offers no images to an agent that takes none', async () => {
  const workspace = await reprise.workspace({ path: reprise.repository(), settings: { agent: 'blind' } });
  const chat = await workspace.chat(script('Hello.'));
  const page = await signedInPage(reprise, chat.path);
  await statusBecomes(page, 'Finished');
  workspace.write('plan a.md');
  workspace.write('plan b.md');
  const box = page.getByLabel('Message', { exact: true });

  await box.pressSequentially('/sh');
  await page.getByRole('option', { name: '/show' }).waitFor();
  await box.press('Enter');
  await box.pressSequentially('@plan');
  await expect.poll(() => page.getByRole('option').allInnerTexts()).toEqual(['plan a.md', 'plan b.md']);
  await box.press('ArrowDown');
  const active = await page.getByRole('combobox', { expanded: true }).getAttribute('aria-activedescendant');
  expect(await page.locator(`[id="${active}"]`).innerText()).toBe('plan b.md');
  await box.press('Tab');
  await box.pressSequentially('@pl');
  await page.getByRole('option').first().waitFor();
  await box.press('Escape');
  expect(await page.getByRole('option').count()).toBe(0);
  await box.press('Enter');
  await expect.poll(() => chat.texts('user')).toContain('/show @"plan b.md" @pl');

  expect(await button(page, 'Attach images').count()).toBe(0);
  await give(page, 'paste', 'one.png', 'image/png', Buffer.from('png'));
  expect(await page.getByRole('alert').innerText()).toContain('This agent takes no images.');
});
