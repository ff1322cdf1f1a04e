import type { AgentSettings } from '#events';
import { optionsOf, type HostRow } from '../hosts/projection.js';
import { refuse, type Refusal } from '../../engine/decision.js';

/** An agent that has never started gets the benefit of the doubt. Its turn then says so if it takes none. */
export function refuseImages(
  host: HostRow,
  { agent }: AgentSettings,
  imageIds: string[] = [],
): Refusal | undefined {
  const takesNone = optionsOf(host, agent)?.acceptsImages === false;
  return takesNone && imageIds.length > 0 ? refuse('images_not_accepted') : undefined;
}
