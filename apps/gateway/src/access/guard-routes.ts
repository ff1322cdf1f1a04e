import { RouteConfig } from '@nestjs/platform-fastify';
import type { FastifyInstance } from 'fastify';
import type { Installation } from '#platform';
import { refuseAddressing } from './addressing.js';
import type { Caller, Tokens } from './tokens.js';

declare module 'fastify' {
  interface FastifyContextConfig {
    access?: 'public' | 'agent';
  }
  interface FastifyRequest {
    caller?: Caller;
  }
}

/** Marks a route that needs no token. An unmarked one needs the owner's. */
export const Public = (): MethodDecorator => RouteConfig({ access: 'public' });

export const ForAgents = (): MethodDecorator => RouteConfig({ access: 'agent' });

function securityHeaders({ config }: Installation) {
  const policy = [
    "default-src 'self'",
    "style-src 'self' 'unsafe-inline'",
    "img-src 'self' data:",
    "base-uri 'none'",
    "form-action 'self'",
    `frame-ancestors ${config.embedOrigins.join(' ') || "'none'"}`,
  ];
  return {
    'content-security-policy': policy.join('; '),
    'x-content-type-options': 'nosniff',
    'referrer-policy': 'no-referrer',
  };
}

/** A hook and not a Nest guard, because a guard runs only after the body has been read. */
export function guardRoutes(fastify: FastifyInstance, installation: Installation, tokens: Tokens): void {
  const headers = securityHeaders(installation);
  fastify.decorateRequest('caller');
  fastify.addHook('onRequest', async (request, reply) => {
    void reply.headers(headers);
    const refusal = refuseAddressing(request.headers, installation);
    if (refusal) throw refusal;
    const { access } = request.routeOptions.config;
    if (access === 'public') return;
    const token = /^Bearer +(\S+)$/i.exec(request.headers.authorization ?? '')?.[1];
    request.caller = await (access === 'agent' ? tokens.identifyAgent(token) : tokens.identify(token));
  });
}
