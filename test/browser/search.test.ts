import { expect, it } from 'vitest';
import { signedInPage } from '../support/browser.js';
import { script } from '../support/demo-agent.js';
import { sharedReprise } from '../support/lifecycle.js';
import { button, field, transcript } from './dashboard.js';

const reprise = sharedReprise();
const steps = (from: number, length: number) =>
  Array.from(
    { length },
    (_, index) => ({ do: 'tool', title: `Step ${from + index}`, output: 'ok' }) as const,
  );

it('pages through hits, and opens one far back without reading what follows it', async () => {
  const reply = `${'Nothing here.\n\n'.repeat(400)}The <b>walrus</b> did it.`;
  const chat = await reprise.chat(script(...steps(0, 120), reply, ...steps(120, 330), 'The end.'));
  await chat.until({ lastOutcome: 'completed' });
  const page = await signedInPage(reprise);
  const hits = page.getByRole('main').getByRole('link');

  await field(page, 'Search').fill('step');
  await field(page, 'Search').press('Enter');
  await button(page, 'Show more').click();
  await expect.poll(() => hits.count()).toBe(60);

  await field(page, 'Search all conversations').fill('walruses');
  await page.waitForURL('/search?q=walruses');
  await page.reload();
  const hit = hits.filter({ hasText: 'Agent:' });
  expect(await hit.locator('mark').innerText()).toBe('walrus');
  expect(await hit.innerText()).toContain('<b>walrus</b>');

  const read: string[] = [];
  await page.route('**/transcript*', async (route) => {
    const response = await route.fetch();
    read.push(...(await response.json()).items.map(({ tool }) => tool?.title));
    await route.fulfill({ response });
  });
  await hit.click();
  const found = transcript(page).locator('[aria-current]');
  await expect.poll(() => found.innerText()).toContain('walrus');
  await expect
    .poll(() => found.evaluate((row) => row.offsetTop - row.closest('[role=log]').scrollTop))
    .toSatisfy((top) => top >= 0 && top < 200);
  expect(read).not.toContain('Step 230');

  await transcript(page).evaluate((box) => box.scrollTo(0, box.scrollHeight));
  await expect.poll(() => read).toContain('Step 230');
  await button(page, 'Latest').click();
  await transcript(page).getByText('The end.', { exact: true }).waitFor();
  expect(read).not.toContain('Step 330');
});

it('marks and scrolls to what a command printed, and a word inside a Japanese sentence', async () => {
  const output = `${'ok\n'.repeat(200)}TypeError in lib/marmot.ts\n${'ok\n'.repeat(200)}`;
  const chat = await reprise.chat(
    script({ do: 'tool', title: 'npm test', output }, 'データベースの接続に失敗しました。'),
  );
  await chat.until({ lastOutcome: 'completed' });
  const page = await signedInPage(reprise);
  const visibleMark = () =>
    page.evaluate(() =>
      [...(CSS.highlights.get('found') ?? [])].flatMap((range) => {
        const { x, y, height } = range.getBoundingClientRect();
        return document.elementFromPoint(x + 1, y + height / 2)?.contains(range.startContainer)
          ? (range as Range).toString()
          : [];
      }),
    );

  for (const [q, speaker, match] of [
    ['marmot.ts', 'Tool:', 'marmot'],
    ['接続', 'Agent:', '接続'],
  ]) {
    await page.goto(`/search?q=${q}`);
    await page.getByRole('main').getByRole('link').filter({ hasText: speaker }).click();
    await expect.poll(visibleMark).toEqual([match]);
  }
});
