import { sql } from 'kysely';
import {
  refuse,
  requestParked,
  workspaceIdOf,
  type Context,
  type Decision,
  type Refusal,
  type RowCache,
  type State,
} from '#domain';
import { sentenceOf, storableData, type Receipt, type StoredEvent } from '#events';
import { messageOf } from '#platform';
import { isOutage } from '../postgres/outage.js';
import type { ReceiptRow, Schema, Sql } from '../postgres/schema.js';
import { BulkWrite } from '../projections/bulk-write.js';
import { fetchAhead, withRows } from '../projections/fetch-rows.js';
import { Draft, repeatableIds } from './draft.js';
import type { ReadableSubmission, Submission } from './submission.js';

export type Rule<Result = unknown> = (state: State, context: Context) => Decision<Result>;

export type Observed<Result> = { ok: true; result: Result } | Refusal;

interface Author {
  actor: string;
  cause?: Submission;
}

const hasFailed = (submission?: Submission): submission is ReadableSubmission & { failure: string } =>
  submission !== undefined && 'request' in submission && submission.failure !== undefined;

const keyOf = ({ id, source, actor }: Omit<ReceiptRow, 'hash' | 'receipt'>) =>
  JSON.stringify([id, source, actor]);

function reject(
  draft: Draft,
  submission: Submission,
  { code, detail, facts }: Refusal,
  isOfWorkspace = false,
): Receipt {
  const { id } = submission;
  const requestType = 'request' in submission ? submission.request.type : submission.claimedType;
  // A rejection belongs to no workspace, so it must hold no text that deleting one has to erase.
  const told = isOfWorkspace ? sentenceOf(code) : detail;
  draft.addOutcomes([{ type: 'RequestRejected', data: { requestId: id, requestType, code, detail: told } }]);
  return storableData({ id, ok: false, code, detail, result: facts, position: draft.position });
}

/** One commit's worth of decisions, made in turn on the state at one head of the log. */
export class Batch {
  readonly events: StoredEvent[] = [];
  /** Why requests were parked, or steps undone. */
  readonly faults: { error: unknown; correlationid?: string }[] = [];
  bytes = 0;
  /** Some job had to fetch rows. */
  hasMissed = false;
  private readonly now = new Date().toISOString();
  private readonly knownReceipts = new Map<string, ReceiptRow>();
  private readonly newReceipts: ReceiptRow[] = [];

  constructor(
    private readonly db: Sql,
    private readonly rows: RowCache,
    private readonly head: Schema['logHead'],
  ) {}

  get position(): number {
    return this.head.position + this.events.length;
  }

  async fetchReceipts(submissions: Submission[]): Promise<void> {
    if (submissions.length === 0) return;
    const ids = submissions.map(({ id }) => id);
    const found = await this.db
      .selectFrom('receipts')
      .selectAll()
      .where(sql<boolean>`id = any(${ids})`)
      .execute();
    for (const row of found) this.knownReceipts.set(keyOf(row), row);
  }

  /** Tries rules out, only to learn which rows they and their outcomes need. */
  rehearse(jobs: { actor: string; rule: Rule; submission?: Submission }[]): Promise<void> {
    const tried = jobs.filter(({ submission }) => !hasFailed(submission));
    const works = tried.map(({ actor, rule }) =>
      this.drafting({ actor }, (draft) => {
        const decision = rule(this.rows, draft.context);
        if (!decision.ok) return;
        draft.addDecision(decision);
        decision.answer(this.rows);
      }),
    );
    return fetchAhead(this.db, this.rows, works);
  }

