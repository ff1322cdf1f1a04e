import { expect, it, vi } from 'vitest';
import { coalesce } from './coalesce';

it('answers a burst with one run', async () => {
  const work = vi.fn<() => void>();
  const hint = coalesce(work, 0);
  await Promise.all([hint(), hint(), hint()]);
  expect(work).toHaveBeenCalledTimes(1);
});

it('runs once more for the hints that arrive during a run', async () => {
  const finishers: (() => void)[] = [];
  const hint = coalesce(() => new Promise<void>((resolve) => finishers.push(resolve)), 0);
  void hint();
  await vi.waitUntil(() => finishers[0]);

  const late = Promise.all([hint(), hint()]);
  finishers[0]?.();
  (await vi.waitUntil(() => finishers[1]))();
  await late;
  expect(finishers).toHaveLength(2);
});

it('goes on after a run that throws', async () => {
  const hint = coalesce(vi.fn<() => Promise<void>>().mockRejectedValueOnce(new Error('lost')), 0);
  await expect(hint()).rejects.toThrow('lost');
  await expect(hint()).resolves.toBeUndefined();
});
