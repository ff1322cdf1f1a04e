import { isDeepStrictEqual } from 'node:util';
import { Logger } from '@nestjs/common';
import { decide } from '#domain';
import type { Receipt, StoredEvent } from '#events';
import { messageOf, stackOf } from '#platform';
import { isOutage, throughOutages } from '../postgres/outage.js';
import type { Sql } from '../postgres/schema.js';
import { deletedAmong, eraseWorkspace } from '../projections/erase.js';
import { Batch, type Observed, type Rule } from './batch.js';
import { cacheAfter, cacheAt, isSmall, type Cache } from './cache.js';
import type { Submission } from './submission.js';

const MAX_BATCH = 256;

interface Job {
  actor: string;
  rule: Rule;
  submission?: Submission;
  /** Returns the way to give the answer, which must wait for the commit. */
  run(batch: Batch): Promise<() => void>;
  fail(error: unknown): void;
}

interface Attempt {
  batch: Batch;
  answers: (() => void)[];
  /** What it leaves to the next, once it has committed. */
  cache?: Cache;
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
  private cache: Cache | undefined;

  constructor(private readonly db: Sql) {}

  decide(submission: Submission, rule = ruleFor(submission)): Promise<Receipt> {
    return this.enqueue({ actor: submission.actor, rule, submission }, (batch) =>
      batch.decide(submission, rule),
    );
  }

  /** Records what a service saw or did, without a request. */
  observe<Result>(actor: string, rule: Rule<Result>): Promise<Observed<Result>> {
    return this.enqueue({ actor, rule }, (batch) => batch.observe(actor, rule));
  }

  onCommit(listener: (events: StoredEvent[]) => void): void {
    this.listeners.push(listener);
  }

  /** Aborted when the service shuts down. Nothing should wait for Postgres after that. */
  get shutdownSignal(): AbortSignal {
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

  private enqueue<Result>(
    job: Omit<Job, 'run' | 'fail'>,
    work: (batch: Batch) => Promise<Result>,
  ): Promise<Result> {
    return new Promise((resolve, fail: (error: unknown) => void) => {
      const run = (batch: Batch) =>
        work(batch).then(
          (result) => () => resolve(result),
          (error: unknown) => {
            if (isOutage(error)) throw error;
            return () => fail(error);
          },
        );
      this.waiting.push({ ...job, run, fail });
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
    const { events, faults } = committed.batch;
    for (const answer of committed.answers) answer();
    for (const { error, correlationid } of faults)
      new Logger(Ledger.name).error(messageOf(error), { correlationid }, stackOf(error));
    if (events.length > 0) for (const listener of this.listeners) listener(events);
  }

  private async attempt(jobs: Job[], earlier: Attempt[]): Promise<Attempt> {
    const cache = this.cache && isSmall(this.cache) ? this.cache : undefined;
    this.cache = undefined;
    const attempt = cache?.isAlone
      ? ((await this.attemptAlone(jobs, cache, earlier)) ??
        (await this.attemptLocked(jobs, undefined, earlier)))
      : await this.attemptLocked(jobs, cache, earlier);
    this.cache = attempt.cache;
    return attempt;
  }

  /** One round trip in place of five. Undefined means that nothing was stored, and the decisions are void. */
  private async attemptAlone(jobs: Job[], cache: Cache, earlier: Attempt[]): Promise<Attempt | undefined> {
    const batch = new Batch(this.db, cache.rows, cache.head);
    const attempt = await run(jobs, batch);
    // Erasing takes more statements, and so a transaction.
    if (deletedAmong(batch.events).length > 0) return undefined;
    earlier.push(attempt);
    return (await batch.write()) ? { ...attempt, cache: cacheAfter(batch, cache) } : undefined;
  }

  private attemptLocked(jobs: Job[], last: Cache | undefined, earlier: Attempt[]): Promise<Attempt> {
    return this.db.transaction().execute(async (db) => {
      const head = await db.selectFrom('logHead').selectAll().forUpdate().executeTakeFirstOrThrow();
      for (const attempt of earlier) if (await wasCommitted(db, attempt)) return attempt;

      const cache = cacheAt(head, last);
      const batch = new Batch(db, cache.rows, head);
      await batch.fetchReceipts(jobs.flatMap(({ submission }) => submission ?? []));
      const attempt = await run(jobs, batch);
      if (!(await batch.write())) throw new Error('The log moved while its lock was held.');
      for (const workspaceId of deletedAmong(batch.events)) await eraseWorkspace(db, workspaceId);
      earlier.push(attempt);
      return { ...attempt, cache: cacheAfter(batch, cache) };
    });
  }
}

async function run(jobs: Job[], batch: Batch): Promise<Attempt> {
  const answers = [];
  let isRehearsed = false;
  for (const [index, job] of jobs.entries()) {
    // Where one job missed rows, so may all, and a busy process is slow over each round trip.
    if (batch.hasMissed && !isRehearsed) {
      await batch.rehearse(jobs.slice(index));
      isRehearsed = true;
    }
    answers.push(await job.run(batch));
  }
  return { batch, answers };
}

/** The connection can drop after a commit and before its answer. With the lock held again, the log tells. */
async function wasCommitted(db: Sql, { batch }: Attempt): Promise<boolean> {
  const { events, position } = batch;
  if (events.length === 0) return false;
  const stored = await db
    .selectFrom('events')
    .select(['id', 'source', 'actor', 'time'])
    .where('position', '>', position - events.length)
    .orderBy('position')
    .limit(events.length)
    .execute();
  // A request's id is its sender's choice, and a rival may have stored the same one in this place.
  return isDeepStrictEqual(
    stored,
    events.map(({ id, source, actor, time }) => ({ id, source, actor, time })),
  );
}
