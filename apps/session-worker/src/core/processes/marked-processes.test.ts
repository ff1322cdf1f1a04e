import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect, it, onTestFinished, vi } from 'vitest';
import { identify, randomSecret } from '#platform';
import { MarkedProcesses } from './marked-processes.js';
import * as table from './process-table.js';

async function start(script, marker) {
  const child = spawn('/bin/sh', ['-c', script], {
    detached: true,
    env: { PATH: process.env.PATH, [table.markerVariable(marker)]: '1' },
  });
  onTestFinished(() => new MarkedProcesses(marker).end(0, 1000));
  const [line] = await once(child.stdout, 'data');
  return Number(line);
}

it('ends a descendant that dropped its environment, and nothing of another marker', async () => {
  const marker = randomSecret();
  const bare = await start(`env -i /bin/sh -c 'trap "" TERM; echo $$; exec /bin/sleep 60' & wait`, marker);
  const bystander = await start('echo $$; exec sleep 60', randomSecret());
  expect(await new MarkedProcesses(marker).end(50, 1000)).toEqual([]);
  expect([identify(bare), identify(bystander)?.pid]).toEqual([undefined, bystander]);
});

it('ends a process with no marker by its group, and forgets a group that is empty', async () => {
  const leader = await start('echo $$; exec sleep 60', randomSecret());
  const marked = new MarkedProcesses(randomSecret(), [leader]);
  expect(await marked.end(0, 1000)).toEqual([]);
  expect(identify(leader)).toBeUndefined();

  const reuser = { pid: leader, group: leader, parent: 1, startedMs: Infinity, command: 'new', markers: [] };
  const listing = vi.spyOn(table, 'listProcesses').mockResolvedValue([reuser]);
  const found = await marked.find();
  listing.mockRestore();
  expect(found).toEqual([]);
});

it('finds a later process both soon after its scope opened and once a pid may have been reused', async () => {
  const earlier = await start('echo $$; exec sleep 60', randomSecret());
  const list = await table.listerOfLater();
  const later = await start('echo $$; exec sleep 60', randomSecret());
  const pids = async () => (await list()).map(({ pid }) => pid);
  expect(await pids()).toContain(later);

  const clock = vi.spyOn(performance, 'now').mockReturnValue(performance.now() + table.PID_STAYS_FREE_MS);
  const listed = await pids().finally(() => clock.mockRestore());
  expect(listed).toEqual(expect.arrayContaining([earlier, later]));
});

it('lists a process that no signal ends', async () => {
  const marker = randomSecret();
  const pid = await start('echo $$; exec sleep 60', marker);
  const signalWithNoEffect = () => undefined;
  expect(await new MarkedProcesses(marker, [], { signal: signalWithNoEffect }).end(0, 0)).toEqual([
    { pid, command: 'sleep' },
  ]);
});

it('still kills a process when the worker was paused past its deadline', async () => {
  const marker = randomSecret();
  const pid = await start('trap "" TERM; echo $$; exec sleep 60', marker);
  vi.useFakeTimers({ toFake: ['Date'] });
  onTestFinished(() => void vi.useRealTimers());
  const signalThenPause = (target, signal) => {
    process.kill(target, signal);
    vi.setSystemTime(Date.now() + 60_000);
  };
  expect(await new MarkedProcesses(marker, [], { signal: signalThenPause }).end(500, 1000)).toEqual([]);
  expect(identify(pid)).toBeUndefined();
});
