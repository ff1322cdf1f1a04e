import { extname } from 'node:path';
import { fileURLToPath } from 'node:url';
import fastifyStatic from '@fastify/static';
import type { FastifyInstance } from 'fastify';

const BUILT_DASHBOARD = fileURLToPath(new URL('../../../../web', import.meta.url));

export async function serveDashboard(fastify: FastifyInstance): Promise<void> {
  await fastify.register(fastifyStatic, { root: BUILT_DASHBOARD, serve: false });
  fastify.get<{ Params: { '*': string } }>('/*', { config: { rule: 'public' } }, (request, reply) => {
    const path = request.params['*'];
    if (/^api(\/|$)/.test(path)) return reply.callNotFound();
    // An asset's name holds a hash of its content. Any other address is a view of the app.
    if (path.startsWith('assets/')) return reply.sendFile(path, { immutable: true, maxAge: '1y' });
    return reply.sendFile(extname(path) ? path : 'index.html');
  });
}
