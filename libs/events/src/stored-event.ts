import { z } from 'zod';
import { eventSchemas, type StoredEvent } from './catalog.js';
import { anyStoredEvent } from './engine/log.js';
import { storedShape } from './engine/stored-shape.js';

/** Every event's `dataversion`. A released event only gains optional fields, so it stays the same. */
export const DATA_VERSION = 1;

/** Required fields that logs from before release 1 lack. This list never grows. */
const FIELDS_OF_EARLY_LOGS: Partial<Record<string, object>> = {
  TurnQueued: { imageIds: [] },
  LoopEnabled: { fallback: null },
};

/** Every event that is read passes these, so each is compiled, but only once it is needed. */
const readerOf = <Schema extends z.ZodType>(declared: Schema) => {
  let compiled: z.ZodType<z.output<Schema>> | undefined;
  return (raw: unknown) => (compiled ??= z.compile(storedShape(declared))).parse(raw);
};

const readEnvelope = readerOf(anyStoredEvent);
const dataReaders = new Map(
  Object.entries<z.ZodType>(eventSchemas).map(([type, schema]) => [type, readerOf(schema)]),
);

/** Checks the fields and types of an event from the log, the broker or an export, but not today's limits. */
export function readStoredEvent(raw: unknown): StoredEvent {
  const event = readEnvelope(raw);
  if (event.data === null || event.erased) return { ...event, data: {}, erased: true } as StoredEvent;
  const readData = dataReaders.get(event.type);
  if (!readData || event.dataversion > DATA_VERSION) {
    throw new Error(`Event ${event.position} (${event.type} v${event.dataversion}) needs a newer Reprise.`);
  }
  const earlyFields = FIELDS_OF_EARLY_LOGS[event.type];
  const data = readData(earlyFields ? Object.assign({}, earlyFields, event.data) : event.data);
  return { ...event, data } as StoredEvent;
}

/** An event in an answer. The gateway has already read its data. */
export const storedEvent: z.ZodType<StoredEvent> = anyStoredEvent.refine((event): event is StoredEvent =>
  dataReaders.has(event.type),
);
