import { decide, RowCache } from '#domain';
import type { Receipt, StoredEvent } from '#events';
import { isOutage, throughOutages } from '../outage.js';
import type { Sql } from '../schema.js';
import { Batch, type Observed, type Rule } from './batch.js';
import type { Submission } from './submission.js';

const MAX_BATCH = 256;
const MAX_CACHED_ROWS = 20_000;
const MAX_CACHED_BYTES = 32 * 1024 * 1024;

interface Job {
  submission?: Submission;
  /** Returns the way to give the answer, which must wait for the commit. */
  run(batch: Batch): Promise<() => void>;
  fail(error: unknown): void;
}

interface Attempt {
  events: StoredEvent[];
  answers: (() => void)[];
}

const ruleFor =
  (submission: Submission): Rule =>
  (state, context) =>
    'request' in submission ? decide(state, submission.request, context) : submission.refusal;

/**
 * The only way into the log. Whatever arrives while one transaction commits shares the next.
 * Jobs commit in the order given, exactly once, and wait while Postgres is away.
 */
export class Ledger {
  private readonly waiting: Job[] = [];
  private readonly listeners: ((events: StoredEvent[]) => void)[] = [];
  private readonly closing = new AbortController();
  private draining: Promise<void> | undefined;
  /** Valid only while the log's head is unchanged. */
  private cache: { rows: RowCache; position: number; generation: number; bytes: number } | undefined;

  constructor(private readonly db: Sql) {}

  decide(submission: Submission, rule = ruleFor(submission)): Promise<Receipt> {
    return this.enqueue((batch) => batch.decide(submission, rule), submission);
  }

  /** Records what a service saw or did, without a request. */
  observe<Result>(actor: string, rule: Rule<Result>): Promise<Observed<Result>> {
    return this.enqueue((batch) => batch.observe(actor, rule));
  }

  onCommit(listener: (events: StoredEvent[]) => void): void {
    this.listeners.push(listener);
  }

  /** Raised when the service shuts down. Nothing should wait for Postgres after that. */
  get impatience(): AbortSignal {
    return this.closing.signal;
  }

  /** From now on a job still commits if Postgres answers, but fails if it does not. */
  stopWaiting(): void {
    this.closing.abort();
  }

  async close(): Promise<void> {
    this.stopWaiting();
    await this.draining;
  }

  private enqueue<Result>(work: (batch: Batch) => Promise<Result>, submission?: Submission): Promise<Result> {
    return new Promise((resolve, fail: (error: unknown) => void) => {
      const run = (batch: Batch) =>
        work(batch).then(
          (result) => () => resolve(result),
          (error: unknown) => {
            if (isOutage(error)) throw error;
            return () => fail(error);
          },
        );
      this.waiting.push({ submission, run, fail });
      this.draining ??= this.drain();
    });
  }

  private async drain(): Promise<void> {
    // Messages that came in one read from the broker are all enqueued before this goes on.
    await new Promise(setImmediate);
    while (this.waiting.length > 0) await this.commit(this.waiting.splice(0, MAX_BATCH));
    this.draining = undefined;
  }

  private async commit(jobs: Job[]): Promise<void> {
    const attempts: Attempt[] = [];
    let committed: Attempt;
    try {
      committed = await throughOutages(() => this.attempt(jobs, attempts), this.closing.signal);
    } catch (error) {
      // Postgres refused something in the batch. One at a time, only the job at fault fails.
      if (jobs.length > 1 && !this.closing.signal.aborted) for (const job of jobs) await this.commit([job]);
      else for (const job of jobs) job.fail(error);
      return;
    }
    for (const answer of committed.answers) answer();
    if (committed.events.length > 0) for (const listener of this.listeners) listener(committed.events);
  }

  private async attempt(jobs: Job[], earlier: Attempt[]): Promise<Attempt> {
    const { cache } = this;
    this.cache = undefined;
    const { attempt, nextCache } = await this.db.transaction().execute(async (db) => {
      const { position, generation } = await db
        .selectFrom('logHead')
        .selectAll()
        .forUpdate()
        .executeTakeFirstOrThrow();
      const last = earlier.at(-1);
      if (last && (await wasCommitted(db, last))) return { attempt: last, nextCache: undefined };

      const isUsable =
        cache?.position === position &&
        cache.generation === generation &&
        cache.rows.size < MAX_CACHED_ROWS &&
        cache.bytes < MAX_CACHED_BYTES;
      const { rows, bytes } = isUsable ? cache : { rows: new RowCache(), bytes: 0 };
      const batch = new Batch(db, rows, position, new Date().toISOString());
      await batch.fetchReceipts(jobs.flatMap(({ submission }) => submission ?? []));
      const attempt: Attempt = { events: batch.events, answers: [] };
      for (const job of jobs) attempt.answers.push(await job.run(batch));
      const written = await batch.write();
      earlier.push(attempt);
      return { attempt, nextCache: { rows, position: batch.position, generation, bytes: bytes + written } };
    });
    this.cache = nextCache;
    return attempt;
  }
}

/** The connection can drop after a commit and before its answer. With the lock held again, the log tells. */
async function wasCommitted(db: Sql, { events }: Attempt): Promise<boolean> {
  const last = events.at(-1);
  if (!last) return false;
  const stored = await db
    .selectFrom('events')
    .select('id')
    .where('position', '=', last.position)
    .executeTakeFirst();
  return stored?.id === last.id;
}
