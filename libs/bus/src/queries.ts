import { errors } from '@nats-io/transport-node';
import { z } from 'zod';
import { folderQuery, folderView, subjects, type Service } from '#events';
import { messageOf } from '#platform';
import type { Broker } from './broker.js';

/** A read that only one service or host can answer. */
interface Query<Question, Answer> {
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
  folder: (host: string) => ({
    subject: subjects.hostQuery(host, 'folder'),
    question: folderQuery,
    answer: folderView,
    timeoutMs: 25_000,
  }),
};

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
    if ('error' in replied) throw new Error(replied.error);
    return query.answer.parse(replied.answer);
  } catch (error) {
    if (error instanceof errors.RequestError || error instanceof errors.TimeoutError) return undefined;
    throw error;
  }
}
