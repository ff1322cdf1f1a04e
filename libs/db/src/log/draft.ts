import { randomUUID } from 'node:crypto';
import { unfold, type Context, type Recorded, type RowCache } from '#domain';
import {
  currentVersion,
  FLEET,
  LIMITS,
  outcomeSchemas,
  storableData,
  type Outcome,
  type StoredEnvelope,
  type StoredEvent,
} from '#events';
import type { ReadableSubmission } from './submission.js';

const OWN_SOURCE = 'reprise';

/** The same ids on every run of one job, so that a run repeated for missing rows asks for the same ones. */
export function repeatableIds(): () => () => string {
  const ids: string[] = [];
  return () => {
    let used = 0;
    return () => (ids[used++] ??= randomUUID());
  };
}

/** The events of one job, numbered from the log's end. */
export class Draft {
  readonly events: StoredEvent[] = [];

  constructor(
    private readonly rows: RowCache,
    private readonly after: number,
    readonly context: Context,
    private readonly cause?: { id: string; correlationid: string },
  ) {}

  get position(): number {
    return this.after + this.events.length;
  }

  addRequest({ id, source, correlationid, request }: ReadableSubmission, subject = FLEET): void {
    this.events.push({
      ...this.envelope(request.type),
      id,
      source,
      subject,
      causationid: null,
      correlationid,
      ...request,
    });
  }

  addOutcomes(outcomes: Outcome[]): void {
    unfold(this.rows, outcomes, this.context, (outcome, cause) => this.record(outcome, cause ?? this.cause));
  }

  private record({ type, data: given }: Outcome, cause: Draft['cause']): Recorded {
    // Checked and cleaned before it is projected, so that a replay reads exactly the same.
    const data = outcomeSchemas[type].parse(storableData(given));
    if (Buffer.byteLength(JSON.stringify(data)) > LIMITS.eventBytes)
      throw new Error(`${type} is too large to store.`);
    const id = randomUUID();
    const subject = 'workspaceId' in data ? data.workspaceId : FLEET;
    const lineage = { causationid: cause?.id ?? null, correlationid: cause?.correlationid ?? id };
    const event = {
      ...this.envelope(type),
      id,
      source: OWN_SOURCE,
      subject,
      ...lineage,
      type,
      data,
    } as Recorded;
    this.events.push(event);
    return event;
  }

  private envelope(type: string) {
    const { now: time, actor } = this.context;
    const dataversion = currentVersion(type);
    return {
      specversion: '1.0',
      position: this.position + 1,
      time,
      actor,
      dataversion,
    } satisfies Partial<StoredEnvelope>;
  }
}
