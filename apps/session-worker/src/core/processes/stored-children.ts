import type { StoredChild } from '#db';
import { PID_STAYS_FREE_MS, type LiveProcess } from './process-table.js';

/** A group with no members gives up its number. */
export const GROUP_IS_OURS_FOR_MS = PID_STAYS_FREE_MS;

/** The groups that are still these children's own, and not later ones with the same number. */
export function groupsOf(children: StoredChild[], boot: string, live: LiveProcess[]): number[] {
  const isOurs = ({ pid, group, startedMs, seenMs }: StoredChild) => {
    const holder = live.find((each) => each.pid === pid);
    if (holder) return holder.startedMs === startedMs;
    // Each child leads a session, which nothing can join from outside. So one member from its time proves the group.
    return live.some(
      (each) =>
        each.group === group &&
        each.startedMs >= startedMs &&
        each.startedMs <= seenMs + GROUP_IS_OURS_FOR_MS,
    );
  };
  return children.filter((child) => child.boot === boot && isOurs(child)).map(({ group }) => group);
}
