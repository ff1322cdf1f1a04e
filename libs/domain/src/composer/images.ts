import type { AgentSettings } from '#events';
import type { HostRow } from '../hosts/projection.js';
import { refuse, type Refusal } from '../state/decision.js';

/** An agent that has never started gets the benefit of the doubt. Its turn then says so if it takes none. */
export function refuseImages(
  { offers }: HostRow,
  { agent }: AgentSettings,
  imageIds: string[] = [],
): Refusal | undefined {
  const takesNone = offers.find((offer) => offer.agent === agent)?.acceptsImages === false;
  return takesNone && imageIds.length > 0 ? refuse('images_not_accepted') : undefined;
}
