import { extname } from 'node:path';
import fastifyStatic from '@fastify/static';
import type { FastifyInstance } from 'fastify';
import { builtFile } from '#platform';

export async function serveDashboard(fastify: FastifyInstance): Promise<void> {
  await fastify.register(fastifyStatic, { root: builtFile('web'), serve: false });
  fastify.get<{ Params: { '*': string } }>('/*', { config: { rule: 'public' } }, (request, reply) => {
    const path = request.params['*'];
    if (/^api(\/|$)/.test(path)) return reply.callNotFound();
    // An asset's name holds a hash of its content. Any other address is a view of the app.
    if (path.startsWith('assets/')) return reply.sendFile(path, { immutable: true, maxAge: '1y' });
    return reply.sendFile(extname(path) ? path : 'index.html');
  });
}
