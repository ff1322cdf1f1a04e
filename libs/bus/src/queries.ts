import { errors } from '@nats-io/transport-node';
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
}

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
  }),
  /** Answers with the reason if the agent could not tell its options. */
  probe: (host: string) => ({
    subject: subjects.hostQuery(host, 'probe'),
    question: z.string(),
    answer: z.string().nullable(),
    timeoutMs: 12_000,
  }),
  folder: (host: string) => ({
    subject: subjects.hostQuery(host, 'folder'),
    question: folderQuery,
    answer: folderView,
    timeoutMs: 25_000,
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

/** Undefined when nobody answers. */
export async function ask<Question, Answer>(
  broker: Broker,
  query: Query<Question, Answer>,
  question: Question,
): Promise<Answer | undefined> {
  if (!(await broker.isUpWithin(0))) return undefined;
  try {
    const message = await broker.connection.request(query.subject, JSON.stringify(question), {
      timeout: query.timeoutMs,
    });
    const replied = reply.parse(message.json());
    if ('error' in replied) throw new QueryFailed(replied.error);
    return query.answer.parse(replied.answer);
  } catch (error) {
    if (error instanceof errors.RequestError || error instanceof errors.TimeoutError) return undefined;
    throw error;
  }
}