  async decide(submission: Submission, rule: Rule): Promise<Receipt> {
    const { id, source, actor, hash } = submission;
    const first = this.knownReceipts.get(keyOf(submission));
    if (first)
      return first.hash === hash
        ? first.receipt
        : { id, ...refuse('idempotency_conflict'), position: this.position };

    const receipt = hasFailed(submission)
      ? await this.park(submission, submission.failure)
      : await this.decideAfresh(submission, rule).catch((error: unknown) => {
          if (isOutage(error) || !('request' in submission)) throw error;
          // Rules are pure, so trying again would only fail again.
          this.faults.push({ error, correlationid: submission.correlationid });
          return this.park(submission, messageOf(error));
        });
    const row = { id, source, actor, hash, receipt };
    this.knownReceipts.set(keyOf(row), row);
    this.newReceipts.push(row);
    return receipt;
  }

  observe<Result>(actor: string, rule: Rule<Result>): Promise<Observed<Result>> {
    return this.draft({ actor }, (draft) => {
      const decision = rule(this.rows, draft.context);
      if (!decision.ok) return decision;
      draft.addDecision(decision);
      return { ok: true, result: decision.answer(this.rows) };
    });
  }

  /** Stores all in one statement, unless the head has moved or a request is a repeat. Answers whether it did. */
  async write(): Promise<boolean> {
    const { position, generation } = this.head;
    const keys = JSON.stringify(this.newReceipts.map(({ id, source, actor }) => ({ id, source, actor })));
    const stillHolds = sql`position = ${position} and generation = ${generation} and not exists (
      select from json_populate_recordset(null::receipts, ${keys}) decided,
        lateral (select from receipts where (id, source, actor) = (decided.id, decided.source, decided.actor) limit 1) first
    )`;
    const write = new BulkWrite(
      this.events.length === 0
        ? sql`select from "logHead" where ${stillHolds}`
        : sql`update "logHead" set position = ${this.position} where ${stillHolds} returning position`,
    )
      .insert('events', this.events)
      .insert('receipts', this.newReceipts)
      .changeRows(this.rows.takeChanges());
    this.bytes = write.bytes;
    return write.execute(this.db);
  }

  private decideAfresh(submission: Submission, rule: Rule): Promise<Receipt> {
    const { id, actor } = submission;
    return this.draft({ actor, cause: submission }, (draft): Receipt => {
      const decision = rule(this.rows, draft.context);
      const workspaceId = 'request' in submission ? workspaceIdOf(this.rows, submission.request) : undefined;
      if ('request' in submission) {
        const first = decision.ok ? decision.outcomes[0]?.data : undefined;
        const created = first && 'workspaceId' in first ? first.workspaceId : undefined;
        draft.addRequest(submission, workspaceId ?? created);
      }
      if (!decision.ok) return reject(draft, submission, decision, workspaceId !== undefined);
      draft.addDecision(decision);
      return storableData({ id, ok: true, result: decision.answer(this.rows), position: draft.position });
    });
  }

  /** The request is kept as text and not as an event, since storing it may be the very thing that fails. */
  private park(submission: ReadableSubmission, error: string): Promise<Receipt> {
    const { id: requestId, source, request, actor } = submission;
    return this.draft({ actor, cause: submission }, (draft) => {
      const workspaceId = workspaceIdOf(this.rows, request);
      draft.addOutcomes([requestParked({ requestId, source, request, workspaceId, error }, draft.context)]);
      return reject(draft, submission, refuse('internal_error'));
    });
  }

  /** A job that throws leaves no trace, and the batch goes on. */
  private async draft<Result>(by: Author, work: (draft: Draft) => Result): Promise<Result> {
    const run = this.drafting(by, work);
    let runs = 0;
    const { draft, result } = await withRows(this.db, this.rows, () => {
      this.hasMissed ||= ++runs > 1;
      return run();
    });
    this.events.push(...draft.events);
    this.faults.push(...draft.faults.map((error) => ({ error })));
    return result;
  }

  /** Each run has a new draft, and the same ids. */
  private drafting<Result>(by: Author, work: (draft: Draft) => Result) {
    const restartIds = repeatableIds();
    return () => {
      const context = { now: this.now, actor: by.actor, newId: restartIds() };
      const draft = new Draft(this.rows, this.position, context, by.cause);
      return { draft, result: work(draft) };
    };
  }
}
