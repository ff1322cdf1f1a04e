import type { FastifyInstance } from 'fastify';
import { messageOf } from '#platform';
import { Refused } from './problems.js';

/** Every body is JSON, whatever it is labelled, and none at all is an empty object. */
export function readJsonBodies(fastify: FastifyInstance): void {
  fastify.removeAllContentTypeParsers();
  fastify.addContentTypeParser('*', { parseAs: 'buffer' }, (_, body: Buffer, done) => {
    try {
      done(
        null,
        body.length === 0 ? undefined : JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(body)),
      );
    } catch (error) {
      done(new Refused('invalid_request', `The body is not valid JSON: ${messageOf(error)}`));
    }
  });
  fastify.addHook('preValidation', (request, _, done) => {
    if (request.body === undefined) request.body = {};
    done();
  });
}
