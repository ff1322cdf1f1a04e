import { randomUUID } from 'node:crypto';
import {
  causeOfObservation,
  causeOfRequest,
  causeOfVerdict,
  enact,
  unfold,
  type Acceptance,
  type CauseRow,
  type Context,
  type Recorded,
  type RowCache,
} from '#domain';
import {
  DATA_VERSION,
  FLEET,
  LIMITS,
  outcomeSchemas,
  storableData,
  type Outcome,
  type Request,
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

/** A message that holds no request is a cause without a position. */
interface Cause {
  id: string;
  correlationid: string;
  position?: number;
}

const eventBehind = (row: CauseRow | undefined): Cause | undefined => row && { ...row, id: row.eventId };

/** The events of one job, numbered from the log's end. */
export class Draft {
  readonly events: StoredEvent[] = [];
  /** Why steps were undone. */
  readonly faults: Error[] = [];

  constructor(
    private readonly rows: RowCache,
    private readonly after: number,
    readonly context: Context,
    private cause?: Cause,
  ) {}

  get position(): number {
    return this.after + this.events.length;
  }

  addRequest({ id, source, correlationid, request }: ReadableSubmission, subject = FLEET): void {
    const cause = eventBehind(causeOfRequest(this.rows, this.context.actor));
    this.cause = this.append(request, { id, source, subject, correlationid }, cause);
  }

  addDecision(decision: Acceptance): void {
    this.faults.push(...enact(this.rows, decision, this));
  }

  addOutcomes(outcomes: Outcome[]): void {
    const { rows, context } = this;
    unfold(rows, outcomes, context, (outcome, reactedTo) => {
      const cause =
        eventBehind(causeOfVerdict(rows, outcome)) ??
        reactedTo ??
        this.cause ??
        eventBehind(causeOfObservation(rows, outcome, context.actor));
      return this.record(outcome, cause);
    });
  }

  private record({ type, data: given }: Outcome, cause: Cause | undefined): Recorded {
    // Checked and cleaned before it is projected, so that a replay reads exactly the same.
    const data = outcomeSchemas[type].parse(storableData(given));
    if (Buffer.byteLength(JSON.stringify(data)) > LIMITS.eventBytes)
      throw new Error(`${type} is too large to store.`);
    const id = randomUUID();
    const subject = ('workspaceId' in data ? data.workspaceId : undefined) ?? FLEET;
    return this.append(
      { type, data } as Outcome,
      { id, source: OWN_SOURCE, subject, correlationid: id },
      cause,
    ) as Recorded;
  }

  private append(
    { type, data }: Request | Outcome,
    {
      id,
      source,
      subject,
      correlationid,
    }: Pick<StoredEnvelope, 'id' | 'source' | 'subject' | 'correlationid'>,
    cause: Cause | undefined,
  ) {
    const event = {
      specversion: '1.0',
      id,
      source,
      position: this.position + 1,
      time: this.context.now,
      subject,
      actor: this.context.actor,
      causationid: cause?.id ?? null,
      causationposition: cause?.position ?? null,
      correlationid: cause?.correlationid ?? correlationid,
      dataversion: DATA_VERSION,
      type,
      data,
    } as StoredEvent;
    this.events.push(event);
    return event;
  }
}
