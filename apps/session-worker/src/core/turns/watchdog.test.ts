import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { Watchdog } from './watchdog.js';

let watchdog, stall;
const pass = (minutes) => vi.advanceTimersByTimeAsync(minutes * 60_000);

beforeEach(() => {
  vi.useFakeTimers();
  stall = undefined;
  watchdog = new Watchdog(600);
  watchdog.stalled.catch((error) => (stall = error.message));
});
afterEach(() => vi.useRealTimers());

it('stalls after ten silent minutes, counted from the last word', async () => {
  await pass(9);
  watchdog.heard();
  await pass(9.9);
  expect(stall).toBeUndefined();
  await pass(0.2);
  expect(stall).toBe('The agent said nothing for 600 seconds.');
});

it('lets a tool be silent for twenty minutes, but not for over an hour', async () => {
  watchdog.followTool({ toolCallId: 'build' });
  await pass(20);
  expect(stall).toBeUndefined();
  await pass(41);
  expect(stall).toContain('3600 seconds, with a tool running');
});

it('is back to ten minutes once the tool has ended', async () => {
  watchdog.followTool({ toolCallId: 'build', status: 'in_progress' });
  watchdog.followTool({ toolCallId: 'build', status: 'completed' });
  await pass(11);
  expect(stall).toContain('600 seconds');
});

it('does not count a day of waiting for the owner', async () => {
  const approval = watchdog.excuse(new Promise((answer) => setTimeout(answer, 86_400_000)));
  vi.advanceTimersByTime(86_400_000);
  await approval;
  await pass(9);
  expect(stall).toBeUndefined();
  await pass(2);
  expect(stall).toContain('600 seconds');
});

it('does not count a night for which the machine slept', async () => {
  vi.setSystemTime(Date.now() + 8 * 3_600_000);
  await pass(1);
  expect(stall).toBeUndefined();
});
