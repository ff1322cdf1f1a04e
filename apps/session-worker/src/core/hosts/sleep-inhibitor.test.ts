import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, vi } from 'vitest';
import { isRunning } from '../../../../../test/support/processes.js';
import { standIns } from '../../../../../test/support/stand-ins.js';
import { until } from '../../../../../test/support/until.js';
import { SleepInhibitor } from './sleep-inhibitor.js';

it.each([
  ['linux', 'systemd-inhibit', /^systemd-inhibit --what=idle:sleep .* cat$/],
  ['darwin', 'caffeinate', /^caffeinate -i -s cat$/],
])('holds one lock on %s until it is released', async (platform, program, call) => {
  const { calls, folder } = standIns({ [program]: 'echo $$ > pid; cat' });
  const warn = vi.fn<(message: string) => void>();
  const inhibitor = new SleepInhibitor(warn, platform);
  inhibitor.hold();
  inhibitor.hold();
  const pid = await until(() => {
    const written = Number(readFileSync(join(folder, 'pid'), 'utf8'));
    expect(isRunning(written)).toBe(true);
    return written;
  });
  await inhibitor.release();
  expect(isRunning(pid)).toBe(false);
  expect(calls()).toEqual([expect.stringMatching(call)]);
  expect(warn).not.toHaveBeenCalled();
});

it('asks for less when it is refused, and warns only once', async () => {
  const { calls } = standIns({
    'systemd-inhibit': '[ $1 = --what=idle ] && exec cat; echo Denied >&2; exit 1',
  });
  const warn = vi.fn<(message: string) => void>();
  const inhibitor = new SleepInhibitor(warn, 'linux');
  for (const count of [2, 4]) {
    inhibitor.hold();
    await until(() => expect(calls()).toHaveLength(count));
    await inhibitor.release();
  }
  expect(calls()[3]).toContain('--what=idle ');
  expect(warn.mock.calls).toEqual([[expect.stringContaining('Denied')]]);
});

it('says that the program is missing', async () => {
  standIns({});
  const warn = vi.fn<(message: string) => void>();
  const inhibitor = new SleepInhibitor(warn, 'linux');
  inhibitor.hold();
  await until(() => expect(warn).toHaveBeenCalled());
  await inhibitor.release();
  expect(warn.mock.calls).toEqual([[expect.stringContaining('systemd-inhibit is not installed')]]);
});
