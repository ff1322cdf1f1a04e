import type { PurgeLosses } from './delivery/removal/views.js';
import { Refused } from './refusals.js';

/** Throws unless a purge would lose nothing. The gateway and the host both ask this. */
export function refuseLosses({ items: files, states }: PurgeLosses): void {
  const losses = [
    ...states,
    ...(files.length > 0 ? ['These files cannot be saved, and would be lost.'] : []),
  ];
  if (losses.length > 0)
    throw new Refused('unsaved_files', `${losses.join(' ')} Deal with that first, or confirm the purge.`, {
      files,
    });
}
