import { z } from 'zod';
import { eventSchemas, type StoredEvent } from './catalog.js';
import { anyStoredEvent } from './engine/log.js';

export type Upcasters = Partial<Record<string, ((data: unknown) => unknown)[]>>;

/** To change an event's shape, append a function here that turns its last version into the new one. */
const UPCASTERS: Upcasters = {};

/** Every event that is read passes these, so each is compiled, but only once it is needed. */
const compiled = <Schema extends z.ZodType>(schema: Schema) => {
  let fast: Schema | undefined;
  return (raw: unknown) => (fast ??= z.compile(schema)).parse(raw);
};

const parseEnvelope = compiled(anyStoredEvent);
const dataParsers = new Map(
  Object.entries<z.ZodType>(eventSchemas).map(([type, schema]) => [type, compiled(schema)]),
);

export const currentVersion = (type: string, upcasters = UPCASTERS): number =>
  (upcasters[type]?.length ?? 0) + 1;

/** Checks an event from the log or the broker, and brings it to today's shape. */
export function readStoredEvent(raw: unknown, upcasters = UPCASTERS): StoredEvent {
  const event = parseEnvelope(raw);
  if (event.data === null || event.erased) return { ...event, data: {}, erased: true } as StoredEvent;
  const parseData = dataParsers.get(event.type);
  const dataversion = currentVersion(event.type, upcasters);
  if (!parseData || event.dataversion > dataversion) {
    throw new Error(`Event ${event.position} (${event.type} v${event.dataversion}) needs a newer Reprise.`);
  }
  const steps = upcasters[event.type]?.slice(event.dataversion - 1) ?? [];
  const data = parseData(steps.reduce<unknown>((older, upcast) => upcast(older), event.data));
  return { ...event, dataversion, data } as StoredEvent;
}

/** An event in an answer, which the gateway has already read. */
export const storedEvent: z.ZodType<StoredEvent> = anyStoredEvent.refine((event): event is StoredEvent =>
  dataParsers.has(event.type),
);
