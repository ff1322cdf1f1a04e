import { join } from 'node:path';
import { expect, it } from 'vitest';
import { script } from '../support/demo-agent.js';
import { hears, reportersTo, review } from '../support/reviews.js';
import { claude } from './support/claude.js';
import { startWithAgent } from './support/real-agent.js';

it('reviews through the MCP tools without editing, and its report returns to the author', async () => {
  const { reprise, model } = await startWithAgent(claude);
  const workspace = await reprise.workspace({ path: reprise.repository(), settings: { agent: 'demo' } });
  const author = await workspace.chat(script({ do: 'write', path: 'sum.js', text: 'a - b\n' }, 'Written.'));
  await author.until({ lastOutcome: 'completed' });
  const findings = [{ title: 'Add, do not subtract', severity: 'blocker', detail: 'See sum.js.' }];
  model.on(
    'Your job is the review',
    { name: 'mcp__reprise__get_changes', arguments: {} },
    claude.write(join(workspace.dir, 'mended.js'), 'a + b\n'),
    { name: 'mcp__reprise__submit_review', arguments: { approved: false, findings } },
    'The sum subtracts.',
  );

  const reviewer = await review(workspace, undefined, { settings: { agent: 'claude' } });
  const [report] = await hears(author, 1);

  const { messages } = model.requestsWith('Your job is the review').at(-1);
  const parts = messages.flatMap(({ content }: { content: unknown }) => content);
  expect(parts.filter(({ type }: { type?: string }) => type === 'tool_result')).toMatchObject([
    { content: expect.stringContaining('+a - b') },
    { is_error: true },
    { content: expect.stringContaining('submitted') },
  ]);
  expect(workspace.read('mended.js')).toBeUndefined();
  expect(await reviewer.view()).toMatchObject({ review: { verdict: { approved: false, findings } } });
  expect(report).toMatchObject({
    conversationId: author.journal.of('prompt')[0]?.conversationId,
    text: expect.stringContaining(
      'claude did not approve the work.\n\n<report>\nThe sum subtracts.\n</report>',
    ),
  });
  expect(await reportersTo(author)).toEqual([reviewer.id]);
});
