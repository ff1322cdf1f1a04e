import { z } from 'zod';
import {
  outcomeSchemas,
  publishedEnvelope,
  receipt,
  requestSchemas,
  serviceOf,
  storedEnvelope,
  subjects,
  type RequestType,
} from '#events';
import { VERSION } from '#platform';

function message(name: string, shape: z.ZodType, io: 'input' | 'output') {
  const { $schema: _, ...payload } = z.toJSONSchema(shape, { target: 'draft-7', io });
  return { name, contentType: 'application/json', payload };
}

const ref = (path: string) => ({ $ref: `#/${path}` });
const mapTypes = <Value>(types: string[], valueOf: (type: string) => Value) =>
  Object.fromEntries(types.map((type) => [type, valueOf(type)]));

/** What Reprise takes and sends on NATS, from the schemas that it checks with. */
export function asyncApi() {
  const requestTypes = Object.keys(requestSchemas);
  const messageRefs = (types: string[]) => mapTypes(types, (type) => ref(`components/messages/${type}`));
  const requests = Object.entries(requestSchemas).map(([type, data]) =>
    message(type, publishedEnvelope.omit({ actor: true }).extend({ type: z.literal(type), data }), 'input'),
  );
  const outcomes = Object.entries(outcomeSchemas).map(([type, data]) =>
    message(type, storedEnvelope.extend({ type: z.literal(type), data }), 'output'),
  );
  const messages = [...requests, ...outcomes, message('Receipt', receipt, 'output')];

  return {
    asyncapi: '3.0.0',
    info: {
      title: 'Reprise',
      version: VERSION,
      description: 'Requests and outcomes on NATS, as CloudEvents 1.0.',
    },
    channels: {
      ...mapTypes(requestTypes, (type) => ({
        address: subjects.request(serviceOf(type as RequestType), type),
        messages: messageRefs([type]),
      })),
      receipts: {
        address: null,
        description: 'The subject that a request names in `replyto`.',
        messages: messageRefs(['Receipt']),
      },
      events: {
        address: subjects.event('{subject}', '{type}'),
        description: 'The log, in order and at least once. It also holds each request, once decided.',
        parameters: {
          subject: { description: 'A workspace’s id, or `fleet`.' },
          type: { description: 'The event’s type.' },
        },
        messages: messageRefs([...Object.keys(outcomeSchemas), ...requestTypes]),
      },
    },
    operations: {
      ...mapTypes(requestTypes, (type) => ({
        action: 'receive',
        channel: ref(`channels/${type}`),
        reply: { address: { location: '$message.payload#/replyto' }, channel: ref('channels/receipts') },
      })),
      events: { action: 'send', channel: ref('channels/events') },
    },
    components: { messages: Object.fromEntries(messages.map((each) => [each.name, each])) },
  };
}
