import { afterEach, expect, it, vi } from 'vitest';
import { watchJob } from './watch-job.js';

afterEach(() => {
  vi.restoreAllMocks();
  process.exitCode = undefined;
});

it.each([
  [{}, '`reprise attach job`'],
  [{ demo: true }, '`reprise attach job --demo`'],
])('names the command that attaches to the same home again, given %j', async (options, command) => {
  const print = vi.spyOn(console, 'error').mockReturnValue();

  await watchJob({ narrator: { workspaceId: 'job' }, options, signal: AbortSignal.abort() });

  expect(print).toHaveBeenCalledExactlyOnceWith(expect.stringContaining(command));
});
