import { expect, it } from 'vitest';
import { LIMITS } from '#events';
import { storedForm } from './tool-calls.js';

it('fits the worst tool call into one event', () => {
  const huge = '\u0001'.repeat(1_000_000);
  const diffs = Array.from({ length: 50 }, (_, index) => ({
    type: 'diff',
    path: index + huge,
    oldText: huge,
    newText: huge,
  }));
  const tool = storedForm({ toolCallId: 't', title: huge, content: diffs, rawOutput: huge });
  expect(Buffer.byteLength(JSON.stringify(tool))).toBeLessThan(LIMITS.eventBytes - 1000);
  expect(tool.output.length).toBeGreaterThan(2 * LIMITS.outputEnd);
});
