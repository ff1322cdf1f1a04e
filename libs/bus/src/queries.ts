import { setTimeout as sleep } from 'node:timers/promises';
import { errors, type Msg } from '@nats-io/transport-node';
import { z } from 'zod';
import { changesQuery, changesView, folderQuery, folderView, subjects, type Service } from '#events';
import { messageOf } from '#platform';
import type { Broker } from './broker.js';

/** A read that only one service or host can answer. */
export interface Query<Question, Answer> {
  subject: string;
  question: z.ZodType<Question>;
  answer: z.ZodType<Answer>;
  timeoutMs: number;
  /** How long to go on asking while nobody listens. */
  graceMs?: number;
}

/** A host that has lost its NATS node listens again within this, and is not offline. */
const RECONNECT_MS = 2000;

export const queries = {
  ready: (service: Service) => ({
    subject: subjects.health(service),
    question: z.null(),
    answer: z.literal(true),
    timeoutMs: 2000,
  }),
  changes: (host: string) => ({
    subject: subjects.hostQuery(host, 'changes'),
    question: changesQuery,
    answer: changesView,
    timeoutMs: 25_000,
    graceMs: RECONNECT_MS,
  }),
  /** Answers with the reason if the agent could not tell its options. */
  probe: (host: string) => ({
    subject: subjects.hostQuery(host, 'probe'),
    question: z.string(),
    answer: z.string().nullable(),
    timeoutMs: 12_000,
    graceMs: RECONNECT_MS,
  }),
  folder: (host: string) => ({
    subject: subjects.hostQuery(host, 'folder'),
    question: folderQuery,
    answer: folderView,
    timeoutMs: 25_000,
    graceMs: RECONNECT_MS,
  }),
};

/** The other side got the question, and could not answer it. */
export class QueryFailed extends Error {}

const reply = z.union([z.object({ error: z.string() }), z.object({ answer: z.unknown() })]);

export function serve<Question, Answer>(
  broker: Broker,
  query: Query<Question, Answer>,
  answer: (question: Question) => Answer | Promise<Answer>,
): void {
  broker.listen(
    query.subject,
    async (message) => {
      try {
        message.respond(JSON.stringify({ answer: await answer(query.question.parse(message.json())) }));
      } catch (error) {
        message.respond(JSON.stringify({ error: messageOf(error) }));
      }
    },
    'servers',
  );
}

async function reach(
  broker: Broker,
  { subject, timeoutMs, graceMs = 0 }: Query<unknown, unknown>,
  question: unknown,
): Promise<Msg | undefined> {
  const deadline = Date.now() + graceMs;
  while (await broker.isUpWithin(graceMs)) {
    try {
      return await broker.connection.request(subject, JSON.stringify(question), { timeout: timeoutMs });
    } catch (error) {
      if (!(error instanceof errors.RequestError || error instanceof errors.TimeoutError)) throw error;
    }
    if (Date.now() >= deadline) break;
    await sleep(100);
  }
  return undefined;
}

/** Undefined when nobody answers. */
export async function ask<Question, Answer>(
  broker: Broker,
  query: Query<Question, Answer>,
  question: Question,
): Promise<Answer | undefined> {
  const message = await reach(broker, query, question);
  if (!message) return undefined;
  const replied = reply.parse(message.json());
  if ('error' in replied) throw new QueryFailed(replied.error);
  return query.answer.parse(replied.answer);
}
