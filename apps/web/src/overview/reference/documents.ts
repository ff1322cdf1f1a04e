import { queryOptions } from '@tanstack/react-query';
import { read } from '../../engine/api/request';

// The parts of JSON Schema, OpenAPI 3.1 and AsyncAPI 3.0 that the page draws.

export interface Schema {
  $ref?: string;
  type?: string | string[];
  description?: string;
  format?: string;
  const?: unknown;
  enum?: unknown[];
  default?: unknown;
  properties?: Record<string, Schema>;
  required?: string[];
  items?: Schema;
  anyOf?: Schema[];
  oneOf?: Schema[];
  allOf?: Schema[];
}

interface Described {
  summary?: string;
  description?: string;
}
interface Reference {
  $ref: string;
}
export interface Body extends Described {
  content?: Record<string, { schema?: Schema }>;
}

export interface Operation extends Described {
  tags?: string[];
  'x-roles'?: string[];
  parameters?: (Described & { name: string; in: string; required?: boolean; schema?: Schema })[];
  requestBody?: Body;
  responses?: Record<string, Body>;
}

export interface OpenApi {
  paths: Record<string, Record<string, Operation>>;
}

export interface Message extends Described {
  payload?: Schema;
}
export interface Channel extends Described {
  address?: string | null;
  messages?: Record<string, Reference>;
}

export interface AsyncApi {
  channels: { events: Channel };
  operations: Record<string, { action: 'send' | 'receive'; channel: Reference }>;
  components: { messages: Record<string, Message> };
}

/** What a `$ref` points to within its document. Anything else stands for itself. */
export function resolve<Target extends object>(document: object, node: Target | Reference): Target {
  if (!('$ref' in node)) return node;
  const steps = node.$ref
    .split('/')
    .slice(1)
    .map((step) => step.replaceAll('~1', '/').replaceAll('~0', '~'));
  const target = steps.reduce<object>((parent, step) => Reflect.get(parent, step) ?? {}, document);
  return resolve(document, target as Target);
}

const documentQuery = <Document>(path: string) =>
  queryOptions({ queryKey: ['document', path], queryFn: () => read<Document>(path), staleTime: 'static' });

export const openApiQuery = documentQuery<OpenApi>('/openapi.json');
export const asyncApiQuery = documentQuery<AsyncApi>('/asyncapi.json');
