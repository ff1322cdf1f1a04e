import { randomUUID } from 'node:crypto';
import { createParamDecorator, Param, Res } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import { describeIssues, fields, Refused } from '#events';

export interface Sender {
  id: string;
  actor: string;
}

/** Who sends a request, and under which id. */
export const From = createParamDecorator((_: unknown, context): Sender => {
  const { headers, caller } = context.switchToHttp().getRequest<FastifyRequest>();
  if (!caller) throw new Refused('unauthorized');
  const key = fields.id.safeParse(headers['idempotency-key'] ?? randomUUID());
  if (!key.success)
    throw new Refused('invalid_request', `Idempotency-Key: ${describeIssues(key.error.issues)}`);
  return { id: key.data, actor: caller.actor };
});

export const Id = (name = 'id'): ParameterDecorator => Param(name, { schema: fields.id });

/** The token's holder, for a route that shows each only what is theirs. */
export const CurrentCaller = createParamDecorator(
  (_: unknown, context) => context.switchToHttp().getRequest<FastifyRequest>().caller,
);

/** For a route that may set another status. */
export const Reply = (): ParameterDecorator => Res({ passthrough: true });
