import { STATUS_CODES } from 'node:http';
import { Catch, HttpException, Logger, type ArgumentsHost, type ExceptionFilter } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { isOutage } from '#db';
import { isRefusalCode, REFUSALS, Refused, type Problem } from '#events';
import { fullDiskAt, messageOf, stackOf } from '#platform';
import { fieldsNamedBy } from './field-errors.js';

function statusOf(error: unknown): number {
  if (error instanceof HttpException) return error.getStatus();
  return error instanceof Error && 'statusCode' in error ? Number(error.statusCode) : 500;
}

export function refusalFor(error: unknown): Refused {
  if (error instanceof Refused) return error;
  if (isOutage(error)) return new Refused('unavailable');
  const status = statusOf(error);
  if (status === 404) return new Refused('not_found');
  if (status === 413) return new Refused('too_large');
  if (status < 500) return new Refused('invalid_request', messageOf(error));
  new Logger('Gateway').error(messageOf(error), stackOf(error));
  return new Refused('internal_error');
}

function problemOf(refusal: Refused): Problem {
  const { code, message: detail, facts } = refusal;
  const status = isRefusalCode(code) ? REFUSALS[code][0] : 409;
  return Object.assign(
    { title: STATUS_CODES[status] ?? 'Error', status, code, detail, fields: fieldsNamedBy(refusal) },
    facts,
  );
}

export function sendProblem(reply: FastifyReply, error: unknown): void {
  const problem = problemOf(refusalFor(error));
  if (problem.status === 401) void reply.header('www-authenticate', 'Bearer');
  if (problem.status === 429) void reply.header('retry-after', '1');
  void reply.status(problem.status).type('application/problem+json').send(problem);
}

@Catch()
export class ProblemFilter implements ExceptionFilter {
  constructor(private readonly home: string) {}

  catch(error: unknown, host: ArgumentsHost): void {
    const refusal = refusalFor(error);
    const cause = problemOf(refusal).status >= 500 && fullDiskAt(this.home);
    sendProblem(
      host.switchToHttp().getResponse<FastifyReply>(),
      cause ? new Refused(refusal.code, `${cause} ${refusal.message}`, refusal.facts) : refusal,
    );
  }
}
