import type { z } from 'zod';
import { outcomeSchemas, requestSchemas, type StoredEvent } from './catalog.js';
import { anyStoredEvent } from './log/views.js';

export type Upcasters = Partial<Record<string, ((data: unknown) => unknown)[]>>;

/** To change an event's shape, append a function here that turns its last version into the new one. */
const UPCASTERS: Upcasters = {};

const schemas = new Map<string, z.ZodType>(Object.entries({ ...requestSchemas, ...outcomeSchemas }));

export const currentVersion = (type: string, upcasters = UPCASTERS): number =>
  (upcasters[type]?.length ?? 0) + 1;

/** Checks an event from the log or the broker, and brings it to today's shape. */
export function readStoredEvent(raw: unknown, upcasters = UPCASTERS): StoredEvent {
  const event = anyStoredEvent.parse(raw);
  if (event.data === null || event.erased) return { ...event, data: {}, erased: true } as StoredEvent;
  const schema = schemas.get(event.type);
  const dataversion = currentVersion(event.type, upcasters);
  if (!schema || event.dataversion > dataversion) {
    throw new Error(`Event ${event.position} (${event.type} v${event.dataversion}) needs a newer Reprise.`);
  }
  const steps = upcasters[event.type]?.slice(event.dataversion - 1) ?? [];
  const data = schema.parse(steps.reduce<unknown>((older, upcast) => upcast(older), event.data));
  return { ...event, dataversion, data } as StoredEvent;
}
