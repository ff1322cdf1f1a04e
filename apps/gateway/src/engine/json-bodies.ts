import type { FastifyInstance } from 'fastify';
import { LIMITS, Refused } from '#events';
import { messageOf } from '#platform';

const utf8 = new TextDecoder('utf-8', { fatal: true });

const isUpload = (url = '') => url.endsWith('/uploads');

/** Every body but an upload is JSON, whatever it is labelled, and none at all is an empty object. */
export function readJsonBodies(fastify: FastifyInstance): void {
  fastify.removeAllContentTypeParsers();
  fastify.addContentTypeParser('*', { parseAs: 'buffer' }, (request, body: Buffer, done) => {
    if (isUpload(request.routeOptions.url)) return done(null, body);
    try {
      done(null, body.length === 0 ? undefined : JSON.parse(utf8.decode(body)));
    } catch (error) {
      done(new Refused('invalid_request', `The body is not valid JSON: ${messageOf(error)}`));
    }
  });
  fastify.addHook('onRoute', (route) => {
    if (isUpload(route.url)) route.bodyLimit = LIMITS.imageBytes;
  });
  fastify.addHook('preValidation', (request, _, done) => {
    if (request.body === undefined) request.body = {};
    done();
  });
}
