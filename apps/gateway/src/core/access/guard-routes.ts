import type { FastifyInstance, FastifyRequest } from 'fastify';
import { z } from 'zod';
import { fields, maySee, Refused, type Grant } from '#events';
import type { Installation } from '#platform';
import { type Reads } from '../handlers/reads.js';
import { refuseForeignHostOrOrigin } from './host-and-origin.js';
import { allows, type Rule } from '../../engine/rules.js';
import type { Caller, CallingAgent, Tokens } from './tokens.js';

declare module 'fastify' {
  interface FastifyContextConfig {
    rule?: Rule;
  }
  interface FastifyRequest {
    caller?: Caller;
    agent?: CallingAgent;
  }
}

function securityHeaders({ config }: Installation) {
  const policy = [
    "default-src 'self'",
    "style-src 'self' 'unsafe-inline'",
    "img-src 'self' data: blob:",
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

const addressed = z.object({ id: fields.id });

/** Every route about one workspace or session begins with its id, so this one check covers them all. */
async function refuseOtherWorkspace(
  { routeOptions, params }: FastifyRequest,
  grant: Grant,
  reads: Reads,
): Promise<void> {
  const about = /^\/api\/(workspace|session)s\/:id/.exec(routeOptions.url ?? '')?.[1];
  if (grant.workspaceIds === null || about === undefined) return;
  const id = addressed.safeParse(params).data?.id ?? '';
  const workspaceId =
    about === 'workspace' ? id : await reads.view((state) => state.get('sessions', id)?.workspaceId);
  if (workspaceId === undefined || !maySee(grant, workspaceId)) throw new Refused(`${about}_not_found`);
}

/** A hook and not a Nest guard, because a guard runs only after the body has been read. */
export function guardRoutes(
  fastify: FastifyInstance,
  installation: Installation,
  tokens: Tokens,
  reads: Reads,
): void {
  const headers = securityHeaders(installation);
  fastify.decorateRequest('caller');
  fastify.decorateRequest('agent');
  fastify.addHook('onRoute', ({ method, url, config }) => {
    if (!config?.rule) throw new Error(`${String(method)} ${url} has no access rule. Give it a @Route.`);
  });
  fastify.addHook('onRequest', async (request, reply) => {
    void reply.headers(headers);
    const refusal = refuseForeignHostOrOrigin(request.headers, installation);
    if (refusal) throw refusal;
    // Only an address that is no route has no rule.
    const { rule = 'read' } = request.routeOptions.config;
    if (rule === 'public') return;
    const token = /^Bearer +(\S+)$/i.exec(request.headers.authorization ?? '')?.[1];
    if (rule === 'agent') {
      request.agent = await tokens.identifyAgent(token, request.socket);
      return;
    }
    request.caller = await tokens.identify(token, request.socket);
    if (!allows(rule, request.caller)) throw new Refused('owner_only');
    await refuseOtherWorkspace(request, request.caller, reads);
  });
}
