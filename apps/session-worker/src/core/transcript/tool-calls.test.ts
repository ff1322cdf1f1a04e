import { expect, it } from 'vitest';
import { LIMITS } from '#events';
import { storedForm, ToolCalls } from './tool-calls.js';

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

it('keeps the whole of a command that comes only as a title', () => {
  const title = `echo ${'x'.repeat(LIMITS.title)}; rm notes.txt`;
  expect(storedForm({ toolCallId: 't', kind: 'execute', title }).input).toBe(title);
});

it('keeps a call’s arguments when its permission request has none', () => {
  const calls = new ToolCalls();
  calls.merge({ toolCallId: 't', rawInput: { table: 'orders' } });
  expect(calls.merge({ toolCallId: 't', rawInput: {} }).call.rawInput).toEqual({ table: 'orders' });
});
